// A frame goes into its box as text, so it is saved like any other. The next blank is kept selected, for a key or a word to replace.

import { on } from "../common/site.js";

const BLANK = /_{2,}/g;
const lastBox = new WeakMap();

const blanksIn = (box) => [...box.value.matchAll(BLANK)].map(({ 0: line, index }) => [index, index + line.length]);

function write(box, text, from, to) {
  const before = /[^\s¿¡(“]/.test(box.value[from - 1] ?? "") ? " " : "";
  const after = /[\p{L}\d]/u.test(box.value[to] ?? "") ? " " : "";
  box.focus();
  box.setRangeText(before + text + after, from, to, "end");
  const next = blanksIn(box).find(([start]) => start >= from);
  if (next) box.setSelectionRange(...next);
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

on("focusin", ".work textarea", (box) => lastBox.set(box.form, box));

on("click", ".work textarea", (box) => {
  const { selectionStart: at, selectionEnd } = box;
  const blank = blanksIn(box).find(([start, end]) => start <= at && at <= end);
  if (blank && at === selectionEnd && box.form.querySelector("[data-frame]")) box.setSelectionRange(...blank);
});

on("click", "[data-frame]", (button) => {
  const box = button.parentElement.querySelector("textarea");
  if (box.readOnly) return;
  const [blank] = blanksIn(box);
  if (!blank) return write(box, button.dataset.frame, box.value.length, box.value.length);
  // A second press goes on with the sentence that is there.
  box.focus();
  box.setSelectionRange(...blank);
});

on("click", "[data-bank-word]", (button) => {
  const box = lastBox.get(button.form) ?? button.form.querySelector("textarea");
  if (box.readOnly) return;
  const blanks = blanksIn(box);
  const place = blanks.find(([, end]) => end >= box.selectionStart) ?? blanks[0] ?? [box.selectionEnd, box.selectionEnd];
  write(box, button.textContent, ...place);
});
