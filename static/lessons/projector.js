// A lesson on the projector: a clicker's keys, and room for the answers that are shown.

import { say } from "../common/site.js";
import { clicker } from "../room/clicker.js";
import { afterEachPicture, root, shown } from "../room/live.js";

// As long as the warning stays in view. A second press that comes sooner than it can be read is a bounce.
const SECOND_PRESS = [700, 7000];
let warnedAt = -Infinity;
const wall = root.querySelector(".guided");

// To the start of the next long answer, or on through this one with a line to spare.
function turnPage(way) {
  const list = wall.querySelector(".picks.long");
  if (!list) return false;
  const from = list.scrollTop;
  const page = list.clientHeight - 1.5 * parseFloat(getComputedStyle(list).fontSize);
  const starts = [...list.children].map((card) => way * (card.offsetTop - list.firstElementChild.offsetTop - from));
  list.scrollTop += way * Math.min(page, ...starts.filter((far) => far > page / 2));
  return Math.abs(list.scrollTop - from) >= 1;
}

// The keys press only Back and Next step, and never take the class out of a game by accident.
clicker.press = (forward, event) => {
  if (turnPage(forward ? 1 : -1)) return;
  const button = document.getElementById(forward ? "step-next" : "step-back");
  if (!button || button.matches("[aria-disabled]")) return;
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
};

// In ems. Answers that don't fit side by side, at a size that a room can read, come one after another.
const SIZES = [1.5, 1.25, 1.05, 0.9, 0.8];

function fitAnswers() {
  const list = wall.querySelector(".picks");
  if (!list) return;
  const cards = [...list.children];
  const fits = (card) => card.scrollHeight <= card.clientHeight;
  const { scrollTop } = list;
  list.classList.remove("long");
  for (const size of list.matches(".with-charts") ? SIZES.slice(-1) : SIZES) {
    list.style.fontSize = `${size}em`;
    if (cards.every(fits)) return;
  }
  list.classList.add("long");
  list.style.fontSize = "";
  const onscroll = () => list.classList.toggle("at-its-end", list.scrollTop + list.clientHeight + 2 > list.scrollHeight);
  Object.assign(list, { tabIndex: 0, scrollTop, onscroll });
  onscroll();
}

const room = new ResizeObserver(() => requestAnimationFrame(fitAnswers));

// An attached chart is drawn later, and takes its room then.
afterEachPicture((before) => {
  if (before !== shown && before.parts.step === shown.parts.step) return;
  room.disconnect();
  for (const box of [wall, ...wall.querySelectorAll("[data-pick] > :not(p)")]) room.observe(box);
  fitAnswers();
});
