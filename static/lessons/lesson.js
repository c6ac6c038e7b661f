// A student's work in a lesson's step. When the class moves on, a box that is being typed in stays until the student
// goes on too, and words that are not saved keep trying.

import { FinalAnswer } from "./final-answer.js";
import "./word-bank.js";
import { Answers } from "../coursework/answers.js";
import { fetched } from "../room/fetching.js";
import { afterEachPicture, shown } from "../room/live.js";
import { on } from "../common/site.js";

// A pause for thought is shorter than this.
const STILL_WRITING = 15000;

const slot = document.getElementById("work");
const open = new Map();
const judging = new WeakSet();
let wanted = null;
// The address of another step's answer that is in view.
let held = null;
let typedAt = -Infinity;

const pathOf = (url) => url?.split("?")[0];
const askedIn = (url) => new URLSearchParams(url.split("?")[1]).get("asked");

function showAttached(form) {
  const chart = form.querySelector("[name=chart]:checked");
  if (chart) form.querySelector("[data-attached]").textContent = chart.dataset.title;
}

function beingWritten() {
  const path = document.activeElement.closest("textarea")?.form?.dataset.stepWork;
  return open.has(path) && performance.now() - typedAt < STILL_WRITING ? path : null;
}

// A held answer stands above the lesson's own step, under its own question.
function setHeld(form, isHeld) {
  if (form.matches(".held") === isHeld) return;
  form.classList.toggle("held", isHeld);
  form.querySelector(".boxes").setAttribute("aria-labelledby", isHeld ? "own-question" : "question");
  if (isHeld) form.prepend(form.querySelector("[data-when-held]").content.cloneNode(true));
  else for (const added of form.querySelectorAll(".moved-on, .own-question")) added.remove();
}

function tidy() {
  const path = pathOf(wanted);
  if (held === path) held = null;
  slot.parentElement.classList.toggle("holding", held !== null);
  for (const [url, answers] of open) {
    const isLeft = url !== path && url !== held;
    setHeld(answers.form, url === held);
    answers.form.classList.toggle("left-behind", isLeft);
    if (isLeft && !answers.unsaved.size) {
      answers.close();
      open.delete(url);
    }
  }
}

function clear() {
  for (const child of [...slot.children]) if (!child.dataset.keeps) child.remove();
}

function put(path, html, after) {
  open.get(path)?.close();
  open.delete(path);
  if (after) after.insertAdjacentHTML("afterend", html);
  else slot.insertAdjacentHTML("afterbegin", html);
  htmx.process(slot);
  const form = slot.querySelector(`[data-step-work="${path}"]`);
  if (!form) return;
  open.set(path, form.querySelector("[data-final]") ? new FinalAnswer(form) : new Answers(form));
  showAttached(form);
}

async function follow() {
  const isAskedAnew = wanted && pathOf(wanted) === pathOf(shown.marks.work) && askedIn(wanted) !== askedIn(shown.marks.work);
  const url = (wanted = shown.marks.work);
  const path = pathOf(url);
  clear();
  for (const answers of open.values()) answers.send();
  tidy();
  // Choices that the teacher has changed must go, even if one has the focus.
  const focused = () => (isAskedAnew ? document.activeElement.closest("textarea") : document.activeElement);
  const isInUse = () => open.get(path)?.unsaved.size || open.get(path)?.form.contains(focused());
  // The box stays, and the chart beside it catches up. Write's charts wait, as its words quote them.
  if (isInUse()) open.get(path).form.querySelector(".looking class-evidence")?.refresh?.();
  if (isInUse()) open.get(path).form.querySelector("[data-catches-up]")?.dispatchEvent(new Event("catch-up"));
  if (!url || isInUse()) return;
  const html = await fetched(url, () => wanted === url && !isInUse());
  if (html === undefined) return;
  clear();
  put(path, html, open.get(held)?.form);
}

// In the lesson editor's frame, the page follows the editor, and leaves it the keyboard.
const isFramed = top !== window;
document.body.classList.toggle("framed", isFramed);
if (isFramed) addEventListener("blur", () => document.activeElement.blur());

function toTheQuestion() {
  if (isFramed) return;
  scrollTo(0, 0);
  const question = document.getElementById("own-question") ?? document.getElementById("question");
  (question ?? document.querySelector("[data-focus-home]"))?.focus({ preventScroll: true });
}

on("click", "[data-reopen]", async (button) => {
  const path = button.dataset.reopen;
  // One that is still open has words that the server lacks.
  const isNeeded = () => button.isConnected && !open.has(path);
  const html = await fetched(path, isNeeded);
  if (html !== undefined) put(path, html);
  if (!open.has(path)) return;
  held = path;
  tidy();
  toTheQuestion();
});

function goOn() {
  open.get(held)?.send();
  held = null;
  tidy();
}

on("click", "[data-go-on]", () => {
  goOn();
  toTheQuestion();
});

// A question that marks itself. Its verdict is fetched once the server has an answer, from this page or another.
slot.addEventListener("answers-state", async ({ target: form }) => {
  const path = form.dataset.stepWork;
  if (!open.get(path)?.isSettled || judging.has(form)) return;
  judging.add(form);
  const html = await fetched(path, () => form.isConnected && pathOf(wanted) === path);
  if (html === undefined) return;
  put(path, html, open.get(held)?.form);
  slot.querySelector("[data-verdict]")?.focus();
});

slot.addEventListener("input", ({ target }) => {
  typedAt = performance.now();
  if (!held || target.closest(".held")) return;
  // Whoever answers the lesson's own step has gone on.
  goOn();
  target.scrollIntoView({ block: "nearest" });
});
slot.addEventListener("answers-state", () => setTimeout(tidy));
for (const type of ["change", "answers-stored"]) on(type, ".work", showAttached);

afterEachPicture((before) => {
  const hasMoved = before.marks.step !== shown.marks.step;
  if (hasMoved) held = beingWritten();
  if (hasMoved || shown.marks.work !== wanted) follow();
  if (hasMoved && !held) toTheQuestion();
  else if (hasMoved && shown.marks.layout === "game") {
    scrollTo(0, 0);
    document.activeElement.scrollIntoView({ block: "nearest" });
  }
});
