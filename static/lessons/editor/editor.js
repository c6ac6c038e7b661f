// The lesson editor. Each form is saved as it is typed in, one request at a time, until the server has it.

import { ask, on, say, sleep } from "../../common/site.js";
import { StudentScreen } from "./screen.js";

const PAUSE = 500;
const AGAIN = 2000;

const editor = document.querySelector(".editor");
const page = editor.dataset;
const status = document.getElementById("saving");
const unsaved = new Set();
const screen = new StudentScreen(editor.querySelector(".screen"), `${page.url}try/`);
const drawn = {};
let queue = Promise.resolve();
let waiting = 0;
let timer;

const part = (name) => editor.querySelector(`[data-part="${name}"]`);
const firstError = () => editor.querySelector("[data-error]:not(:empty)");

function report(state) {
  page.state = state ?? (waiting || unsaved.size ? "saving" : firstError() ? "refused" : "saved");
  if (status.textContent !== status.dataset[page.state]) status.textContent = status.dataset[page.state];
}

function inTurn(work) {
  waiting += 1;
  const done = queue.then(work).finally(() => {
    waiting -= 1;
    report();
  });
  queue = done.catch(() => {});
  return done;
}

// The very same request is repeated, as the first may have arrived. A refusal comes back as its sentence.
async function post(body) {
  body.set("new", page.new);
  for (;;) {
    const { ok, status, state, refusal, isFinal } = await ask(page.url, { within: 15000, body });
    if (ok && state) return state;
    // Someone who was signed out may sign in again in another tab.
    if (isFinal && status !== 403) return { refusal };
    if (refusal) say(refusal);
    report("failing");
    await sleep(AGAIN);
  }
}

function grow(box) {
  box.style.height = "auto";
  if (box.scrollHeight) box.style.height = `${box.scrollHeight + 4}px`;
}

const growAll = () => editor.querySelectorAll("textarea").forEach(grow);

function draw(name, html) {
  if (name !== "panel" && drawn[name] === html) return;
  drawn[name] = html;
  const slot = part(name);
  const focused = document.activeElement;
  const opened = [...slot.querySelectorAll("details[open][id]")];
  slot.innerHTML = html;
  for (const { id } of opened) document.getElementById(id)?.setAttribute("open", "");
  if (name === "panel") growAll();
  if (focused.isConnected) return;
  const heir = document.getElementById(focused.id) ?? document.getElementById("panel-title");
  heir.focus({ preventScroll: true });
  if (focused.localName === "textarea") heir.setSelectionRange?.(focused.selectionStart, focused.selectionEnd);
}

function show(answer, withPanel) {
  for (const [name, html] of Object.entries(answer.parts)) if (withPanel || name !== "panel") draw(name, html);
  Object.assign(page, { step: answer.step, new: answer.new });
  const address = new URL(location);
  address.searchParams.set("step", answer.step);
  history.replaceState(null, "", address);
  for (const input of editor.querySelectorAll("[name=version]")) input.value = answer.version;
  if (answer.said) say(answer.said);
  screen.show(answer.step, answer.version);
}

function showErrors(form, errors) {
  for (const place of form.querySelectorAll("[data-error]")) {
    const text = errors[place.dataset.error] ?? "";
    if (place.textContent !== text) place.textContent = text;
    if (text) place.closest("details")?.setAttribute("open", "");
    for (const box of place.closest("[data-control]")?.querySelectorAll("textarea, input, select") ?? []) {
      box.setAttribute("aria-invalid", Boolean(text));
    }
  }
}

async function save(form) {
  unsaved.delete(form);
  const body = new URLSearchParams([...new FormData(form)].filter(([, value]) => typeof value === "string"));
  body.set("do", form.dataset.saves);
  body.set("step", page.step);
  const answer = await post(body);
  showErrors(form, answer.refusal ? { __all__: answer.refusal } : answer.errors);
  if (answer.refusal) return;
  form.elements.seen.value = answer.seen;
  const isInUse = unsaved.size || firstError() || editor.querySelector("picture-field[aria-busy]");
  show(answer, answer.outdated && !isInUse);
}

async function saveAll() {
  clearTimeout(timer);
  for (const form of unsaved) await save(form);
}

// Whether the panel holds nothing that the server lacks.
async function settled() {
  while (editor.querySelector("picture-field[aria-busy]")) await sleep(200);
  await saveAll();
  const error = firstError();
  if (!error) return true;
  editor.querySelector("dialog[open]")?.close();
  say(error.textContent);
  error.scrollIntoView({ block: "center" });
  editor.querySelector("[aria-invalid=true]")?.focus();
  return false;
}

// `fields` is asked when its turn has come, so that a second press of Move goes on from the first.
function act(fields, focus) {
  return inTurn(async () => {
    if (!(await settled())) return;
    const asked = { step: page.step, ...fields() };
    if (asked.beside === "") return;
    const keepsPanel = "beside" in asked;
    part("panel").firstElementChild.toggleAttribute("inert", !keepsPanel);
    const answer = await post(new URLSearchParams(asked));
    part("panel").firstElementChild.removeAttribute("inert");
    if (answer.refusal) return say(answer.refusal);
    if (!keepsPanel) await saveAll();
    show(answer, !keepsPanel);
    editor.querySelector(".plan [aria-current]")?.scrollIntoView({ block: "nearest" });
    if (!focus) return;
    editor.querySelector(".panel").scrollTop = 0;
    editor.querySelector(focus).focus();
  });
}

for (const type of ["input", "change"]) {
  on(type, "[data-saves]", (form, { target }) => {
    if (target.type === "file") return;
    if (target.localName === "textarea") grow(target);
    if (target.value) target.closest(".choice-row")?.nextElementSibling?.removeAttribute("hidden");
    unsaved.add(form);
    report(page.state === "failing" ? "failing" : undefined);
    clearTimeout(timer);
    timer = setTimeout(() => inTurn(saveAll), type === "input" ? PAUSE : 0);
  });
}

on("click", "[data-show]", (link, event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  act(() => ({ do: "show", step: link.dataset.show }), "#panel-title");
});

on("click", "[data-do]", (button) => {
  const { do: what, kind } = button.dataset;
  const after = document.getElementById("after").value;
  button.closest("dialog")?.close();
  if (kind) act(() => ({ do: what, kind, after }), "#edit-prompt");
  else if ("beside" in button.dataset) act(() => ({ do: what, beside: document.getElementById(what)?.dataset.beside ?? "" }));
  else act(() => ({ do: what }), what === "copy" && "#edit-prompt");
});

// A box of one line takes no line break. Enter goes on to the next choice.
on("keydown", "[data-saves] textarea[rows='1'], #edit-prompt", (box, event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  box.closest(".choice-row")?.nextElementSibling?.querySelector("textarea").focus();
});

on("click", ".editor a[href]:not([data-show], [target])", (link, event) => {
  if (page.state === "saved") return;
  event.preventDefault();
  inTurn(settled).then((isSafe) => isSafe && location.assign(link.href));
});

editor.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (form.matches("[data-saves]")) return event.preventDefault();
  if (!form.matches("[data-leaves]")) return;
  if (form.elements.step) form.elements.step.value = page.step;
  if (page.state === "saved") return;
  event.preventDefault();
  event.stopPropagation();
  inTurn(settled).then((isSafe) => isSafe && setTimeout(() => submitter.click()));
});

addEventListener("beforeunload", (event) => {
  if (page.state === "saved") return;
  inTurn(saveAll);
  event.preventDefault();
  event.returnValue = "";
});

editor.addEventListener("toggle", growAll, true);
addEventListener("resize", growAll);
growAll();
report();
screen.show(page.step, "");
