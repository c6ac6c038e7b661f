// Saves a student's words as they are typed, and says whether they are safe.
// Devices are shared, so the browser holds only words that are not saved yet, in this tab, for their writer.

import { fetchWithin } from "./connection.js";
import { csrfToken, refusalIn } from "./site.js";

const PATIENCE = 8000;
// Steady typing must stay under the server's 60 answers a minute.
const PAUSE = 1500;

const keyOf = (url) => `unsaved:${url}`;

export function draftFor(url) {
  try {
    return JSON.parse(sessionStorage.getItem(keyOf(url)));
  } catch {
    return null;
  }
}

function dropDraft(url) {
  try {
    sessionStorage.removeItem(keyOf(url));
  } catch {
    // Without storage there is no draft.
  }
}

export class Answers {
  unsaved = new Map();
  refused = false;
  failing = false;
  sending = false;
  timer = null;

  constructor(form) {
    this.form = form;
    this.url = form.dataset.keeps;
    this.status = form.querySelector("[role=status]");
    this.listening = new AbortController();
    const options = { signal: this.listening.signal };
    form.addEventListener("input", ({ target }) => this.note(target), options);
    form.addEventListener("change", () => this.send(), options);
    form.addEventListener("submit", () => this.saveNow(), options);
    addEventListener("online", () => this.send(), options);
    // A tablet that is put away gives no other warning.
    document.addEventListener("visibilitychange", () => document.hidden && this.send(), options);
    addEventListener("beforeunload", (event) => this.unsaved.size && !this.refused && event.preventDefault(), options);
    this.recover();
  }

  // What was typed before a reload, and what was typed before this script arrived.
  recover() {
    const draft = draftFor(this.url);
    const texts = draft?.writer === this.form.elements.writer.value ? draft.texts : {};
    for (const field of this.form.querySelectorAll("textarea, [type=radio]")) {
      if (field.type === "radio") {
        if (field.name in texts) field.checked = field.value === texts[field.name];
        if (field.checked && !field.defaultChecked) this.note(field);
      } else {
        if (field.name in texts && field.value === field.defaultValue) field.value = texts[field.name];
        if (field.value !== field.defaultValue) this.note(field);
      }
    }
    this.store();
    this.send();
  }

  note(field) {
    this.unsaved.set(field.name, field.value);
    this.store();
    if (!this.failing && !this.refused) this.tell("saving", this.status.dataset.saving);
    this.later();
  }

  store() {
    if (!this.unsaved.size) return dropDraft(this.url);
    const draft = { writer: this.form.elements.writer.value, texts: Object.fromEntries(this.unsaved) };
    try {
      sessionStorage.setItem(keyOf(this.url), JSON.stringify(draft));
    } catch {
      // The page still warns before it is left.
    }
  }

  later() {
    this.timer ??= setTimeout(() => ((this.timer = null), this.send()), PAUSE);
  }

  saveNow() {
    if (this.unsaved.size) this.send();
    else this.tell("saved");
  }

  // Only what changed here, so that a second tab can't blank the first one's answers.
  async send() {
    if (this.sending || !this.unsaved.size) return;
    this.timer = clearTimeout(this.timer);
    this.sending = true;
    const sent = [...this.unsaved];
    const fixed = [...this.form.querySelectorAll("[data-sent-along]")].map(({ name, value }) => [name, value]);
    const body = new URLSearchParams([...fixed, ...sent]);
    const options = { method: "POST", keepalive: true, headers: { "X-CSRFToken": csrfToken() }, body };
    const answer = await fetchWithin(PATIENCE, this.url, options).catch(() => ({ status: 0 }));
    this.sending = false;
    if (!this.listening.signal.aborted) this.settle(sent, answer);
  }

  settle(sent, { status, type, text }) {
    // A school's filter may answer 200 too.
    const saved = status === 200 && text.includes("data-saved");
    const refusal = refusalIn(type, text);
    this.refused = !saved && Boolean(refusal) && status >= 400 && status < 500 && status !== 429;
    this.failing = !saved && !this.refused;
    if (saved) for (const [name, value] of sent) if (this.unsaved.get(name) === value) this.unsaved.delete(name);
    this.store();
    if (this.refused) return this.tell("refused", `${this.status.dataset.refused} ${refusal}`);
    if (!this.unsaved.size) return this.tell("saved");
    if (saved) this.tell("saving", this.status.dataset.saving);
    else this.tell("failing", this.status.dataset.failing);
    this.later();
  }

  tell(state, text) {
    // A screen reader reads each change out.
    if (this.form.dataset.state !== state || state === "refused") {
      this.form.dataset.state = state;
      this.status.replaceChildren(text ?? this.form.querySelector("template").content.cloneNode(true));
    }
    this.form.dispatchEvent(new Event("answers-state", { bubbles: true }));
  }

  close() {
    this.listening.abort();
    this.unsaved.clear();
    this.store();
    this.form.remove();
  }
}
