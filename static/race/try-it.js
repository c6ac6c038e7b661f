// <population-trials>: the controls of a trial, and the results that the server draws. The server also judges what is
// typed. In "try" mode the trials go into a part of the answer around it, and in "attach" mode one of them does.

import { ask } from "../common/site.js";

const PATIENCE = 8000;
// By the step that makes them. A later step, or the projector after a push, goes on with these.
const latest = new Map();
const listed = (text) => JSON.parse(text || "[]");
const written = (trials) => (trials.length ? JSON.stringify(trials) : "");
const has = (trials, { survival }) => trials.some((one) => String(one.survival) === String(survival));

class PopulationTrials extends HTMLElement {
  inner = (name) => this.querySelector(`[data-${name}]`);
  turn = 0;

  connectedCallback() {
    const form = this.closest("form");
    this.field = form?.querySelector("[data-drawn-part]");
    this.attaches = this.dataset.mode === "attach";
    this.saved = this.field?.defaultValue;
    this.listening = new AbortController();
    const listen = (target, type, handle) => target?.addEventListener(type, handle, { signal: this.listening.signal });
    listen(this, "input", () => this.changed());
    listen(this, "click", ({ target }) => this.press(target.closest("button")));
    listen(this, "keydown", (event) => event.key === "Enter" && event.target.matches("input") && (event.preventDefault(), this.run()));
    listen(form, "answers-stored", ({ detail }) => this.catchUp(detail.values.trials));
    listen(document, "trials-changed", ({ target }) => target !== this && this.attaches && this.follow(latest.get(this.dataset.of)));
    // The answer's own script may yet bring back trials that were never saved.
    if (this.field && !this.attaches) queueMicrotask(() => this.follow(this.field.value || undefined));
    else queueMicrotask(() => this.follow(this.joined(listed(this.trials), listed(latest.get(this.dataset.of)))));
  }

  disconnectedCallback() {
    this.listening.abort();
  }

  get trials() {
    return this.inner("trials").dataset.trials;
  }

  get controls() {
    return [...this.querySelectorAll("[data-stage]")];
  }

  joined(own, more) {
    return written([...own, ...more.filter((one) => !has(own, one))].slice(0, Number(this.dataset.most)));
  }

  follow(trials) {
    if (trials !== undefined && written(listed(trials)) !== written(listed(this.trials))) this.show({ trials });
    this.offer();
  }

  // Another tab or a partner has saved. Their new trials join those of this page, so that neither loses any.
  catchUp(saved = "") {
    const [before, own] = [listed(this.saved), listed(this.field.value)];
    this.saved = saved;
    if (this.attaches) return this.offer();
    const theirs = listed(saved).filter((one) => !has(before, one) && !has(own, one));
    if (theirs.length) this.store(this.joined(own, theirs));
    if (saved || before.length) this.follow(this.field.value);
    this.offer();
  }

  // A guess is for one trial, so a change takes it back.
  changed() {
    for (const control of this.controls) {
      const around = control.parentElement;
      around.querySelector("[data-figure]")?.replaceChildren(control.value);
      around.querySelector("[data-was]")?.toggleAttribute("hidden", control.value === control.defaultValue);
    }
    this.guess();
  }

  guess(chosen) {
    for (const button of this.querySelectorAll("[data-guess]")) button.setAttribute("aria-pressed", button === chosen);
    this.refuse("");
  }

  async press(button) {
    const asked = button?.dataset ?? {};
    if (asked.guess) this.guess(button);
    if ("run" in asked) this.run();
    if ("reset" in asked) {
      for (const control of this.controls) control.value = control.defaultValue;
      this.changed();
    }
    if (asked.show && (await this.show({ shown: asked.show }))) this.inner("found").focus();
    if ("remove" in asked) {
      const shown = Number(this.inner("trials").dataset.shown);
      this.keep({ trials: written(listed(this.trials).filter((_trial, place) => place !== shown)) });
    }
    if (asked.attach) {
      const isAttached = this.field.value === asked.attach;
      this.store(isAttached ? "" : asked.attach);
      const named = this.field.form.querySelector("[data-own-attached]");
      named.textContent = isAttached ? named.dataset.ownAttached : asked.title;
      this.offer();
    }
  }

  run() {
    const typed = this.controls.map(({ dataset, value }) => [`survival-${dataset.stage}`, value]);
    this.keep({ ...Object.fromEntries(typed), guess: this.querySelector("[data-guess][aria-pressed=true]")?.dataset.guess ?? "" });
  }

  async keep(asked) {
    if (this.isKeeping) return;
    this.isKeeping = true;
    const hasArrived = await this.show(asked);
    this.isKeeping = false;
    if (!hasArrived) return;
    this.store(this.trials);
    latest.set(this.dataset.of, this.trials);
    this.dispatchEvent(new Event("trials-changed", { bubbles: true }));
    this.inner("found").focus();
  }

  async show(asked) {
    // A trial that is on its way must not be overtaken by a look at an earlier one.
    if (this.isKeeping && "shown" in asked) return false;
    const turn = ++this.turn;
    const { url, mode, offline, older } = this.dataset;
    const query = new URLSearchParams({ trials: this.trials, mode, ...(older === undefined ? {} : { older }), ...asked });
    this.setAttribute("aria-busy", true);
    const { status, text, refusal } = await ask(`${url}?${query}`, { within: PATIENCE });
    if (turn !== this.turn) return false;
    this.removeAttribute("aria-busy");
    // A school's filter may answer 200 too.
    const hasArrived = status === 200 && text.includes("data-trials=");
    this.refuse(hasArrived ? "" : refusal || offline);
    if (hasArrived) this.inner("results").innerHTML = text;
    this.offer();
    return hasArrived;
  }

  refuse(text) {
    Object.assign(this.inner("refusal"), { textContent: text, hidden: !text });
  }

  store(text) {
    if (!this.field || this.field.readOnly || this.field.value === text) return;
    this.field.value = text;
    for (const type of ["input", "change"]) this.field.dispatchEvent(new Event(type, { bubbles: true }));
  }

  offer() {
    const attach = this.inner("attach");
    for (const one of [this.inner("controls"), this.inner("remove"), attach]) if (one) one.disabled = Boolean(this.field?.readOnly);
    if (!attach) return;
    const isAttached = this.field.value === attach.dataset.attach;
    attach.textContent = isAttached ? attach.dataset.on : attach.dataset.off;
    attach.classList.toggle("quiet", isAttached);
  }
}

customElements.define("population-trials", PopulationTrials);
