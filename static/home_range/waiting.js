// A question for a student who has moved and waits. Nothing of it is sent, so it never holds up a round.

import { root, shown } from "../room/live.js";
import { on } from "../common/site.js";

const card = document.getElementById("waiting");
const told = card.querySelector("[role=status]");
const LETTERS = [..."FRBM"];
let asked = "";
let square, tiles;

function clear() {
  root.querySelector(".reach")?.remove();
}

function follow() {
  const to = root.dataset.progress === "saved" && shown.marks.chosen?.match(/^(?!cross)\w+:(\w+)$/)?.[1];
  const reach = shown.marks.reach?.split(" ").find((one) => one.startsWith(`${to}=`)) ?? "";
  const now = reach && `${shown.marks.round} ${reach}`;
  if (now === asked) return;
  asked = now;
  clear();
  if (!reach && card.contains(document.activeElement)) document.getElementById("task").focus({ preventScroll: true });
  card.hidden = !reach;
  if (!reach) return;
  [square, tiles] = [to, reach.slice(3).split(".")];
  card.firstElementChild.textContent = card.dataset.asks.replace("{square}", square);
  told.textContent = "";
  for (const button of card.querySelectorAll("button")) delete button.dataset.verdict;
}

// Over the board's own tiles, which are drawn row by row.
function outline(found) {
  const ground = root.querySelector("[data-part=land] svg");
  const squares = ground.querySelectorAll("use[x]:not([href^='#also'])");
  const columns = [...squares].filter((one) => one.getAttribute("y") === squares[0].getAttribute("y")).length;
  const rings = tiles.map((tile) => {
    const drawn = squares[(tile[1] - 1) * columns + tile.charCodeAt(0) - "a".charCodeAt(0)];
    const piece = found.includes(tile) ? "in-reach" : "looked-at";
    return `<use href="#${piece}" x="${drawn.getAttribute("x")}" y="${drawn.getAttribute("y")}"/>`;
  });
  clear();
  const layer = `<svg class="reach" viewBox="${ground.getAttribute("viewBox")}" aria-hidden="true">${rings.join("")}</svg>`;
  root.querySelector(".play .board").insertAdjacentHTML("beforeend", layer);
}

on("click", "[data-guess]", (button) => {
  const offering = (letter) => tiles.filter((tile) => tile.slice(2).includes(letter));
  const { guess } = button.dataset;
  const found = guess ? offering(guess) : [];
  const isRight = guess ? !found.length : LETTERS.every((letter) => offering(letter).length);
  const words = card.dataset[guess ? (isRight ? "traps" : "near") : isRight ? "safe" : "notSafe"];
  const where = found.map((tile) => tile.slice(0, 2)).join(", ");
  told.textContent = words.replace("{habitat}", button.textContent.trim()).replace("{square}", square).replace("{tiles}", where);
  button.dataset.verdict = isRight ? "right" : "wrong";
  outline(isRight && !guess ? tiles.filter((tile) => /[A-Z]/.test(tile)) : found);
});

new MutationObserver(follow).observe(root, { attributeFilter: ["data-progress", "data-chosen", "data-round", "data-reach"] });
follow();
