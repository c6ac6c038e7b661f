// For a student who wants each call, card and question read out as it comes.

import { hush, read } from "../room/aloud.js";
import { afterEachPicture, root, shown } from "../room/live.js";

const toggle = document.getElementById("always-aloud");
const isOn = () => toggle.getAttribute("aria-checked") === "true";
const readWhatIsUp = () => read((root.querySelector("dialog[data-event] [data-reads]") ?? root.querySelector(".bar [data-reads]")).dataset.reads);

toggle.addEventListener("click", async () => {
  hush();
  toggle.setAttribute("aria-checked", !isOn());
  if (isOn() && !(await readWhatIsUp())) toggle.setAttribute("aria-checked", false);
});

// After a card, the call that it covered.
root.addEventListener("submit", ({ target }) => target.closest("[data-event]") && isOn() && setTimeout(readWhatIsUp), true);

afterEachPicture((before) => {
  if (["round", "phase", "step"].every((name) => before.marks[name] === shown.marks[name])) return;
  document.getElementById("word").close();
  if (isOn()) readWhatIsUp();
});
