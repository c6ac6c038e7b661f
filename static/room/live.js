// Draws each picture that arrives: only the fragments that changed, without losing focus or a click.

import { Connection } from "./connection.js";

export const root = document.getElementById("live");
export const wiring = document.getElementById("wiring").dataset;
export let shown = JSON.parse(document.getElementById("picture").textContent);

const timer = document.getElementById("timer");
const listeners = [];
let clockLead = shown.now - Date.now();
let pressedUntil = 0;
let heldBack = null;

// The listener is called now, and after each picture with the one before it.
export function afterEachPicture(listener) {
  listeners.push(listener);
  listener(shown);
}

function show(picture) {
  if (picture.now) clockLead = picture.now - Date.now();
  // A button that is replaced between press and release gets no click.
  heldBack = Date.now() < pressedUntil ? picture : null;
  if (heldBack) return;
  const before = shown;
  const focused = document.activeElement;
  shown = picture;
  for (const name of Object.keys(before.marks)) if (!(name in picture.marks)) delete root.dataset[name];
  for (const [name, value] of Object.entries(picture.marks)) {
    if (before.marks[name] !== value) root.dataset[name] = value;
  }
  for (const slot of root.querySelectorAll("[data-part]")) {
    const html = picture.parts[slot.dataset.part] ?? "";
    if (html !== (before.parts[slot.dataset.part] ?? "")) htmx.swap(slot, html, { swapStyle: "innerHTML" });
  }
  if (!focused.isConnected) {
    const heir = document.getElementById(focused.id) ?? root.querySelector("[data-focus-home]");
    heir?.focus({ preventScroll: true });
  }
  for (const listener of listeners) listener(before);
  // The boxes on this page are those of a partner who no longer has the keyboard.
  if (before.marks.keyboard && before.marks.keyboard !== picture.marks.keyboard) location.reload();
  // For parts of a page that fetch themselves: hx-trigger="live-phase from:body".
  if (["phase", "seat"].some((name) => before.marks[name] !== picture.marks[name])) htmx.trigger("body", "live-phase");
  tick();
}

function release() {
  pressedUntil = 0;
  if (heldBack) show(heldBack);
}

function tick() {
  const { deadline } = shown.marks;
  timer.hidden = !deadline;
  if (!deadline) return;
  const seconds = Math.max(0, Math.ceil((deadline - Date.now() - clockLead) / 1000));
  const text = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  if (timer.lastChild.textContent !== text) timer.lastChild.textContent = text;
}

root.addEventListener("pointerdown", () => {
  pressedUntil = Date.now() + 500;
  setTimeout(() => Date.now() >= pressedUntil && release(), 510);
});
addEventListener("click", () => setTimeout(release), true);
setInterval(tick, 250);
tick();

export const connection = new Connection({
  socketPath: wiring.socket,
  viewUrl: wiring.view,
  first: shown,
  show,
  report: (state) => (document.getElementById("connection").dataset.connection = state),
});

document.addEventListener("htmx:afterRequest", () => connection.expectNews());
