// A team's draft: by tile the habitat that is planted there, and by pair of tiles a culvert.
// It remembers what the server last had, so that only this page's own changes are laid over a partner's.
// Changes that are not saved yet stay in the browser, and outlast its restart. They hold squares, and no words.

import { kept } from "../../common/site.js";

export const CULVERT = "culvert";

export const siteOf = (ends) => ends.join("-");

export function fromProjects({ culverts, plantings }) {
  return { ...plantings, ...Object.fromEntries(culverts.map((ends) => [siteOf(ends), CULVERT])) };
}

export function asProjects(draft) {
  const all = Object.entries(draft);
  return JSON.stringify({
    culverts: all.filter(([, what]) => what === CULVERT).map(([site]) => site.split("-")),
    plantings: Object.fromEntries(all.filter(([, what]) => what !== CULVERT)),
  });
}

function changed(from, to) {
  return Object.keys({ ...from, ...to }).filter((place) => from[place] !== to[place]);
}

export const areSame = (one, other) => !changed(one, other).length;

// `onto`, with the changes that lead from one draft to the other.
function laidOver(onto, from, to) {
  const both = { ...onto };
  for (const place of changed(from, to)) {
    if (to[place]) both[place] = to[place];
    else delete both[place];
  }
  return both;
}

export class Draft {
  // Each change that can be undone, as the drafts before and after it.
  done = [];

  constructor(key, stored) {
    this.key = `rescue-draft:${key}`;
    this.stored = fromProjects(stored);
    const unsaved = kept("localStorage", this.key);
    this.keep(unsaved ? laidOver(this.stored, unsaved.stored, unsaved.now) : this.stored);
  }

  get spent() {
    return Object.keys(this.now).length;
  }

  get isSaved() {
    return areSame(this.now, this.stored);
  }

  keep(now) {
    this.now = now;
    kept("localStorage", this.key, this.isSaved ? null : { stored: this.stored, now });
  }

  become(next) {
    if (!areSame(this.now, next)) this.done.push([this.now, next]);
    this.keep(next);
  }

  put(place, what) {
    this.become(laidOver(this.now, { [place]: this.now[place] }, { [place]: what }));
  }

  undo() {
    const [before, after] = this.done.pop();
    this.keep(laidOver(this.now, after, before));
  }

  // The server's draft, in answer to `sent`. What has been changed here since then stays.
  hear(stored, sent) {
    this.stored = fromProjects(stored);
    this.keep(laidOver(this.stored, sent, this.now));
  }
}
