// Marking by keyboard. Marks are saved as a student's answers are: as they are given, until they are safe.

import { Answers } from "./answers.js";
import { on } from "./site.js";

const form = document.getElementById("papers");
const papers = [...document.querySelectorAll(".paper")];
const hasMark = (paper) => paper.querySelector(".points :checked").value !== "";
let current = papers.find((paper) => !hasMark(paper)) ?? papers[0];
let returning = false;

function turnTo(paper, scrolls = true) {
  current = paper;
  for (const one of papers) one.classList.toggle("current", one === paper);
  if (!scrolls) return;
  paper.focus({ preventScroll: true });
  paper.scrollIntoView({ block: "nearest" });
}

function move(way) {
  const next = papers[papers.indexOf(current) + way];
  if (next) turnTo(next);
  else if (way > 0) document.getElementById("return").focus();
}

function changed(field) {
  for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
}

function give(points) {
  const choice = current.querySelector(`.points [value="${points}"]`);
  choice.checked = true;
  changed(choice);
}

function addComment(button) {
  const box = current.querySelector("textarea");
  const text = button.lastElementChild.textContent;
  // The same key takes it out again.
  const both = box.value.includes(text) ? box.value.replace(text, "").replace("  ", " ") : `${box.value} ${text}`;
  box.value = both.trim().slice(0, box.maxLength);
  changed(box);
}

function count() {
  const told = form.querySelector("[data-marked]");
  told.textContent = told.dataset.marked.replace("{done}", papers.filter(hasMark).length).replace("{all}", papers.length);
}

function press(event) {
  const { key, target } = event;
  const comment = /^[a-z]$/i.test(key) && document.querySelector(`[data-comment="${key.toLowerCase()}"]`);
  if (target.matches("textarea")) {
    if (key !== "Escape" && (key !== "Enter" || event.shiftKey)) return;
    turnTo(current);
  } else if (/^[0-4]$/.test(key)) {
    if (event.repeat) return;
    give(key);
    move(1);
  } else if (key === "ArrowDown" || key === "ArrowUp") move(key === "ArrowDown" ? 1 : -1);
  else if (key === "Delete" || key === "Backspace") give("");
  else if (key === "Enter" && !target.matches("summary")) current.querySelector("textarea").focus();
  else if (comment) addComment(comment);
  else return;
  event.preventDefault();
}

if (papers.length) {
  const answers = new Answers(form);
  const returnIfSaved = () => {
    if (!returning || answers.unsaved.size) return;
    returning = false;
    htmx.trigger("#return", "saved");
  };
  on("keydown", ".paper", (_, event) => event.altKey || event.ctrlKey || event.metaKey || press(event));
  on("focusin", ".paper", (paper) => turnTo(paper, false));
  on("click", "[data-comment]", (button) => (addComment(button), turnTo(current)));
  on("click", "#return", () => ((returning = true), answers.send(), returnIfSaved()));
  form.addEventListener("answers-state", returnIfSaved);
  form.addEventListener("change", count);
  count();
  turnTo(current);
}
