// Build mode: laying a home range by tap, drag or keys. Every change is saved as a draft.

import * as design from "./design.js";
import { shown, wiring } from "../room/live.js";
import { choose, chosen, isUnsent, markChoices } from "../room/outbox.js";
import { ask, on } from "../common/site.js";
import { ARROWS, SQUARES, towards } from "./squares.js";

const LETTERS = ["F", "R", "B", "M"];
const DRAG = 8;

let editor, seat, draft, history, inHand, held, placing, stop, lastDesign;
let dragged = null;
let droppedAt = 0;

const plot = (square) => editor.querySelector(`[data-square="${square}"]`);
const swatch = (letter) => editor.querySelector(`[data-letter="${letter}"]`);
const action = (name) => editor.querySelector(`[data-do="${name}"]`);
const words = (name, values = {}) => editor.dataset[name].replace(/\{(\w+)\}/g, (_, key) => values[key]);

// After each picture: take over what another tab or device has saved, unless this one is ahead of it.
export function follow() {
  const element = document.getElementById("editor");
  if (!element) return;
  const fresh = element !== editor || seat !== shown.marks.seat;
  if (fresh) mount(element);
  const saved = shown.marks.draft ?? design.EMPTY;
  if (fresh || (!isUnsent() && saved !== draft)) {
    [draft, placing, held] = [saved, Boolean(chosen()), null];
    draw();
  }
}

async function mount(element) {
  [editor, seat, history, inHand, stop] = [element, shown.marks.seat, [], "F", "e4"];
  const plots = SQUARES.map((square) => `<button data-square="${square}"></button>`);
  editor.querySelector(".plots").innerHTML = plots.join("");
  lastDesign = (await ask(wiring.lastDesign, { within: 8000 })).state?.draft ?? "";
  action("reuse").hidden = !lastDesign;
}

function change(next, undoing = false) {
  held = null;
  if (next !== draft && !("frozen" in shown.marks)) {
    if (!undoing) history.push(draft);
    draft = next;
    choose("", draft);
  }
  draw();
}

function lay(square, letter) {
  if (letter !== "." && letter !== design.letterAt(draft, square) && !design.left(draft, letter)) return draw(words("noneLeft"));
  change(design.withLetter(draft, square, letter));
}

function tap(square) {
  const isTile = design.letterAt(draft, square) !== ".";
  if (placing) {
    if (isTile) choose(`settle:${square}`, draft);
  } else if (held === square) lay(square, ".");
  else if (held) change(design.swapped(draft, held, square));
  else if (!isTile) lay(square, inHand);
  else {
    held = square;
    draw();
  }
}

function verdict(left, lonely) {
  const islands = design.islands(draft).length;
  if (placing) return words("placing");
  if (held) return words("held", { square: held });
  if (lonely.length) return words("lonely", { square: lonely[0] });
  if (left) return words("left", { count: left });
  return islands > 1 ? words("islands", { count: islands }) : words("ready");
}

function draw(message) {
  if (!design.left(draft, inHand)) inHand = LETTERS.find((letter) => design.left(draft, letter)) ?? inHand;
  const left = LETTERS.reduce((sum, letter) => sum + design.left(draft, letter), 0);
  // The very first tile has had no chance of a neighbour yet.
  const lonely = left < 19 ? design.lonely(draft) : [];
  for (const letter of LETTERS) {
    swatch(letter).querySelector("b").textContent = design.left(draft, letter);
    swatch(letter).setAttribute("aria-pressed", letter === inHand);
  }
  for (const square of SQUARES) drawPlot(square, lonely.includes(square));
  editor.classList.toggle("placing", placing);
  const line = editor.querySelector(".verdict");
  line.textContent = message ?? verdict(left, lonely);
  line.classList.toggle("wrong", Boolean(message || lonely.length || (!left && design.islands(draft).length > 1)));
  action("done").setAttribute("aria-disabled", left > 0 || lonely.length > 0);
  action("undo").setAttribute("aria-disabled", history.length === 0);
  markChoices();
}

function drawPlot(square, isLonely) {
  const button = plot(square);
  const letter = design.letterAt(draft, square);
  const tile = letter === "." ? editor.dataset.empty : swatch(letter).dataset.name;
  if (button.dataset.tile !== letter) {
    button.dataset.tile = letter;
    button.innerHTML = letter === "." ? square : `<svg viewBox="0 0 100 100"><use href="#t${letter}"/></svg>`;
  }
  const isChoice = placing && letter !== ".";
  if (isChoice) button.dataset.move = `settle:${square}`;
  else for (const name of ["data-move", "aria-pressed"]) button.removeAttribute(name);
  button.setAttribute("aria-label", isChoice ? words("settle", { square, tile }) : `${square}: ${tile}`);
  button.classList.toggle("lonely", isLonely);
  button.classList.toggle("held", square === held);
  button.tabIndex = square === stop ? 0 : -1;
}

const ACTIONS = {
  undo: () => history.length && change(history.pop(), true),
  clear: () => change(design.EMPTY),
  reuse: () => change(lastDesign),
  done() {
    [placing, held, stop] = [true, null, design.islands(draft)[0][0]];
    draw();
    plot(stop).focus();
  },
  change() {
    placing = false;
    choose("", draft);
    draw();
    plot(stop).focus();
  },
};

on("click", "#editor [data-do]", (button) => ACTIONS[button.dataset.do]());
on("click", "#editor [data-square]", (button) => Date.now() - droppedAt > 50 && tap((stop = button.dataset.square)));
on("click", "#editor [data-letter]", (button) => {
  [inHand, held] = [button.dataset.letter, null];
  draw();
});

on("keydown", "#editor [data-square]", (button, event) => {
  const { square } = button.dataset;
  const letter = LETTERS[event.key - 1] ?? { Delete: ".", Backspace: "." }[event.key];
  if (event.key in ARROWS) {
    stop = towards(square, ARROWS[event.key]) ?? square;
    draw();
    plot(stop).focus();
  } else if (placing) return;
  else if (event.key === "z" && (event.ctrlKey || event.metaKey)) ACTIONS.undo();
  else if (letter && !event.ctrlKey && !event.metaKey) lay(square, letter);
  else return;
  event.preventDefault();
});

// Only the click that ends a drag is passed over.
document.addEventListener("pointerdown", () => (droppedAt = 0));

// Pointer events, because the browser's own drag and drop does not work by touch.
on("pointerdown", "#editor:not(.placing) :is([data-letter], [data-tile]:not([data-tile='.']))", (source, event) => {
  dragged = { ...source.dataset, x: event.clientX, y: event.clientY };
});

document.addEventListener("pointermove", ({ clientX, clientY }) => {
  if (!dragged || (!dragged.ghost && Math.hypot(clientX - dragged.x, clientY - dragged.y) < DRAG)) return;
  if (!dragged.ghost) {
    const drawn = `<svg class="ghost" viewBox="0 0 100 100"><use href="#t${dragged.letter ?? dragged.tile}"/></svg>`;
    document.body.insertAdjacentHTML("beforeend", drawn);
    dragged.ghost = document.body.lastElementChild;
  }
  dragged.ghost.style.transform = `translate(${clientX}px, ${clientY}px)`;
});

for (const ending of ["pointerup", "pointercancel"]) {
  document.addEventListener(ending, ({ clientX, clientY }) => {
    const { ghost, letter, square } = dragged ?? {};
    dragged = null;
    ghost?.remove();
    if (!ghost || ending === "pointercancel") return;
    const target = document.elementFromPoint(clientX, clientY)?.closest("[data-square], .plots");
    const to = target?.dataset.square;
    // A finger that only slipped has tapped. A drop between two squares changes nothing.
    if ((square && to === square) || (target && !to)) return;
    droppedAt = Date.now();
    if (letter && to) lay(to, letter);
    else if (square) change(to ? design.swapped(draft, square, to) : design.withLetter(draft, square, "."));
  });
}
