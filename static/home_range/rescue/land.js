// The designer's map: a grid of buttons, in which the road is a column as wide as a tile, so that a finger can hit it.

import { CULVERT, siteOf } from "./draft.js";
import { ARROWS, COLUMNS, ROWS } from "../squares.js";

export const ROCK = "#";

export const filled = (words, values) => words.replace(/\{(\w+)\}/g, (_, name) => values[name]);

function element(name, attributes, ...children) {
  const made = document.createElement(name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
  made.append(...children);
  return made;
}

const drawing = (piece, box = "0 0 100 100") => `<svg viewBox="${box}" aria-hidden="true"><use href="#${piece}"/></svg>`;

export class Land {
  constructor(grid, { squares, roadAfter, sites, built }, words, habitats) {
    Object.assign(this, { squares, words, habitats, sites: sites.map(siteOf), built: built.map(siteOf) });
    const [west, east] = COLUMNS.slice(roadAfter - 1);
    const columns = [...COLUMNS.slice(0, roadAfter), "", ...COLUMNS.slice(roadAfter)];
    this.rows = Array.from({ length: ROWS }, (_, row) =>
      columns.map((column) => {
        const place = column ? column + (row + 1) : siteOf([west + (row + 1), east + (row + 1)]);
        return element("button", { type: "button", tabindex: -1, "data-place": place });
      }),
    );
    const label = (text) => element("span", { "aria-hidden": true }, text);
    const cell = (button) => element("div", { role: "gridcell" }, button);
    grid.replaceChildren(
      element("div", { "aria-hidden": true }, ...["", ...columns].map(label)),
      ...this.rows.map((row, number) => element("div", { role: "row" }, label(number + 1), ...row.map(cell))),
    );
    this.rows[0][0].tabIndex = 0;
    grid.addEventListener("focusin", ({ target }) => {
      for (const button of this.rows.flat()) button.tabIndex = button === target ? 0 : -1;
    });
    grid.addEventListener("keydown", (event) => this.walk(event));
  }

  walk(event) {
    const row = this.rows.findIndex((buttons) => buttons.includes(event.target));
    const column = this.rows[row].indexOf(event.target);
    const ends = { Home: [-column, 0], End: [this.rows[row].length - 1 - column, 0] };
    const way = ARROWS[event.key] ?? ends[event.key];
    if (!way || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    this.rows[row + way[1]]?.[column + way[0]]?.focus();
  }

  // `figures` are those of the unrescued land or of a test, with the draft that they are of.
  show(draft, figures) {
    for (const button of this.rows.flat()) {
      const { place } = button.dataset;
      const [look, html, label] = place in this.squares ? this.tile(place, draft, figures) : this.road(place, draft);
      button.className = look;
      button.setAttribute("aria-label", label);
      if (button.drawn !== html) button.innerHTML = button.drawn = html;
    }
  }

  tile(at, draft, { odds, ways, of }) {
    const { words, habitats } = this;
    const [was, planted] = [this.squares[at], draft[at]];
    if (was === ROCK) return ["", drawing("rock"), `${at}, ${words.rock}`];
    const habitat = planted ? filled(words.planted, { habitat: habitats[planted], was: habitats[was] }) : habitats[was];
    const said = [at, habitat];
    let html = drawing(`t${planted ?? was}`);
    if (of[at] === planted) {
      html += `<b class="${ways[at] ?? ""}">${odds[at]}</b>`;
      said.push(filled(words.odds, { odds: odds[at] }), words[ways[at]]);
    }
    return [planted ? "planted" : "", html, said.filter(Boolean).join(", ")];
  }

  road(site, draft) {
    const [west, east] = site.split("-");
    const [isDug, hasRoom] = [draft[site] === CULVERT || this.built.includes(site), this.sites.includes(site)];
    const said = [filled(this.words.road, { west, east }), isDug && this.words.culvert, !hasRoom && this.words.noRoom];
    const look = ["on-road", hasRoom && !isDug && "has-room", draft[site] && "planted"];
    return [look.filter(Boolean).join(" "), isDug ? drawing("pipe", "-36 -36 72 72") : "", said.filter(Boolean).join(", ")];
  }
}
