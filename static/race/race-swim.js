// Lets a pawn swim its throw square by square, and holds each part of the story back until it gets there.
// The page always holds the end state, so nothing waits for this, and it can simply be left out.

import { afterEachPicture, root } from "../room/live.js";

const STROKE = 170;
const LONGEST_SWIM = 3500; // A long ride on the turtles speeds up, so that it ends before the next turn does.
const TUMBLE = 450;
const STORY = 800;
const LEAP = 700;

const calm = matchMedia("(prefers-reduced-motion: reduce)");
const swims = new Map(); // By throw. Null for those that need no swim.
const moving = new WeakSet();
let opened = false;

const at = ({ dataset: { x, y } }) => `translate(${x}px, ${y}px)`;
const square = (number) => document.querySelector(`#ocean [data-square="${number}"]`);
const numbers = (text) => text.split(" ").filter(Boolean).map(Number);

function plan(pawn) {
  const [origin, ...path] = numbers(pawn.dataset.path);
  const stops = numbers(pawn.dataset.stops);
  const stroke = Math.min(STROKE, LONGEST_SWIM / path.length);
  const frames = [0, TUMBLE].map((time) => ({ time, transform: at(square(origin)) }));
  const arrivals = [];
  let time = TUMBLE;
  for (const [step, number] of path.entries()) {
    const last = step === path.length - 1;
    const transform = at(last ? pawn : square(number));
    time += Math.abs(number - (path[step - 1] ?? origin)) > 1 ? LEAP : stroke;
    arrivals.push(time);
    frames.push({ time, transform });
    if (stops.includes(step) && !last) frames.push({ time: (time += STORY), transform });
  }
  const keyframes = frames.map((frame) => ({ offset: frame.time / time, transform: frame.transform, easing: "ease-in-out" }));
  return { keyframes, arrivals, duration: time, began: performance.now() };
}

// A push may replace an element in mid-swim. Its successor takes up from the same moment.
function run(element, swim, keyframes, duration) {
  const elapsed = performance.now() - swim.began;
  if (moving.has(element) || !(elapsed < duration)) return;
  moving.add(element);
  element.animate(keyframes, duration).currentTime = elapsed;
}

function holdBack(element, swim, until) {
  run(element, swim, { opacity: [0, 0] }, until);
}

afterEachPicture(() => {
  for (const pawn of root.querySelectorAll("[data-throw]")) {
    const name = pawn.dataset.throw;
    if (!swims.has(name)) swims.set(name, opened && !calm.matches ? plan(pawn) : null);
    const swim = swims.get(name);
    if (!swim) continue;
    run(pawn, swim, swim.keyframes, swim.duration);
    for (const part of root.querySelectorAll(`[data-told="${name}"] [data-stroke]`)) {
      holdBack(part, swim, swim.arrivals[part.dataset.stroke]);
    }
    for (const part of root.querySelectorAll(`[data-after="${name}"]`)) holdBack(part, swim, swim.duration);
  }
  opened = true;
});
