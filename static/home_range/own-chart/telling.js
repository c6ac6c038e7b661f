// A chart in words and tables. The words come with the table of turtles, in the reader's language.

import { comparedIn, dotsOf, rounded, roundedMean, Shuffles, summaries } from "./figures.js";

const { d3 } = globalThis;
export const SAME = "same";
const formats = [0, 1, 2, 3].map(
  (places) => new Intl.NumberFormat(document.documentElement.lang, { minimumFractionDigits: places, useGrouping: false }),
);

export const decimal = (value, places) => (value === undefined ? "–" : formats[places].format(rounded(value, places)));

export function element(name, className, ...children) {
  const made = Object.assign(document.createElement(name), { className });
  made.append(...children);
  return made;
}

function table(caption, columns, rows) {
  const heading = (text, scope) => Object.assign(element("th", "", text), { scope });
  const line = ([first, ...rest]) => element("tr", "", heading(first, "row"), ...rest.map((cell) => element("td", "", cell)));
  const head = element("thead", "", element("tr", "", ...columns.map((column) => heading(column, "col"))));
  const box = element("div", "scrolls", element("table", "", head, element("tbody", "", ...rows.map(line))));
  for (const [name, value] of [["tabindex", 0], ["role", "group"], ["aria-label", caption]]) box.setAttribute(name, value);
  return box;
}

// One choice of a measure and a grouping, worked out.
export class Chart {
  // `whose` is the word for the turtles of whoever made it. Without one they are not marked.
  // `before` is the chart that it follows, whose shuffles it goes on from: thousands of turtles take seconds.
  constructor(data, choice, whose, before) {
    Object.assign(this, { data, choice, words: data.words, whose: data.words[whose] });
    this.measure = data.measures.find(({ name }) => name === choice.measure);
    this.grouping = data.groupings.find(({ name }) => name === choice.by);
    this.groups = this.grouping?.groups ?? [{ label: data.words.all, column: 0, series: 0 }];
    this.dots = d3.sort(dotsOf(data, this.measure, this.grouping), (dot) => dot.group, (dot) => dot.value);
    for (const dot of this.dots) dot.isMine = Boolean(whose && choice.mine?.includes(data.seats[dot.turtle]));
    this.summaries = summaries(this.dots);
    this.compared = this.measure && this.grouping && this.dots.length ? comparedIn(this.grouping, [...this.summaries.keys()]) : [];
    this.isRevealed = Boolean(this.measure && this.grouping && choice.revealed);
    if (this.isRevealed && data.older && this.grouping.deal) {
      const dealt = this.dots.filter(({ group }) => this.compared.includes(group));
      const seed = `${choice.data} ${choice.measure} ${choice.by}`;
      const goesOn = before?.shuffles?.seed === seed && before.shuffles.gaps.length <= choice.shuffles;
      this.shuffles = goesOn ? before.shuffles : new Shuffles(dealt, this.grouping, seed);
      if (!this.shuffles.areTooFew) this.shuffles.upTo(choice.shuffles ?? 0);
    }
  }

  say(name, values = {}) {
    return this.words[name].replace(/\{(\w+)\}/g, (_all, key) => values[key]);
  }

  get title() {
    if (!this.measure) return this.words.start;
    return this.grouping ? this.say("title", { measure: this.measure.label, by: this.grouping.label }) : this.measure.label;
  }

  figure(value) {
    return this.measure.levels?.[value] ?? decimal(value, this.measure.own_places);
  }

  mean({ mean, total, n }) {
    const plain = decimal(roundedMean(mean, this.measure), this.measure.places);
    if (!this.measure.levels) return plain;
    return this.say("share", { part: total, whole: n }) + (this.data.older ? ` (${plain})` : "");
  }

  // A spread or a gap. Rates are whole numbers in 100, which would hide a small one.
  spread(value) {
    return decimal(value, Math.max(this.measure.places, 1));
  }

  get outcome() {
    if (!this.isRevealed || this.compared.length < 2) return "";
    const shown = (group) => roundedMean(this.summaries.get(group).mean, this.measure);
    const top = this.compared.filter((group) => shown(group) === d3.max(this.compared, shown));
    const groups = top.map((group) => this.groups[group].label).join("; ");
    const expected = this.choice.expected === SAME ? this.words.same : this.groups.find(({ key }) => key === this.choice.expected)?.label;
    const found = top.length === this.compared.length ? this.words.equal : this.say("highest", { groups });
    return expected ? `${this.say("expected", { expected })} ${found}` : found;
  }

  get source() {
    const missing = this.data.names.length - this.dots.length;
    const notes = [this.say("source", { source: this.data.label, count: this.dots.length })];
    if (missing) notes.push(this.say("missing", { count: missing }));
    if (this.isRevealed && this.measure.wholes) notes.push(this.words.weighed);
    if (this.isRevealed && this.data.older) notes.push(this.words.whiskers);
    return [...notes, ...this.data.notes].join(" ");
  }

  get sentence() {
    const tell = ([group, found]) => {
      const facts = { group: this.groups[group].label, count: found.n };
      if (!this.measure) return this.say("counted", facts);
      if (this.isRevealed) return this.say("averaged", { ...facts, mean: this.mean(found) });
      return this.say("ranged", { ...facts, lowest: this.figure(found.lowest), highest: this.figure(found.highest) });
    };
    const mine = this.dots.filter((dot) => dot.isMine).map((dot) => `${this.whose}: ${this.brief(dot)}.`);
    return [`${this.title}.`, ...[...this.summaries].map(tell), ...mine].join(" ");
  }

  brief(dot) {
    const facts = [this.grouping && this.groups[dot.group].label, this.measure && this.figure(dot.value)];
    return [this.data.names[dot.turtle], ...facts.filter(Boolean)].join(", ");
  }

  name(dot) {
    return dot.isMine ? `${this.data.names[dot.turtle]} (${this.whose})` : this.data.names[dot.turtle];
  }

  story(dot) {
    const told = this.data.stories[dot.turtle].map((sentence) => this.data.sentences[sentence]);
    const figure = this.measure && !this.measure.levels ? [`${this.measure.label}: ${this.figure(dot.value)}.`] : [];
    return [element("b", "", `${this.name(dot)}.`), ` ${[...figure, ...told].join(" ")}`];
  }

  get groupsTable() {
    const { words, isRevealed, data } = this;
    const columns = [[words.group, (_found, group) => this.groups[group].label], [data.older ? words.n : words.turtles, ({ n }) => n]];
    if (isRevealed) columns.push([words.mean, (found) => this.mean(found)]);
    if (isRevealed && data.older) columns.push([words.sd, ({ sd }) => this.spread(sd)], [words.se, ({ se }) => this.spread(se && 2 * se)]);
    const rows = [...this.summaries].map(([group, found]) => columns.map(([, tell]) => tell(found, group)));
    return table(words.groups, columns.map(([name]) => name), rows);
  }

  get turtlesTable() {
    const rows = this.dots.map((dot) => [this.name(dot), this.groups[dot.group].label, ...(this.measure ? [this.figure(dot.value)] : [])]);
    return table(this.words.turtles, [this.words.turtle, this.words.group, ...(this.measure ? [this.measure.label] : [])], rows);
  }

  get luck() {
    const { shuffles } = this;
    if (shuffles.areTooFew) return this.words.too_few;
    const real = this.say("real", { gap: this.spread(shuffles.real) });
    if (!shuffles.gaps.length) return real;
    return `${real} ${this.say("as_large", { count: shuffles.asLarge, all: shuffles.gaps.length })} ${this.words[shuffles.verdict]}`;
  }
}
