// Draws the dots, and the shuffles' gaps, in pixels of the room that they have.

import { decimal, element } from "./telling.js";

const { d3 } = globalThis;
// More than this would stutter on an old laptop.
const MOST_THAT_GLIDE = 200;
const MOST_LEVELS = 20;

function shape(name, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
  made.append(...children);
  return made;
}

function room(box) {
  return { width: box.clientWidth, height: box.clientHeight, em: parseFloat(getComputedStyle(box).fontSize) };
}

// The upright axis. Dots whose values lie within one `step` of it share a heap.
function axisOf(chart, top, bottom) {
  const { measure, dots } = chart;
  if (!measure) return { ticks: [], y: () => (top + bottom) / 2, level: () => 0, reach: bottom - top };
  const values = d3.sort(new Set(dots.map((dot) => dot.value)));
  const [least, most] = d3.extent([...measure.span, ...values]);
  const [low, high] = measure.levels ? [0, 1] : d3.nice(least, most, Math.min(most - least, 8));
  const closest = d3.min(d3.pairs([low, ...values, high], (one, next) => next - one).filter(Boolean));
  const isCrowded = closest < (high - low) / MOST_LEVELS;
  const step = isCrowded ? d3.tickStep(low, high, MOST_LEVELS * 0.75) : Math.min(closest, (high - low) / 3);
  const spreads = chart.isRevealed && chart.data.older ? [...chart.summaries.values()] : [];
  const [floor, ceiling] = d3.extent([low - step / 2, high + step / 2, ...spreads.flatMap(({ mean, se = 0 }) => [mean - 2 * se, mean + 2 * se])]);
  const y = (value) => bottom - ((value - floor) / (ceiling - floor)) * (bottom - top);
  const ticks = d3.ticks(low, high, Math.min(high - low, 8)).filter(Number.isInteger);
  return { ticks, y, level: (value) => (isCrowded ? Math.round(value / step) * step : value), reach: y(low) - y(low + step) };
}

// The largest dots with which every heap fits its cell.
function pitchFor(most, width, height, largest) {
  let pitch = largest;
  while (pitch > 1.5 && Math.floor(width / pitch) * Math.floor(height / pitch) < most) pitch *= 0.95;
  return pitch;
}

export class Plot {
  marks = new Map();
  placed = [];

  constructor(box) {
    this.box = box;
    [this.grid, this.dots, this.over] = [0, 1, 2].map(() => shape("g", {}));
    this.picked = shape("g", {});
    box.append(shape("svg", { "aria-hidden": true }, this.grid, this.dots, this.over, this.picked));
  }

  // `groupOf` says where a dot stands, which a shuffle changes. It keeps the look of its real group.
  draw(chart, feet, groupOf, summaries) {
    const { width, height, em } = room(this.box);
    const { groups, measure, grouping } = chart;
    const left = em * (measure?.levels ? 5.8 : measure ? 2.2 : 0);
    const axis = axisOf(chart, em * 0.4, height - em * 0.4);
    const columns = d3.sort(new Set(chart.dots.map((dot) => groups[dot.group].column)));
    const abreast = grouping?.series.length || 1;
    const wide = (width - left) / columns.length;
    const lane = (wide * 0.88) / abreast;
    const x = (group) => left + wide * (columns.indexOf(groups[group].column) + 0.06) + lane * (groups[group].series + 0.5);

    const heaps = d3.flatGroup(chart.dots, groupOf, (dot) => axis.level(dot.value));
    const most = d3.max(heaps, ([, , heap]) => heap.length);
    // In one row, every dot stands at its own figure.
    const inOneRow = lane / most > em ? Math.min(lane / (most + 0.01), 1.5 * em) : 1.3 * em;
    const pitch = pitchFor(most, lane, axis.reach, measure ? inOneRow : 2.2 * em);
    this.radius = pitch * 0.42;
    this.placed = heaps.flatMap(([group, level, heap]) => {
      const rows = Math.max(Math.ceil(heap.length / Math.max(Math.floor(lane / pitch), 1)), measure ? 1 : Math.floor(Math.min(Math.sqrt(heap.length / 2), axis.reach / pitch)));
      const across = Math.ceil(heap.length / rows);
      return heap.map((dot, place) => {
        const row = Math.floor(place / across);
        const inRow = Math.min(across, heap.length - row * across);
        return { dot, x: x(group) + ((place % across) - (inRow - 1) / 2) * pitch, y: axis.y(level) - (row - (Math.ceil(heap.length / across) - 1) / 2) * pitch };
      });
    });

    this.grid.replaceChildren(
      ...axis.ticks.flatMap((tick) => [
        shape("path", { class: "rule", d: `M${left} ${axis.y(tick)}H${width}` }),
        shape("text", { x: left - em * 0.4, y: axis.y(tick) }, measure.levels?.[tick] ?? decimal(tick, 0)),
      ]),
      ...columns.slice(1).map((_column, place) => shape("path", { class: "rule", d: `M${left + wide * (place + 1)} 0V${height}` })),
    );
    this.moveDots(chart);
    const rings = this.placed.filter(({ dot }) => dot.isMine).map((at) => this.ring(at, "mine", 3));
    this.over.replaceChildren(...(chart.isRevealed ? means(chart, summaries, x, axis.y, Math.min(lane / 2, em * 5)) : []), ...rings);
    feet.style.paddingLeft = `${left}px`;
    feet.replaceChildren(...columns.map((column) => foot(chart, column, summaries)));
  }

  moveDots({ groups, grouping }) {
    const [before, size] = [this.marks, 2 * this.radius];
    this.marks = new Map();
    this.box.classList.toggle("glides", this.placed.length <= MOST_THAT_GLIDE);
    for (const { dot, x, y } of this.placed) {
      const mark = before.get(dot.turtle) ?? this.dots.appendChild(shape("rect", {}));
      const look = grouping?.over_time ? groups[dot.group].series : dot.group % 3;
      const attributes = { class: `dot look-${look}`, x: -this.radius, y: -this.radius, width: size, height: size, rx: look === 1 ? 0 : size };
      for (const [key, value] of Object.entries(attributes)) mark.setAttribute(key, value);
      mark.style.transform = `translate(${x}px, ${y}px)`;
      this.marks.set(dot.turtle, mark);
    }
    for (const [turtle, mark] of before) if (!this.marks.has(turtle)) mark.remove();
  }

  ring({ x, y }, name, gap) {
    return shape("circle", { class: name, cx: x, cy: y, r: Math.max(this.radius * 1.2, 3) + gap });
  }

  pick(turtle) {
    this.picked.replaceChildren(...this.placed.filter(({ dot }) => dot.turtle === turtle).map((at) => this.ring(at, "picked", 7)));
  }

  // A finger is wider than a dot.
  nearest({ clientX, clientY }) {
    const { left, top } = this.box.getBoundingClientRect();
    return d3.least(this.placed, ({ x, y }) => Math.hypot(clientX - left - x, clientY - top - y))?.dot;
  }
}

function means({ groups, grouping, data }, summaries, x, y, reach) {
  const drawn = [...summaries].flatMap(([group, { mean, se }]) => {
    const bar = `M${x(group) - reach} ${y(mean)}h${2 * reach}`;
    const cap = (end) => `M${x(group) - 6} ${y(end)}h12`;
    const whisker = data.older && se ? `M${x(group)} ${y(mean - 2 * se)}V${y(mean + 2 * se)}${cap(mean - 2 * se)}${cap(mean + 2 * se)}` : "";
    return [shape("path", { class: "halo", d: bar }), shape("path", { class: "mean", d: bar }), shape("path", { class: "whisker", d: whisker })];
  });
  const lines = grouping.over_time ? d3.groups(summaries, ([group]) => groups[group].series) : [];
  const points = (own) => own.map(([group, { mean }]) => `${x(group)},${y(mean)}`).join(" ");
  return [...lines.map(([series, own]) => shape("polyline", { class: `trend look-${series}`, points: points(own) })), ...drawn];
}

export const swatch = (name) => element("i", `swatch ${name}`);

function foot(chart, column, summaries) {
  const own = [...summaries].filter(([group]) => chart.groups[group].column === column);
  const name = element("span", "", chart.grouping?.columns[column] ?? chart.words.all);
  if (!chart.isRevealed) return element("div", "", name);
  const tell = ([group, found]) =>
    chart.grouping.over_time ? [swatch(`look-${chart.groups[group].series}`), chart.mean(found)] : [chart.measure.levels ? chart.mean(found) : chart.say("its_mean", { mean: chart.mean(found) })];
  return element("div", "", name, ...own.map((one) => element("b", "", ...tell(one))));
}

// Piles of the gaps that luck gave. The real gap lies between two, so that none is on its wrong side.
export function drawShuffles(box, chart) {
  const [{ width, height, em }, { shuffles }] = [room(box), chart];
  const reach = Math.max(shuffles.real, ...shuffles.gaps) || 1;
  const steps = Math.round((14 * shuffles.real) / reach);
  const step = steps ? shuffles.real / steps : reach / 14;
  const piles = d3.flatRollup(shuffles.gaps, (own) => own.length, (gap) => Math.floor(gap / step + 1e-6), (gap) => shuffles.isAsLarge(gap));
  const [floor, tallest] = [height - 1.4 * em, Math.max(8, ...piles.map(([, , count]) => count))];
  const x = (gap) => em + (gap / (reach + step)) * (width - 2 * em);
  const bars = d3.sort(piles, ([, , count]) => -count).map(([pile, isLarge, count]) => {
    const tall = Math.max((count / tallest) * (floor - 1.4 * em), 2);
    return shape("rect", { class: isLarge ? "as-large" : "smaller", x: x(pile * step) + 1, y: floor - tall, width: Math.max(x(step) - x(0) - 2, 1), height: tall });
  });
  const places = Math.min(Math.max(-Math.floor(Math.log10(d3.tickStep(0, reach, 4))), 0), 3);
  const ticks = d3.ticks(0, reach, 4).map((tick) => shape("text", { class: "below", x: x(tick), y: height - 0.6 * em }, decimal(tick, places)));
  const isLeft = shuffles.real < reach / 2;
  const label = shape("text", { class: isLeft ? "after" : "", x: x(shuffles.real) + (isLeft ? 5 : -5), y: 0.7 * em }, chart.words.the_real_gap);
  const lines = [shape("path", { class: "rule", d: `M0 ${floor}H${width}` }), shape("path", { class: "mean", d: `M${x(shuffles.real)} 0V${floor}` })];
  box.replaceChildren(shape("svg", { "aria-hidden": true }, ...bars, ...lines, ...ticks, label));
}
