// A lesson on the projector: a clicker's keys, and room for the answers that are shown.

import { say } from "../common/site.js";
import { afterEachPicture, root, shown } from "../room/live.js";

const FORWARD = ["PageDown", "ArrowRight", "ArrowDown"];
const BACK = ["PageUp", "ArrowLeft", "ArrowUp"];
// As long as the warning stays in view. A second press that comes sooner than it can be read is a bounce.
const SECOND_PRESS = [700, 7000];
let warnedAt = -Infinity;

function isForTheFocus({ key, target }) {
  if (target.closest("dialog, textarea")) return true;
  const scrolls = target !== document.body && target.scrollHeight > target.clientHeight + 1;
  return key.startsWith("Arrow") && (target.matches("input, select") || (scrolls && /Up|Down/.test(key)));
}

// The keys press only Back and Next step, and never take the class out of a game by accident.
addEventListener("keydown", (event) => {
  const forward = FORWARD.includes(event.key);
  if (!forward && !BACK.includes(event.key)) return;
  if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey || isForTheFocus(event)) return;
  event.preventDefault();
  const button = document.getElementById(forward ? "step-next" : "step-back");
  if (!button || event.repeat || button.matches("[aria-disabled]")) return;
  const game = document.getElementById("game-on")?.dataset;
  if (game && ["place", "play"].includes(shown.marks.phase)) return say(game.running);
  if (game?.unplayed && forward) {
    const since = event.timeStamp - warnedAt;
    if (since < SECOND_PRESS[0]) return;
    if (since > SECOND_PRESS[1]) {
      warnedAt = event.timeStamp;
      return say(game.unplayed);
    }
  }
  warnedAt = -Infinity;
  button.click();
});

// In ems. What does not fit at the smallest that a room can read is cut short, each part of it alike.
const SIZES = [1.5, 1.25, 1.05, 0.9, 0.8];
const MOST_LINES = 30;
const wall = root.querySelector(".guided");

function fitAnswers() {
  const list = wall.querySelector(".picks");
  if (!list) return;
  const cards = [...list.children];
  const fits = (card) => card.scrollHeight <= card.clientHeight;
  for (const card of cards) card.style.removeProperty("--lines");
  for (const size of list.matches(".with-charts") ? SIZES.slice(-1) : SIZES) {
    list.style.fontSize = `${size}em`;
    if (cards.every(fits)) return;
  }
  for (const card of cards) {
    for (let lines = MOST_LINES; lines && !fits(card); lines--) card.style.setProperty("--lines", lines);
  }
}

const room = new ResizeObserver(() => requestAnimationFrame(fitAnswers));

// An attached chart is drawn later, and takes its room then.
afterEachPicture((before) => {
  if (before !== shown && before.parts.step === shown.parts.step) return;
  room.disconnect();
  for (const box of [wall, ...wall.querySelectorAll("[data-pick] > :not(p)")]) room.observe(box);
  fitAnswers();
});
