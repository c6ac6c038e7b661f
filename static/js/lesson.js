// A student's work in a lesson's step. Words that are not saved when the class moves on keep trying.

import { Answers } from "./answers.js";
import { fetched } from "./fetching.js";
import { afterEachPicture, shown } from "./live.js";
import { on } from "./site.js";

const slot = document.getElementById("work");
const open = new Map();
let wanted = null;

function showAttached(form) {
  const chart = form.querySelector("[name=chart]:checked");
  if (chart) form.querySelector("[data-attached]").textContent = chart.dataset.title;
}

function tidy() {
  const path = wanted?.split("?")[0];
  for (const [url, answers] of open) {
    answers.form.classList.toggle("left-behind", url !== path);
    if (url !== path && !answers.unsaved.size) {
      answers.close();
      open.delete(url);
    }
  }
}

async function follow() {
  const url = (wanted = shown.marks.work);
  for (const child of [...slot.children]) if (!child.dataset.keeps) child.remove();
  for (const answers of open.values()) answers.send();
  tidy();
  const path = url?.split("?")[0];
  const isInUse = () => open.get(path)?.unsaved.size || open.get(path)?.form.contains(document.activeElement);
  if (!url || isInUse()) return;
  const html = await fetched(url, () => wanted === url && !isInUse());
  if (html === undefined) return;
  open.get(path)?.close();
  for (const child of [...slot.children]) if (!child.dataset.keeps) child.remove();
  slot.insertAdjacentHTML("afterbegin", html);
  const form = slot.querySelector(`[data-keeps="${path}"]`);
  if (!form) return;
  open.set(path, new Answers(form));
  showAttached(form);
}

slot.addEventListener("answers-state", () => setTimeout(tidy));
on("change", "[name=chart]", (chart) => showAttached(chart.form));
on("click", "[data-exhibit]", (button) => {
  for (const other of button.parentElement.children) other.setAttribute("aria-pressed", other === button);
  button.form.querySelectorAll(".exhibit").forEach((one, place) => (one.hidden = place !== Number(button.dataset.exhibit)));
});

afterEachPicture((before) => {
  if (shown.marks.work !== wanted) follow();
  if (before.marks.step === shown.marks.step) return;
  scrollTo(0, 0);
  (document.getElementById("question") ?? document.getElementById("task")).focus({ preventScroll: true });
});
