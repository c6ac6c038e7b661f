// A student's controls in Home Range: tap, click or keys.

import "./cards.js";
import "./map-in-words.js";
import "./speaking.js";
import "./tutorial.js";
import "./waiting.js";
import { afterEachPicture, root, shown } from "../room/live.js";
import { choose } from "../room/outbox.js";
import { on } from "../common/site.js";
import { ARROWS, towards } from "./squares.js";

const crossing = document.getElementById("crossing");
const control = (move) => root.querySelector(`[data-move="${move}"]`);
let risked = "";
let editor;

on("click", "[data-move]:not(#editor *)", (button) => {
  if (!button.dataset.chance) return choose(button.dataset.move);
  risked = button.dataset.move;
  crossing.querySelector("[data-chance]").textContent = button.dataset.chance;
  crossing.showModal();
});

crossing.addEventListener("submit", ({ submitter }) => submitter.value && choose(risked));

on("click", "[data-for]", (button) => choose(button.dataset.for));

on("click", "[data-road]", () => {
  root.classList.add("risking");
  root.querySelector(".choices .cross").focus();
});

document.addEventListener("keydown", (event) => {
  const busy = document.querySelector("dialog[open]") || event.target.closest("input, textarea, .held, #editor, .languages[open]");
  if (busy || (shown.marks.layout ?? "game") !== "game" || event.altKey || event.ctrlKey || event.metaKey) return;
  const name = event.key === " " && !event.target.closest("button, a, summary, .word") ? "Space" : event.key;
  if (!(name in ARROWS || name === "Space")) return;
  if (root.querySelector(".choices .settle")) {
    if (name in ARROWS) lookAround(event);
  } else if ("at" in shown.marks) {
    event.preventDefault();
    const button = root.querySelector(`[data-key="${name.replace("Arrow", "")}"]`);
    if (button && !event.repeat) choose(button.dataset.move);
  }
});

// While settling, the arrow keys walk over the map and Enter chooses.
function lookAround(event) {
  event.preventDefault();
  let at = event.target.dataset.move?.match(/^settle:(..)/)?.[1];
  if (!at) return root.querySelector(".choices .settle[tabindex='0']").focus();
  do at = towards(at, ARROWS[event.key]);
  while (at && !control(`settle:${at}`));
  control(`settle:${at}`)?.focus();
}

// One stop for the Tab key, not seventy-two.
function keepOneStop(stop) {
  for (const button of root.querySelectorAll(".choices .settle")) button.tabIndex = button === stop ? 0 : -1;
}

on("focusin", "[data-part=choices] .settle", keepOneStop);

afterEachPicture(async (before) => {
  if (before.marks.round !== shown.marks.round) {
    crossing.close();
    root.classList.remove("risking");
  }
  if (before.marks.phase !== shown.marks.phase) document.getElementById("sheet").close();
  if (!root.querySelector(".choices .settle[tabindex='0']")) keepOneStop(root.querySelector(".choices .settle"));
  if (document.getElementById("editor")) {
    editor ??= await import("./editor.js");
    editor.follow();
  }
});
