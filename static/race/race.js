// A player's controls in Save the Turtle: a pawn, the app's dice, or real dice typed in.

import "./race-account.js";
import "./race-swim.js";
import { afterEachPicture, root, shown } from "../room/live.js";
import { choose } from "../room/outbox.js";
import { on } from "../common/site.js";

const typed = document.getElementById("typed");

// One device may hold every seat, so a move names the one that has the dice.
function play(move) {
  choose(move, "", { seat: shown.marks.actor ?? shown.marks.seat });
}

on("click", "[data-move]", (button) => play(button.dataset.move));

document.addEventListener("keydown", (event) => {
  if (event.key !== " " || event.repeat || event.target.closest("button, a, input, textarea, summary, dialog")) return;
  // In another step of a lesson the button is there, but hidden.
  if (typed || !root.querySelector("[data-move=throw]")?.offsetParent) return;
  event.preventDefault();
  play("throw");
});

if (typed) {
  const { first, second } = typed.elements;
  first.addEventListener("input", () => /^[1-6]$/.test(first.value) && second.focus());
  on("focusin", "#typed input", (input) => input.select());
  typed.addEventListener("submit", (event) => {
    event.preventDefault();
    play(`throw:${first.value},${second.value}`);
  });
  afterEachPicture((before) => {
    if (before.marks.round === shown.marks.round) return;
    typed.reset();
    if (!typed.contains(document.activeElement)) return;
    (shown.marks.phase === "play" ? first : document.getElementById("task")).focus({ preventScroll: true });
  });
}
