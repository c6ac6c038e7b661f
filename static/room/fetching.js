// Fills each element that has `data-fetch` from that address, and tries again until it arrives.

import { afterEachPicture, root } from "./live.js";
import { ask, sleep } from "../common/site.js";

const RETRY = 2000;
const asked = new WeakSet();

// Gives the HTML, or a refusal as a note. Gives nothing once it is no longer wanted.
export async function fetched(url, isWanted) {
  while (isWanted()) {
    const { ok, text, isFinal } = await ask(url);
    if (!isWanted()) return;
    if (ok) return text;
    if (isFinal) return Object.assign(document.createElement("p"), { className: "note", textContent: text }).outerHTML;
    await sleep(RETRY);
  }
}

// A button that is replaced between press and release gets no click.
let pressed = Promise.resolve();
root.addEventListener("pointerdown", () => (pressed = sleep(400)));

async function fill(element) {
  asked.add(element);
  // A list that is fetched again and again stays in view meanwhile, so it has a place of its own.
  const target = document.getElementById(element.dataset.target) ?? root.querySelector(`[data-into="${element.closest("[data-part]").dataset.part}"]`) ?? element;
  const html = await fetched(element.dataset.fetch, () => element.isConnected);
  await pressed;
  if (html !== undefined && element.isConnected) htmx.swap(target, html, { swapStyle: "innerHTML" });
}

afterEachPicture((before) => {
  if (before.marks.step !== Number(root.dataset.step)) root.querySelector("[data-into]")?.replaceChildren();
  for (const element of root.querySelectorAll("[data-fetch]")) if (!asked.has(element)) fill(element);
});
