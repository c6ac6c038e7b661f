// The card on a student's play screen. It is fetched only when its stage changes: a whole class changes
// phase at once, and a fetch at "Start" would compete with the game.
// A prediction that is being written when play begins stays until it is saved, or its writer has read why not.

import { Answers, drafts } from "./answers.js";
import { afterEachPicture, root } from "../room/live.js";
import { ask, on, say } from "../common/site.js";

const slot = document.getElementById("review-card");
const marks = root.dataset;
const STAGES = { lobby: "before", place: "before", over: "after" };
const RETRY = 3000;
let wanted;
let prediction = null;

async function load(url, isWanted) {
  const { ok, status, text } = await ask(url);
  if (!status || status >= 500) setTimeout(() => isWanted() && load(url, isWanted), RETRY);
  else if (isWanted()) show(ok ? text : "");
}

function show(html) {
  slot.insertAdjacentHTML("beforeend", html);
  const forms = [...slot.querySelectorAll("[data-keeps]")];
  for (const repeated of forms.slice(1)) repeated.remove();
  if (prediction || !forms.length) return;
  prediction = new Answers(forms[0]);
  followPlay();
}

function close() {
  const focused = prediction.form.contains(document.activeElement);
  prediction.close();
  prediction = null;
  if (focused) root.querySelector("[data-focus-home]").focus({ preventScroll: true });
}

function followPlay() {
  if (!prediction || (STAGES[marks.phase] === "before" && !prediction.form.matches(".overtaken"))) return;
  const { form, unsaved } = prediction;
  const writing = form.querySelector("textarea:focus")?.value;
  const mayFinish = marks.phase === "play" && marks.round === "1";
  if (unsaved.size || (writing && mayFinish)) {
    if (!form.matches(".overtaken")) prediction.send();
    form.classList.add("overtaken");
    form.querySelector("[data-finish]").hidden = !mayFinish;
  } else {
    if (writing || form.matches(".overtaken")) say(form.dataset.kept);
    close();
  }
}

function followStage() {
  const stage = marks.phase in STAGES ? `${STAGES[marks.phase]} ${marks.seat}` : "";
  if (stage === wanted) return;
  wanted = stage;
  for (const card of [...slot.children]) if (card !== prediction?.form) card.remove();
  if (stage) load(slot.dataset.card, () => stage === wanted);
}

slot.addEventListener("answers-state", followPlay);
// After the click that took the focus, since closing the card moves what lies under it.
slot.addEventListener("focusout", () => setTimeout(followPlay, 500));
on("submit", ".prediction.overtaken", (form) => {
  form.querySelector("textarea")?.blur();
  followPlay();
});
on("click", ".prediction [data-give-up]", close);

afterEachPicture(() => {
  followPlay();
  followStage();
});

const begun = drafts().find((url) => url.startsWith(slot.dataset.predictions.slice(0, -1)));
if (begun) load(`${slot.dataset.card}?begun=${begun.split("/").at(-2)}`, () => true);
