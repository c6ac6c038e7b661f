// The settings form: presets, "surprise me" and "another landscape".

import { on } from "../common/site.js";

const form = document.getElementById("settings");
const toggles = [...form.querySelectorAll("[name=events]")];
const changed = () => form.dispatchEvent(new Event("change", { bubbles: true }));
const random = (items) => items[Math.floor(Math.random() * items.length)];

function valueOf(name) {
  if (name === "events") return toggles.filter((toggle) => toggle.checked).map((toggle) => toggle.value);
  const field = form.elements[name];
  return field.type === "checkbox" ? field.checked : field.value;
}

function setValue(name, value) {
  const field = form.elements[name];
  if (name === "events") for (const toggle of toggles) toggle.checked = value.includes(toggle.value);
  else if (field.type === "checkbox") field.checked = value;
  else field.value = value;
}

function showState() {
  for (const button of form.querySelectorAll("[data-preset]")) {
    const values = Object.entries(JSON.parse(button.dataset.preset));
    button.setAttribute("aria-pressed", values.every(([name, value]) => String(valueOf(name)) === String(value)));
  }
  for (const name of ["pace", "mode", "kind"]) {
    for (const part of form.querySelectorAll(`[data-${name}]`)) {
      part.hidden = !part.dataset[name].split(" ").includes(valueOf(name));
    }
  }
}

// Events that a person turned on, as against a preset. They are not taken away without a word.
const wanted = new Set(toggles.filter((toggle) => toggle.checked));
const cleared = document.getElementById("cleared");
const lost = () => toggles.filter((toggle) => wanted.has(toggle) && !toggle.checked);

function tellLost() {
  cleared.querySelector("strong").textContent = lost().map((toggle) => toggle.labels[0].textContent).join(", ");
  cleared.hidden = !lost().length;
}

on("change", "[name=events]", (toggle) => (toggle.checked ? wanted.add(toggle) : wanted.delete(toggle)));

let lastPreset;

on("click", "[data-preset]", (button) => {
  for (const [name, value] of Object.entries(JSON.parse(button.dataset.preset))) setValue(name, value);
  lastPreset = button;
  changed();
  if (!cleared.hidden) cleared.scrollIntoView({ block: "nearest" });
});

function setAll(values) {
  for (const [name, value] of Object.entries(values)) setValue(name, value);
  changed();
}

on("click", "[data-set]", (button) => setAll(JSON.parse(button.dataset.set)));

// A test of the road begins with the lesson's road. The preview says so, and offers the printed rule.
const ROADSIDE = { crossing_from: "roadside", crossing_chance: 25 };
const USUAL = { road: { culverts: 0, ...ROADSIDE }, culverts: { culverts: 4, ...ROADSIDE } };
on("change", "[name=change]", ({ value }) => {
  // Culverts that were placed keep the number and the road that they were weighed with.
  if (value !== "culverts" || !valueOf("placed")) setAll(USUAL[value] ?? {});
});
on("change", "[name=kind]", ({ value }) => {
  if (value === "fair_test" && !valueOf("change")) setAll({ change: "road", ...USUAL.road });
  if (value === "generations") setAll({ dashes: true });
});

on("click", "[data-put-back]", () => {
  for (const toggle of lost()) toggle.checked = true;
  changed();
  lastPreset.focus();
});

// Two pieces of bad news and one of good, from those that the other settings allow.
on("click", "[data-surprise]", () => {
  const building = valueOf("mode") === "build";
  const barred = [building && "new_road", (building || !valueOf("road")) && "underpass"];
  const picked = [];
  for (const news of ["bad", "bad", "good"]) {
    const names = toggles.filter((toggle) => toggle.dataset.news === news).map((toggle) => toggle.value);
    picked.push(random(names.filter((name) => !barred.includes(name) && !picked.includes(name))));
  }
  setValue("events", picked);
  wanted.clear();
  for (const toggle of toggles) if (toggle.checked) wanted.add(toggle);
  changed();
});

on("click", "[data-another]", () => {
  const stem = valueOf("seed").replace(/-\d+$/, "").slice(0, 40) || "meadow";
  setValue("seed", `${stem}-${1000 + Math.floor(Math.random() * 9000)}`);
  changed();
});

// After Back, a browser refills the form without a word, and the preview would show the form as first sent.
if (performance.getEntriesByType("navigation")[0]?.type === "back_forward") {
  addEventListener("pageshow", () => setTimeout(changed));
}

form.addEventListener("change", showState);
// On the document, after the listener that notes a tick.
document.addEventListener("change", tellLost);
form.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id !== "own-presets") return;
  showState();
  // A deleted preset takes its focused button with it.
  if (document.activeElement === document.body) form.querySelector("[data-preset]").focus();
});
showState();
