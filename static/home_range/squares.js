// The grid, as scripts need it.

export const COLUMNS = "abcdefghij";
export const ROWS = 8;
export const SQUARES = Array.from({ length: COLUMNS.length * ROWS }, (_, place) => {
  return COLUMNS[place % COLUMNS.length] + (Math.floor(place / COLUMNS.length) + 1);
});
export const ARROWS = { ArrowUp: [0, -1], ArrowRight: [1, 0], ArrowDown: [0, 1], ArrowLeft: [-1, 0] };

// The next square that way, or undefined beyond the grid.
export function towards(square, [across, down]) {
  const next = `${COLUMNS[COLUMNS.indexOf(square[0]) + across]}${Number(square[1]) + down}`;
  return SQUARES.includes(next) ? next : undefined;
}

export function neighbours(square) {
  return Object.values(ARROWS).map((way) => towards(square, way)).filter(Boolean);
}
