// Tells a screen reader each turn once and in order, and then whose turn it is.

import { afterEachPicture, root, shown } from "../room/live.js";

const KEPT_LINES = 30;
const log = document.getElementById("account");
const told = new Set();
let opened = false;

const words = (element) => element.textContent.replace(/\s+/g, " ").trim();

// Each line with the name of its turn, oldest first.
function lines() {
  const throws = [...root.querySelectorAll("[data-told]")].reverse();
  return throws.flatMap((section) =>
    [...section.querySelectorAll("[data-say]")].map((line) => [line.dataset.say || section.dataset.told, words(line)]),
  );
}

afterEachPicture((before) => {
  const fresh = lines().filter(([turn]) => !told.has(turn));
  for (const [turn] of fresh) told.add(turn);
  const news = fresh.map(([, text]) => text);
  const opening = root.querySelector("#opening");
  if (opening && (!before.parts.opening || before.marks.round > shown.marks.round)) news.unshift(words(opening));
  if (news.length || before.parts.task !== shown.parts.task) {
    const task = shown.marks.phase === "play" ? "#task :is(h2, [data-news])" : "#task";
    news.push(...[...root.querySelectorAll(task)].map(words));
  }
  if (opened && news.length) {
    log.append(Object.assign(document.createElement("p"), { textContent: news.join(" ") }));
    if (log.children.length > KEPT_LINES) log.firstChild.remove();
  }
  opened = true;
});
