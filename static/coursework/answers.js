// Saves a student's answer or a teacher's mark as it is typed, and says whether it is safe.
// A save quotes the revision that it saw. If another page was first, this one catches up and sends its words
// again with the text that they were made from, and the server keeps both.
// Devices are shared, so the browser holds only words that are not saved yet, in this tab, for their writer.

import { fit, isTooLong, onNewWidth, replaceText } from "./boxes.js";
import { ask, kept, on, say, sleep } from "../common/site.js";

const PATIENCE = 8000;
// Steady typing must stay under the server's 60 answers a minute.
const PAUSE = 1500;
const LOOK_AGAIN = 30000;
// Browsers refuse to send more than 64 kB on behalf of a page that may close.
const KEEPALIVE_BYTES = 60000;
const DRAFT = "unsaved:";
const onThisPage = new Set();

// The addresses that this tab still has words for.
export function drafts() {
  try {
    return Object.keys(sessionStorage).filter((key) => key.startsWith(DRAFT)).map((key) => key.slice(DRAFT.length));
  } catch {
    // Without storage there is no draft. The page still warns before it is left.
    return [];
  }
}

export class Answers {
  // Each of these is by a field's name.
  unsaved = new Map();
  stored = {};
  madeFrom = {};
  // A save that may or may not have arrived. It is repeated as it was, so that its words are never added twice.
  unanswered = null;
  sending = false;
  requests = 0;
  timer = null;

  constructor(form, { catchesUp = true } = {}) {
    this.form = form;
    this.url = form.dataset.keeps;
    this.revision = Number(form.dataset.revision);
    this.status = form.querySelector("[data-saving]");
    this.listening = new AbortController();
    const listen = (target, type, handle) => target.addEventListener(type, handle, { signal: this.listening.signal });
    listen(form, "input", ({ target }) => target.name && this.note(target));
    listen(form, "change", () => this.send());
    listen(form, "submit", () => this.saveNow());
    listen(window, "online", () => this.send());
    this.watching = onNewWidth(form, () => this.fit());
    // A tablet that is put away gives no other warning.
    listen(document, "visibilitychange", () => document.hidden && this.send());
    listen(window, "beforeunload", (event) => this.unsaved.size && !this.isClosed && event.preventDefault());
    if (catchesUp) {
      listen(form, "focusin", () => this.refresh());
      listen(window, "focus", () => this.refresh());
      listen(document, "visibilitychange", () => this.refresh());
      this.looking = setInterval(() => this.refresh(), LOOK_AGAIN);
    }
    onThisPage.add(this);
    this.recover();
  }

  get fields() {
    return [...this.form.querySelectorAll("[name]:not([data-sent-along])")];
  }

  get along() {
    return [...this.form.querySelectorAll("[data-sent-along]")].map(({ name, value }) => [name, value]);
  }

  // What was typed before a reload, and what was typed before this script arrived.
  recover() {
    const found = kept("sessionStorage", DRAFT + this.url);
    const draft = found?.writer === this.form.elements.writer.value ? found : { texts: {} };
    for (const field of this.fields) {
      if (field.type !== "radio") this.stored[field.name] = field.defaultValue;
      else if (field.defaultChecked) this.stored[field.name] = field.value;
    }
    this.madeFrom = { ...this.stored };
    for (const field of this.fields) {
      const typedSince = field.type === "radio" ? field.checked && !field.defaultChecked : field.value !== field.defaultValue;
      if (typedSince) this.unsaved.set(field.name, field.value);
    }
    for (const [name, value] of Object.entries(draft.texts)) {
      if (this.unsaved.has(name)) continue;
      this.unsaved.set(name, value);
      this.madeFrom[name] = draft.madeFrom[name];
      this.unanswered = draft.unanswered;
      for (const [quoted, seen] of draft.along) this.form.elements[quoted].value = seen;
      this.show(name, value);
    }
    this.arrived(this.stored);
    this.fit();
    this.store();
    if (this.unsaved.size) this.saveNow();
  }

  fit() {
    for (const box of this.form.querySelectorAll("textarea")) fit(box, this.status.dataset.count);
  }

  show(name, value) {
    for (const field of this.fields.filter((one) => one.name === name)) {
      if (field.type === "radio") field.checked = field.value === value;
      else replaceText(field, value);
    }
  }

  note(field) {
    this.unsaved.set(field.name, field.value);
    this.store();
    if (field.matches("textarea")) fit(field, this.status.dataset.count);
    if (!["failing", "refused"].includes(this.form.dataset.state)) this.tell("saving");
    this.later();
  }

  store() {
    const { madeFrom, unanswered, along } = this;
    const draft = { writer: this.form.elements.writer.value, texts: Object.fromEntries(this.unsaved), madeFrom, unanswered, along };
    kept("sessionStorage", DRAFT + this.url, this.unsaved.size ? draft : null);
  }

  later() {
    this.timer ??= setTimeout(() => ((this.timer = null), this.send()), PAUSE);
  }

  saveNow() {
    if (!this.unsaved.size) return this.tell("saved");
    if (!this.form.dataset.state) this.tell("saving");
    this.send();
  }

  async refresh() {
    if (document.hidden || this.unsaved.size || this.refreshing) return;
    const requests = this.requests;
    this.refreshing = true;
    const { state } = await ask(`${this.url}?${new URLSearchParams(this.along)}`, { within: PATIENCE });
    this.refreshing = false;
    if (state && requests === this.requests && !this.listening.signal.aborted) this.catchUp(state);
  }

  // Only what changed here, and only what fits: one box that is too long holds up no other.
  async send() {
    if (this.sending || !this.unsaved.size) return;
    this.timer = clearTimeout(this.timer);
    const tooLong = this.fields.filter(isTooLong).map(({ name }) => name);
    const sent = this.unanswered ?? [...this.unsaved].filter(([name]) => !tooLong.includes(name));
    if (!sent.length) return this.tell("refused", this.status.dataset.tooLong);
    const behind = sent.filter(([name]) => this.madeFrom[name] !== this.stored[name] && !this.form.querySelector(`[name="${name}"][type=radio]`));
    const was = behind.map(([name]) => [`was-${name}`, this.madeFrom[name]]);
    const body = new URLSearchParams([...this.along, ["revision", this.revision], ...sent, ...was]);
    Object.assign(this, { sending: true, unanswered: sent, requests: this.requests + 1 });
    this.store();
    const keepalive = String(body).length < KEEPALIVE_BYTES;
    const answer = await ask(this.url, { within: PATIENCE, keepalive, body });
    this.sending = false;
    if (!this.listening.signal.aborted) this.settle(sent, answer);
  }

  settle(sent, { status, state, isFinal, refusal }) {
    const typedSince = sent.some(([name, value]) => this.unsaved.get(name) !== value);
    this.isClosed = isFinal && status === 409;
    if (state && status === 200) this.arrived(Object.fromEntries(sent));
    if (state) this.catchUp(state);
    if (state || isFinal) this.unanswered = null;
    this.store();
    if (isFinal) {
      if (typedSince && !this.isClosed) this.send();
      this.tell("refused", `${this.status.dataset.refused} ${refusal}`);
    } else if (!this.unsaved.size) this.tell("saved");
    else {
      this.tell(state ? "saving" : "failing");
      if (state && status !== 200) this.send();
      else this.later();
    }
  }

  // Those parts of the unanswered save that the server turns out to have.
  arrived(values) {
    for (const [name, value] of this.unanswered ?? []) {
      if ((values[name] ?? "") !== value) continue;
      this.madeFrom[name] = value;
      if (this.unsaved.get(name) === value) this.unsaved.delete(name);
    }
    if (!this.unsaved.size) this.unanswered = null;
  }

  catchUp(state) {
    this.arrived(state.values);
    const changed = state.revision !== this.revision;
    this.revision = state.revision;
    for (const { name } of this.fields) {
      this.stored[name] = state.values[name] ?? "";
      if (this.unsaved.has(name)) continue;
      this.madeFrom[name] = this.stored[name];
      this.show(name, this.stored[name]);
    }
    if ("closed" in state) this.showNotes(state);
    this.fit();
    if (changed && !this.unsaved.size) this.tell("saved");
    this.form.dispatchEvent(new CustomEvent("answers-stored", { bubbles: true, detail: state }));
  }

  showNotes({ closed, reworded, wording }) {
    const put = (note, text) => note.textContent === text || Object.assign(note, { textContent: text, hidden: !text });
    put(this.form.querySelector("[data-closed]"), closed);
    for (const field of this.fields) field[field.type === "radio" ? "disabled" : "readOnly"] = Boolean(closed);
    if (!reworded) return;
    put(this.form.querySelector("[data-reworded]"), reworded);
    if (!this.unsaved.size) this.form.elements.wording.value = wording;
  }

  tell(state, text = this.status.dataset[state]) {
    // A screen reader reads each change out.
    if (this.form.dataset.state !== state || (text && text !== this.status.textContent)) {
      this.form.dataset.state = state;
      this.status.replaceChildren(text ?? this.form.querySelector("template").content.cloneNode(true));
    }
    this.form.dispatchEvent(new Event("answers-state", { bubbles: true }));
  }

  close() {
    onThisPage.delete(this);
    this.listening.abort();
    this.watching.disconnect();
    clearInterval(this.looking);
    this.unsaved.clear();
    this.store();
    this.form.remove();
  }
}

// A partner's turn to write. It waits until this one's words are saved, as their draft would not outlast it.
on("click", "[data-pass]", async (button) => {
  const unsaved = () => [...onThisPage].find((answers) => answers.unsaved.size && !answers.isClosed);
  for (const answers of onThisPage) answers.send();
  const until = performance.now() + PATIENCE;
  while (unsaved() && performance.now() < until) await sleep(100);
  if (unsaved()) return say(unsaved().status.textContent);
  const { status, refusal } = await ask(button.dataset.pass, { within: PATIENCE, body: new URLSearchParams({ to: button.value }) });
  if (status === 204) location.reload();
  else say(refusal);
});
