// Makes the first use of each hard word in a text open its picture and meaning.

import "./aloud.js";
import { OWN_LANGUAGE, on } from "../common/site.js";

const TEXTS = ".task .call, .task .note, .task .progress, .story .line, .lobby, .turtle, .asked, .own-question, .exhibit .hint, dialog.event, .rules, .lesson .lead, .verdict.card";
const NOT_IN = "button, a, label, summary, .unseen, cite, [translate=no], .word, .minor";
const RETRY = 5000;
const dialog = document.getElementById("word");
const entries = document.createElement("template");
const keys = new Map();
const done = new WeakSet();
let pattern;

function markWords(text) {
  done.add(text);
  if (dialog.dataset.outside && text.closest(dialog.dataset.outside)) return;
  const around = text.closest("[data-part], dialog") ?? text;
  const seen = new Set([...around.querySelectorAll(".word")].map((word) => word.dataset.word));
  const walker = document.createTreeWalker(text, NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) if (!walker.currentNode.parentElement.closest(NOT_IN)) nodes.push(walker.currentNode);
  for (const node of nodes) {
    const first = [...node.data.matchAll(pattern)].filter(([, , form]) => !seen.has(keyOf(form)) && seen.add(keyOf(form)));
    // From the end, so that the earlier ones keep their places.
    for (const { 1: before, 2: form, index } of first.reverse()) {
      const word = Object.assign(document.createElement("span"), { className: "word", tabIndex: 0 });
      word.dataset.word = keyOf(form);
      word.setAttribute("role", "button");
      const range = new Range();
      range.setStart(node, index + before.length);
      range.setEnd(node, index + before.length + form.length);
      range.surroundContents(word);
    }
  }
}

const keyOf = (form) => keys.get(form.toLowerCase());

function markAll() {
  for (const text of document.querySelectorAll(TEXTS)) if (!done.has(text)) markWords(text);
}

async function load() {
  try {
    entries.innerHTML = await (await fetch(dialog.dataset.words, { headers: OWN_LANGUAGE })).text();
  } catch {
    // As when the answer is a filter's page.
  }
  for (const { dataset } of entries.content.querySelectorAll("[data-term]")) {
    for (const form of dataset.forms.split(",")) keys.set(form.trim().toLowerCase(), dataset.term);
  }
  if (!keys.size) return setTimeout(load, RETRY);
  const forms = [...keys.keys()].sort((one, other) => other.length - one.length);
  pattern = new RegExp(`(^|\\P{L})(${forms.join("|")})(?!\\p{L})`, "giu");
  markAll();
  new MutationObserver(markAll).observe(document.body, { childList: true, subtree: true });
}

function open(word) {
  const entry = entries.content.querySelector(`[data-term="${word.dataset.word}"]`);
  if (!entry) return;
  dialog.firstElementChild.replaceChildren(entry.cloneNode(true));
  dialog.showModal();
}

on("click", "[data-word]", open);
on("keydown", ".word", (word, event) => {
  if (event.key !== "Enter" && event.key !== " ") return;
  event.preventDefault();
  open(word);
});
load();
