// Sends a student's choices, and keeps trying until the server has taken or refused each.

import { afterEachPicture, connection, root, shown, wiring } from "./live.js";
import { ask, say } from "../common/site.js";

const PATIENCE = 4000;
const RETRY = 1000;
const OVERDUE = 1500; // After this long without an answer, the bar says so.

const bar = document.getElementById("connection");
let sequence = 0;
let overdue = null;
let latest = null; // This page's last choice, until a picture shows that the server has it.

export function choose(move, draft = "", { seat = shown.marks.seat } = {}) {
  if (move && "frozen" in shown.marks) return;
  sequence = Math.max(Date.now(), sequence + 1, (shown.marks.sequence ?? 0) + 1);
  latest = { fields: { seat, round: shown.marks.round ?? 0, sequence, move, draft } };
  mark();
  sendBySocket(latest);
}

export function isUnsent() {
  return latest !== null;
}

export function chosen() {
  const current = latest?.fields.round === (shown.marks.round ?? 0);
  return current ? latest.fields.move : (shown.marks.chosen ?? "");
}

// The socket only ever says that a choice is saved. All else is left to a POST, whose answer has words.
async function sendBySocket(choice) {
  const revision = await connection.send(choice.fields);
  if (choice !== latest) return;
  if (revision === null) return send(choice);
  choice.revision = revision;
  mark();
}

async function send(choice) {
  const { ok, state, refusal, isFinal } = await ask(wiring.send, { within: PATIENCE, body: new URLSearchParams(choice.fields) });
  if (choice !== latest) return;
  const round = shown.marks.round ?? 0;
  if (ok && state) {
    choice.revision = state.revision;
  } else if (!isFinal) {
    if (refusal) say(refusal);
    setTimeout(() => choice === latest && send(choice), RETRY);
    return;
  } else if (!choice.fields.move && choice.fields.round !== round && choice.fields.seat === shown.marks.seat) {
    // Unfinished work belongs to no call, so it can follow the class into the next.
    choose("", choice.fields.draft);
  } else {
    latest = null;
    if (choice.fields.move) say(refusal);
  }
  mark();
  connection.expectNews();
}

function mark() {
  if (latest?.revision <= shown.revision) latest = null;
  if (latest && !latest.revision) overdue ??= setTimeout(() => (bar.dataset.overdue = ""), OVERDUE);
  else {
    overdue = clearTimeout(overdue);
    delete bar.dataset.overdue;
  }
  const move = chosen();
  root.dataset.progress = latest?.fields.move && !latest.revision ? "sending" : move ? "saved" : "choose";
  for (const control of root.querySelectorAll("[data-move]:not([data-at-once]), [data-for]")) {
    const pressed = String((control.dataset.move ?? control.dataset.for) === move);
    if (control.getAttribute("aria-pressed") !== pressed) control.setAttribute("aria-pressed", pressed);
  }
  for (const control of root.querySelectorAll("[data-move], [data-for]")) {
    if ("frozen" in shown.marks) control.setAttribute("aria-disabled", "true");
    else control.removeAttribute("aria-disabled");
  }
}

connection.mayReload = () => !isUnsent();
afterEachPicture(mark);
export { mark as markChoices };
