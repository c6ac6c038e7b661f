// A home range in the making: 80 letters or dots, in reading order. The server is the judge of it.

import { SQUARES, neighbours } from "./squares.js";

export const EMPTY = ".".repeat(SQUARES.length);
const OF_EACH = 5;

export const letterAt = (draft, square) => draft[SQUARES.indexOf(square)];
export const left = (draft, letter) => OF_EACH - (draft.split(letter).length - 1);
const tiles = (draft) => SQUARES.filter((square) => letterAt(draft, square) !== ".");

export function withLetter(draft, square, letter) {
  const place = SQUARES.indexOf(square);
  return draft.slice(0, place) + letter + draft.slice(place + 1);
}

export function swapped(draft, one, other) {
  return withLetter(withLetter(draft, one, letterAt(draft, other)), other, letterAt(draft, one));
}

export function islands(draft) {
  const unseen = new Set(tiles(draft));
  const found = [];
  for (const first of unseen) {
    const island = [first];
    unseen.delete(first);
    for (const square of island) island.push(...neighbours(square).filter((next) => unseen.delete(next)));
    found.push(island);
  }
  return found;
}

export const lonely = (draft) => islands(draft).filter((island) => island.length === 1).flat();
