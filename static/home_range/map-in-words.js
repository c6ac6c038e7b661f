// The map as a grid of descriptions, explored with the arrow keys.

import { afterEachPicture, root, shown } from "../room/live.js";
import { on } from "../common/site.js";
import { ARROWS, towards } from "./squares.js";

const sheet = document.getElementById("sheet");

on("focusin", "[data-at-square]", (cell) => {
  for (const other of sheet.querySelectorAll("[data-at-square]")) other.tabIndex = other === cell ? 0 : -1;
  sheet.querySelector(".caption").textContent = cell.getAttribute("aria-label");
});

on("keydown", "[data-at-square]", (cell, event) => {
  const at = cell.dataset.atSquare;
  if (event.key in ARROWS) document.getElementById(`word-${towards(at, ARROWS[event.key])}`)?.focus();
  else if (event.key !== "Enter") return;
  event.preventDefault();
  const control = event.key === "Enter" && root.querySelector(`[data-part=choices] [data-move$=":${at}"]`);
  if (!control) return;
  sheet.close();
  control.click();
});

// It describes one round, and would hide the next call from a screen reader.
afterEachPicture((before) => {
  if (before.marks.round !== shown.marks.round && sheet.querySelector(".worded")) sheet.close();
});
