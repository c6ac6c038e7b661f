// Marking by keyboard. Each paper saves itself as an answer does, and follows what its student and other markers do.

import { Answers } from "./answers.js";
import { ask, on, say } from "../common/site.js";

const LOOK_AGAIN = 4000;
// Words that were put on the page this recently have not been read.
const READING = 2000;

const list = document.getElementById("papers");
const papers = [...document.querySelectorAll(".paper")];
const saving = new Map();
const pointsOf = (paper) => paper.elements.points;
let current;
// The paper that the last key gave a digit to. A point or a comma goes back to it, for a half.
let justGiven = null;
let halving = null;
let halvedAt = -Infinity;
let returning = false;
let looks = 0;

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

function put(field, text) {
  field.value = text;
  for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
}

function addComment(button) {
  const box = current.elements.comment;
  const text = button.lastElementChild.textContent;
  // The same key takes it out again.
  put(box, (box.value.includes(text) ? box.value.replace(text, "").replace("  ", " ") : `${box.value} ${text}`).trim());
}

function typePoints(paper, text) {
  const box = pointsOf(paper);
  turnTo(paper);
  box.focus();
  box.value = text;
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

function press(event, given) {
  const { key, target } = event;
  const comment = /^[a-z]$/i.test(key) && document.querySelector(`[data-comment="${key.toLowerCase()}"]`);
  if (target.matches("textarea")) {
    if (key !== "Escape" && (key !== "Enter" || event.shiftKey)) return;
    turnTo(current);
  } else if (key === "ArrowDown" || key === "ArrowUp") move(key === "ArrowDown" ? 1 : -1);
  else if (target.matches("input")) {
    if (key === "Enter") move(1);
    else if (key === "Escape") turnTo(current);
    else return;
  } else if (key === "." || key === ",") {
    typePoints(given ?? current, `${given ? pointsOf(given).value : 0}${key}`);
    halving = current;
  } else if (!target.closest(".paper")) return;
  // The end of “2.50”: nobody has read the next answer by then.
  else if (key === "0" && event.timeStamp - halvedAt < 1000) halvedAt = -Infinity;
  else if (/^\d$/.test(key) && !event.repeat) giveDigit(key);
  else if (key === "Delete" || key === "Backspace") put(pointsOf(current), "");
  else if (key === "Enter" && target === current) current.elements.comment.focus();
  else if (comment) addComment(comment);
  else return;
  event.preventDefault();
}

// A digit that may be the first of two, or is too high, waits in the box.
function giveDigit(key) {
  if (!current.querySelector(`[data-give="${key}"]`)) return typePoints(current, key);
  put(pointsOf(current), key);
  justGiven = current;
  move(1);
}

const needsALook = (paper) => paper.dataset.state === "refused" || paper.querySelector("[data-why-not]:not([hidden])");

function sumUp() {
  const [told, button, status] = ["[data-marked]", "#look-again", "#all-saved"].map((one) => list.querySelector(one));
  const marked = papers.filter((paper) => pointsOf(paper).value && paper.dataset.state !== "refused");
  told.textContent = told.dataset.marked.replace("{done}", marked.length).replace("{all}", papers.length);
  const troubled = papers.filter(needsALook).length;
  button.hidden = !troubled;
  button.textContent = button.dataset.words.replace("{count}", troubled);
  const inState = (state) => papers.find((paper) => paper.dataset.state === state);
  const worst = inState("failing") ?? inState("saving") ?? (!troubled && inState("saved"));
  const text = worst ? saving.get(worst).status.textContent : "";
  if (status.textContent !== text) status.textContent = text;
  for (const paper of papers) {
    for (const digit of paper.querySelectorAll("[data-give]")) digit.setAttribute("aria-pressed", digit.dataset.give === pointsOf(paper).value);
  }
}

const isSettled = () =>
  [...saving.values()].every(({ unsaved, sending, form }) => !sending && (!unsaved.size || form.dataset.state === "refused"));

function returnIfSaved() {
  if (!returning || !isSettled()) return;
  returning = false;
  const troubled = papers.find((paper) => paper.dataset.state === "refused");
  if (!troubled) return htmx.trigger("#return", "saved");
  turnTo(troubled);
  say(list.dataset.notReturned);
}

function showStored(paper, { answer, tags, read, state, why_not: whyNot }) {
  const [note, quoted] = [paper.querySelector("[data-why-not]"), paper.elements.read];
  paper.dataset.paper = state;
  paper.querySelector("[data-tags]").innerHTML = tags;
  if (whyNot) Object.assign(note, { textContent: whyNot, hidden: false });
  if (paper.dataset.shows !== String(read)) {
    paper.querySelector("[data-answer]").innerHTML = answer;
    paper.querySelector("[data-changed]").hidden = false;
    paper.dataset.shows = read;
  }
  // Points that are still on their way were given to the old words.
  const hasBeenRead = () => saving.get(paper).unsaved.has("points") || (quoted.value = paper.dataset.shows);
  clearTimeout(paper.reading);
  if (whyNot) hasBeenRead();
  else if (quoted.value !== paper.dataset.shows) paper.reading = setTimeout(hasBeenRead, READING);
  sumUp();
}

async function look() {
  const turn = ++looks;
  const news = document.hidden ? null : (await ask(list.dataset.news, { within: LOOK_AGAIN })).state;
  if (!news || turn !== looks) return;
  const place = document.getElementById("handed-back");
  if (place.shows !== news.returning) htmx.swap(place, (place.shows = news.returning), { swapStyle: "innerHTML" });
  for (const paper of papers) {
    const state = news.papers[paper.dataset.player];
    if (state && state !== paper.dataset.paper) saving.get(paper).refresh();
  }
}

if (papers.length) {
  for (const paper of papers) saving.set(paper, new Answers(paper, { catchesUp: false }));
  on("keydown", ".paper, #return", (_, event) => {
    if (event.altKey || event.ctrlKey || event.metaKey || event.key === "Shift") return;
    const given = justGiven;
    justGiven = null;
    press(event, given);
  });
  on("pointerdown", "body", () => (justGiven = halving = null));
  on("focusin", ".paper", (paper) => turnTo(paper, false));
  on("input", "[name=points]", (box, event) => {
    for (const note of box.form.querySelectorAll("[data-why-not], [data-changed]")) note.hidden = true;
    if (halving !== box.form || !/[.,][05]$/.test(box.value)) return;
    halving = null;
    halvedAt = event.timeStamp;
    move(1);
  });
  on("click", "[data-give]", (button) => {
    turnTo(button.form);
    put(pointsOf(current), button.getAttribute("aria-pressed") === "true" ? "" : button.dataset.give);
  });
  on("click", "[data-read]", ({ form }) => {
    form.elements.read.value = form.dataset.shows;
    turnTo(form);
    put(pointsOf(form), pointsOf(form).value);
  });
  on("click", "[data-comment]", (button) => (addComment(button), turnTo(current)));
  on("click", "#look-again", () => {
    const troubled = papers.filter(needsALook);
    turnTo(troubled[(troubled.indexOf(current) + 1) % troubled.length]);
  });
  on("click", "#return", () => {
    returning = true;
    for (const answers of saving.values()) answers.send();
    returnIfSaved();
  });
  on("answers-stored", ".paper", (paper, { detail }) => showStored(paper, detail));
  on("answers-state", ".paper", (paper) => {
    sumUp();
    returnIfSaved();
    if (paper.dataset.state === "saved" && isSettled()) look();
  });
  on("htmx:afterRequest", "#papers", () => ((document.getElementById("handed-back").shows = null), look()));
  document.addEventListener("visibilitychange", look);
  setInterval(look, LOOK_AGAIN);
  sumUp();
  turnTo(papers.find((paper) => !pointsOf(paper).value) ?? papers[0]);
}
