// The arithmetic of a student's own chart. It touches no page, and rounds as `common/numbers.py` does.

import "../../vendor/d3-array/d3-array.min.js";

const { d3 } = globalThis;
export const MOST_SHUFFLES = 1000;
export const ENOUGH_SHUFFLES = 100;
const RARE = 0.05;
// With fewer, no deal at all is as rare as that.
const FEWEST_TO_SHUFFLE = 6;
const ROUNDING = 1e-9;

export function rounded(value, places) {
  const size = Math.round(Number(`${Math.abs(value).toFixed(9)}e${places}`)) / 10 ** places;
  return size && Math.sign(value) * size;
}

// Only a certainty is 0 or 100 in 100.
export function roundedMean(value, measure) {
  const plain = rounded(value, measure.places);
  return measure.wholes && value > 0 && value < 100 ? Math.min(Math.max(plain, 1), 99) : plain;
}

// A dot for each turtle that has this figure, and a group. `turtle` is its row in the table.
export function dotsOf(table, measure, grouping) {
  return table.names
    .map((_name, turtle) => {
      const [part, weight] = [measure ? measure.parts[turtle] : 0, measure?.wholes?.[turtle] ?? 1];
      const value = part === null ? null : measure?.wholes ? (100 * part) / weight : part;
      return { turtle, value, weight, group: grouping ? grouping.of[turtle] : 0 };
    })
    .filter(({ value, group }) => value !== null && group !== null);
}

// A rate's dots weigh as much as their calls. Where every weight is 1, these are the usual mean, SD and SE.
export function summary(dots) {
  const [n, weight] = [dots.length, d3.sum(dots, (dot) => dot.weight)];
  const total = d3.sum(dots, (dot) => dot.weight * dot.value);
  const [lowest, highest] = d3.extent(dots, (dot) => dot.value);
  const found = { n, total, lowest, highest, mean: total / weight };
  if (n < 2) return found;
  const squares = (weigh) => (d3.sum(dots, (dot) => weigh(dot.weight / weight) * (dot.value - found.mean) ** 2) * n) / (n - 1);
  return { ...found, sd: Math.sqrt(squares((share) => share)), se: Math.sqrt(squares((share) => share ** 2)) };
}

// By group, in their order, without the empty ones.
export function summaries(dots) {
  return new Map(d3.sort(d3.rollup(dots, summary, (dot) => dot.group), ([group]) => group));
}

// The groups that a chart sets against each other. Over time: the populations as they ended, or one's start and end.
export function comparedIn(grouping, groups) {
  if (!grouping.over_time) return groups;
  if (grouping.series.length < 2) return [...new Set([groups[0], groups.at(-1)])];
  return groups.filter((group) => grouping.groups[group].column === grouping.groups[groups.at(-1)].column);
}

// Between the highest mean and the lowest.
function gapOf(dots, groups, count) {
  const [totals, weights] = [Array(count).fill(0), Array(count).fill(0)];
  dots.forEach(({ value, weight }, place) => {
    totals[groups[place]] += value * weight;
    weights[groups[place]] += weight;
  });
  const means = totals.map((total, group) => total / weights[group]).filter(Number.isFinite);
  return means.length > 1 ? d3.max(means) - d3.min(means) : null;
}

// Park and Miller's generator.
function seeded(words) {
  let state = [...words].reduce((sum, letter) => (sum * 31 + letter.codePointAt(0)) % 2147483646, 7) + 1;
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}

// Deals the groups again as they were first dealt: `grouping.deal` says which turtles move together, and among which.
// The deals follow from the seed, so a teacher sees the student's own, and trying again can't fish for a better count.
export class Shuffles {
  gaps = [];

  constructor(dots, grouping, seed) {
    const { blocks, units, swapped } = grouping.deal;
    this.dots = dots;
    this.count = grouping.groups.length;
    this.shuffle = d3.shuffler(seeded(seed));
    Object.assign(this, { seed, units, swapped });
    const firstDealt = ([{ turtle, group }]) => (swapped[turtle] ? 1 - group : group);
    const found = d3.rollup(dots, firstDealt, ({ turtle }) => blocks[turtle], ({ turtle }) => units[turtle]);
    this.blocks = [...found.values()].map((block) => ({ units: [...block.keys()], groups: [...block.values()] }));
    this.real = gapOf(this.dots, this.dots.map(({ group }) => group), this.count);
  }

  get areTooFew() {
    return this.real === null || d3.sum(this.blocks, ({ units }) => units.length) < FEWEST_TO_SHUFFLE;
  }

  upTo(count) {
    const { units, swapped } = this;
    const dealt = new Uint8Array(units.length);
    while (this.gaps.length < Math.min(count, MOST_SHUFFLES)) {
      for (const block of this.blocks) this.shuffle(block.groups).forEach((group, place) => (dealt[block.units[place]] = group));
      this.latest = this.dots.map(({ turtle }) => (swapped[turtle] ? 1 - dealt[units[turtle]] : dealt[units[turtle]]));
      // With a group left empty there is no gap, which must not make the real one look rare.
      this.gaps.push(gapOf(this.dots, this.latest, this.count) ?? this.real);
    }
    return this;
  }

  isAsLarge(gap) {
    return gap >= this.real - ROUNDING;
  }

  get asLarge() {
    return this.gaps.filter((gap) => this.isAsLarge(gap)).length;
  }

  // "close" is within what another set of as many shuffles could change.
  get verdict() {
    const [count, share] = [this.gaps.length, this.asLarge / this.gaps.length];
    if (count < ENOUGH_SHUFFLES) return "more";
    if (Math.abs(share - RARE) < 2 * Math.sqrt((RARE * (1 - RARE)) / count)) return "close";
    return share < RARE ? "rare" : "common";
  }
}
