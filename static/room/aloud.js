// Reading aloud, with a voice that is on the device. Any other would send the words to someone else's server.

import { on, say } from "../common/site.js";
import { language, preferred } from "../common/times.js";

const { noVoice } = document.getElementById("word").dataset;
const speech = window.speechSynthesis;
const LISTING_MILLISECONDS = 3000;
const SPAINS = ["es-es", "es-ea", "es-ic", "es-gq"];

// Android writes es_US, and some of its voices es_US_#Latn.
const tagOf = (text) => text.toLowerCase().split(/[-_]/).slice(0, 2).join("-");
const wanted = preferred.map(tagOf);
const isAmerican = (tag) => tag.startsWith("es-") && !SPAINS.includes(tag);

// The browser's order decides. But any voice of the Americas comes before Spain's for someone who is there.
function voice() {
  const own = (speech?.getVoices() ?? []).filter((one) => one.localService && tagOf(one.lang).split("-")[0] === language);
  const exactly = (tag) => own.find((one) => tagOf(one.lang) === tag);
  const american = wanted.filter(isAmerican).map(exactly).find(Boolean) ?? own.find((one) => isAmerican(tagOf(one.lang)));
  const closest = wanted.map((tag) => exactly(tag) ?? (isAmerican(tag) && american)).find(Boolean);
  return closest ?? own.find((one) => one.default) ?? own[0];
}

// A browser lists its voices some time after it is first asked, and may list those on the device last.
const listed = new Promise((done) => {
  if (!speech || voice()) return done();
  const look = () => voice() && done();
  // Before Safari 16, it can't be listened to.
  speech.addEventListener?.("voiceschanged", look);
  setTimeout(done, LISTING_MILLISECONDS);
});
let turn = 0;

// Whatever is in view of all that the selector finds. Resolves to whether there is a voice.
export async function read(selector) {
  const mine = ++turn;
  // Safari speaks only if the first words come straight from a click.
  if (!voice()) await listed;
  const chosen = voice();
  if (!chosen) return say(noVoice), false;
  if (mine !== turn) return true;
  speech.cancel();
  const lang = chosen.lang.replace(/_#.*/, "").replaceAll("_", "-");
  for (const element of document.querySelectorAll(selector)) {
    for (const line of element.getClientRects().length ? element.innerText.split("\n") : []) {
      if (line.trim()) speech.speak(Object.assign(new SpeechSynthesisUtterance(line.trim()), { voice: chosen, lang }));
    }
  }
  return true;
}

export function hush() {
  turn += 1;
  speech?.cancel();
}

on("click", "[data-reads]", (button) => read(button.dataset.reads));
addEventListener("pagehide", hush);
