// <chart-maker>: the choices beside a figure. What is chosen goes into a part of the answer around it, if it has one.

import { tableOf } from "./figure.js";
import { MOST_SHUFFLES } from "./figures.js";
import { element, SAME } from "./telling.js";

// Switching to other classes replaces the element, so its work is kept with what stays.
const works = new WeakMap();
const parsed = (text) => (text ? JSON.parse(text) : null);

class ChartMaker extends HTMLElement {
  inner = (name) => this.querySelector(`[data-${name}]`);

  connectedCallback() {
    const around = this.closest("form") ?? this.closest("class-evidence") ?? this;
    this.field = around.querySelector("[data-drawn-part]");
    this.attaches = this.inner("attach");
    const isSwitch = works.has(around);
    if (!isSwitch) works.set(around, { choice: parsed(this.field?.value || this.dataset.begun) ?? {}, said: new Map(), stored: this.field?.value });
    this.work = works.get(around);
    this.listening = new AbortController();
    const listen = (target, type, handle) => target.addEventListener(type, handle, { signal: this.listening.signal });
    // These are no parts of the answer, and each would send it at once.
    listen(this, "change", (event) => (event.stopPropagation(), this.choose()));
    listen(this, "click", ({ target }) => this.press(target.closest("button")?.dataset ?? {}));
    listen(around, "answers-stored", () => this.catchUp());
    // A chart whose means have been seen keeps its data, until its maker asks for other data.
    if (isSwitch && this.choice.measure) this.change(this.onTodaysData);
    else this.draw(this.choice.revealed ? {} : this.onTodaysData);
  }

  disconnectedCallback() {
    this.listening.abort();
  }

  get choice() {
    return this.work.choice;
  }

  get onTodaysData() {
    const { version, mine } = this.dataset;
    return version === this.choice.data ? {} : { data: version, mine: mine.split(" ").filter(Boolean).map(Number), shuffles: 0 };
  }

  // Another tab or device has saved.
  catchUp() {
    const { value } = this.field;
    if (value && value !== this.work.stored) this.work.choice = parsed(value);
    if (value !== this.work.stored) this.draw();
    this.work.stored = value;
    this.offer();
  }

  // What they expected of a chart stays said, so nobody expects what they have already seen.
  choose() {
    const { measure, by, expected, expected_words, revealed, shuffles } = this.choice;
    this.work.said.set(`${measure} ${by}`, { expected, expected_words, revealed, shuffles });
    const next = { measure: this.inner("measure").value, by: this.inner("by").value };
    this.change({ expected: "", expected_words: "", revealed: false, shuffles: 0, ...next, ...this.work.said.get(`${next.measure} ${next.by}`) });
  }

  press(button) {
    if (button.expect) this.change({ expected: button.expect, expected_words: button.words });
    if ("reveal" in button) this.change({ revealed: true }).then(() => this.inner("outcome").focus());
    if (button.shuffle) this.change({ shuffles: Math.min((this.choice.shuffles ?? 0) + Number(button.shuffle), MOST_SHUFFLES) }, button.shuffle === "1");
    if ("unshuffle" in button) this.draw().then(() => this.inner("shuffle").focus());
    if ("renew" in button) this.change(this.onTodaysData).then(() => this.inner("measure").focus());
    if ("attach" in button) this.store(this.isAttached ? "" : this.written);
  }

  change(changes, isShuffled) {
    const drawn = this.draw(changes, isShuffled);
    if (!this.attaches) this.store(this.written);
    return drawn;
  }

  get written() {
    return this.choice.measure ? JSON.stringify(this.choice) : "";
  }

  get isAttached() {
    return Boolean(this.written) && this.field.value === this.written;
  }

  store(text) {
    if (!this.field || this.field.readOnly || this.field.value === text) return;
    this.field.value = this.work.stored = text;
    this.field.dispatchEvent(new Event("input", { bubbles: true }));
    this.offer();
  }

  async draw(changes = {}, isShuffled = false) {
    const choice = (this.work.choice = { ...this.choice, ...changes });
    const data = await tableOf(this.dataset.tables, choice.data);
    if (choice !== this.choice || !this.isConnected) return;
    this.chart = this.querySelector("turtle-figure").show(data, choice, "mine", isShuffled);
    this.inner("older-data").hidden = choice.data === this.dataset.version;
    this.inner("unshuffle").hidden = !isShuffled;
    if (!this.chart) return;
    this.list(this.inner("measure"), data.measures, choice.measure);
    this.list(this.inner("by"), data.groupings, choice.by);
    this.ask();
    this.offer();
  }

  list(select, all, chosen) {
    const offered = select.dataset.offers.split(" ").filter(Boolean);
    const own = offered.length ? [...new Set([...offered, chosen])].flatMap((wanted) => all.filter(({ name }) => name === wanted)) : all;
    const names = ["", ...own.map(({ name }) => name)];
    if (String(names) !== String([...select.options].map(({ value }) => value))) {
      select.replaceChildren(select.options[0], ...own.map(({ name, label }) => new Option(label, name)));
    }
    select.value = names.includes(chosen) ? chosen : "";
  }

  ask() {
    const { chart, choice } = this;
    const canCompare = chart.compared.length > 1;
    const options = canCompare ? [...chart.compared.map((group) => chart.groups[group]), { key: SAME, label: chart.words.same }] : [];
    const box = this.inner("expectations");
    if (String(options.map(({ key }) => key)) !== String([...box.children].map(({ dataset }) => dataset.expect))) {
      box.replaceChildren(...options.map(({ key, label }) => {
        const button = Object.assign(element("button", "quiet small", label), { type: "button" });
        Object.assign(button.dataset, { expect: key, words: label });
        return button;
      }));
    }
    for (const button of box.children) button.setAttribute("aria-pressed", button.dataset.expect === choice.expected);
    this.inner("expecting").hidden = !(chart.measure && chart.grouping) || chart.isRevealed;
    this.inner("question").hidden = !canCompare;
    this.inner("lone").hidden = canCompare;
    this.inner("reveal").disabled = canCompare && !options.some(({ key }) => key === choice.expected);
    this.inner("outcome").textContent = chart.outcome;
    this.inner("afterwards")?.toggleAttribute("hidden", !chart.isRevealed);
    this.inner("shuffling").hidden = !chart.shuffles;
    if (!chart.shuffles) return;
    this.inner("counted").textContent = chart.luck;
    for (const button of this.querySelectorAll("[data-shuffle]")) {
      button.setAttribute("aria-disabled", chart.shuffles.areTooFew || chart.shuffles.gaps.length >= MOST_SHUFFLES);
    }
  }

  offer() {
    this.inner("choices").disabled = !this.chart || Boolean(this.field?.readOnly);
    if (!this.attaches) return;
    const { attach, instead, detach } = this.attaches.dataset;
    this.attaches.textContent = this.isAttached ? detach : this.field.value ? instead : attach;
    this.attaches.classList.toggle("quiet", this.isAttached);
    this.attaches.disabled = !this.written;
    const named = this.field.form.querySelector("[data-own-attached]");
    if (!this.field.value) named.textContent = named.dataset.ownAttached;
    else if (this.isAttached && this.chart) named.textContent = this.chart.title;
  }
}

customElements.define("chart-maker", ChartMaker);
