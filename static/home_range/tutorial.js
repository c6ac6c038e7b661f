// A choice in the tutorial asks the server how it turns out. The keys are those of the game.

import { on } from "../common/site.js";
import { ARROWS, towards } from "./squares.js";

on("click", "#lesson [data-try]", (button) => {
  const lesson = button.closest("#lesson");
  htmx.ajax("GET", `${lesson.dataset.next}&move=${button.dataset.try}`, { source: lesson });
});

document.addEventListener("keydown", (event) => {
  const lesson = document.getElementById("lesson");
  const showing = lesson?.querySelector("[data-try]") && !lesson.closest("dialog:not([open])") && !event.target.closest("#word");
  if (!showing || event.altKey || event.ctrlKey || event.metaKey) return;
  const name = event.key === " " && !event.target.closest("button, a, .word") ? "Space" : event.key;
  if (!(name in ARROWS || name === "Space")) return;
  event.preventDefault();
  const first = lesson.querySelector(".settle");
  if (!first) return event.repeat || lesson.querySelector(`[data-key="${name.replace("Arrow", "")}"]`)?.click();
  if (name === "Space") return;
  const tile = (at) => lesson.querySelector(`[data-try="settle:${at}"]`);
  let at = event.target.dataset.try?.slice(-2);
  if (!at) return first.focus();
  do at = towards(at, ARROWS[name]);
  while (at && !tile(at));
  tile(at)?.focus();
});
