// <turtle-figure>: one chart to look at. By itself it shows a stored choice, from the data that it was made from.

import { drawShuffles, Plot, swatch } from "./drawing.js";
import { summaries } from "./figures.js";
import { Chart, element } from "./telling.js";
import { ask, sleep } from "../../common/site.js";

const [PATIENCE, RETRY] = [20000, 2000];
const tables = new Map();

async function download(url) {
  for (;;) {
    const { ok, state, refusal, isFinal } = await ask(url, { within: PATIENCE });
    if (ok && state) return state;
    if (isFinal) {
      tables.delete(url);
      return { refusal };
    }
    await sleep(RETRY);
  }
}

// A pile of papers shares one request.
export function tableOf(address, version) {
  const url = `${address}?${new URLSearchParams({ version })}`;
  if (!tables.has(url)) tables.set(url, download(url));
  return tables.get(url);
}

class TurtleFigure extends HTMLElement {
  inner = (name) => this.querySelector(`[data-${name}]`);

  async connectedCallback() {
    this.watching ??= this.setUp();
    this.watching.observe(this.inner("plot"));
    if (!this.dataset.choice) return;
    const choice = JSON.parse(this.dataset.choice);
    this.show(await tableOf(this.dataset.tables, choice.data), choice, this.dataset.whose);
  }

  disconnectedCallback() {
    this.watching.disconnect();
  }

  setUp() {
    const box = this.inner("plot");
    this.plot = new Plot(box);
    box.addEventListener("click", (event) => this.tell(this.plot.nearest(event)));
    box.addEventListener("keydown", (event) => {
      const way = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (way) (event.preventDefault(), event.stopPropagation(), this.step(way));
    });
    for (const button of this.querySelectorAll("[data-way]")) {
      button.addEventListener("click", () => this.step(Number(button.dataset.way), "onlyMine" in button.dataset));
    }
    this.inner("listing").addEventListener("toggle", () => this.fillTables());
    // One that is folded away is drawn when it is opened.
    return new ResizeObserver(() => requestAnimationFrame(() => this.draw()));
  }

  show(data, choice, whose, isShuffled = false) {
    this.inner("title").textContent = data.refusal ?? "";
    this.inner("drawn").hidden = Boolean(data.refusal);
    if (data.refusal) return (this.chart = null);
    if (data !== this.chart?.data) this.picked = null;
    const chart = (this.chart = new Chart(data, choice, whose, this.chart));
    this.isShuffled = isShuffled && Boolean(chart.shuffles?.latest);
    const hasMine = chart.dots.some((dot) => dot.isMine);
    const keys = (chart.grouping?.series ?? []).map((name, series) => [swatch(`look-${series}`), name]);
    if (hasMine) keys.push([swatch("mine"), chart.whose]);
    if (chart.isRevealed) keys.push([swatch("mean"), chart.words.mean]);
    this.inner("title").textContent = this.isShuffled ? chart.say("shuffled", { number: choice.shuffles, gap: chart.spread(chart.shuffles.gaps.at(-1)) }) : chart.title;
    this.classList.toggle("shuffled", this.isShuffled);
    this.inner("key").replaceChildren(...keys.map((key) => element("span", "", ...key)));
    this.inner("plot").setAttribute("aria-label", chart.sentence);
    this.inner("source").textContent = chart.source;
    Object.assign(this.inner("only-mine"), { hidden: !hasMine, textContent: chart.whose ?? "" });
    this.inner("spreads").replaceChildren(...(chart.isRevealed && data.older ? [chart.groupsTable] : []));
    this.inner("luck").hidden = !chart.shuffles?.gaps.length;
    this.inner("decided").textContent = chart.shuffles ? chart.luck : "";
    this.fillTables();
    this.draw();
    this.tell(chart.dots.find((dot) => dot.turtle === this.picked));
    return chart;
  }

  draw() {
    const { chart } = this;
    if (!chart || !this.inner("plot").clientWidth) return;
    const dealt = new Map(this.isShuffled ? chart.shuffles.dots.map((dot, place) => [dot.turtle, chart.shuffles.latest[place]]) : []);
    const groupOf = (dot) => dealt.get(dot.turtle) ?? dot.group;
    const found = this.isShuffled ? summaries(chart.dots.map((dot) => ({ ...dot, group: groupOf(dot) }))) : chart.summaries;
    this.plot.draw(chart, this.inner("feet"), groupOf, found);
    this.plot.pick(this.picked);
    if (chart.shuffles?.gaps.length) drawShuffles(this.inner("piles"), chart);
  }

  fillTables() {
    const { chart } = this;
    const hasGroups = this.inner("spreads").firstChild;
    this.inner("rows").replaceChildren(...(this.inner("listing").open && chart ? [...(hasGroups ? [] : [chart.groupsTable]), chart.turtlesTable] : []));
  }

  step(way, onlyMine = false) {
    const dots = this.chart.dots.filter((dot) => dot.isMine || !onlyMine);
    const place = dots.findIndex((dot) => dot.turtle === this.picked);
    this.tell(dots.at((place < 0 ? Math.min(way, 0) : place + way) % dots.length));
  }

  tell(dot) {
    this.picked = dot?.turtle;
    this.plot.pick(this.picked);
    const [story, told] = [this.inner("story"), element("span", "", ...(dot ? this.chart.story(dot) : [this.chart.words.pick]))];
    // A screen reader reads each change out.
    if (story.textContent !== told.textContent) story.replaceChildren(told);
  }
}

customElements.define("turtle-figure", TurtleFigure);
