// Reading aloud, with a voice that is on the device. Any other would send the words to someone else's server.

import { on, say } from "./site.js";

const { noVoice } = document.getElementById("word").dataset;
const speech = window.speechSynthesis;
// Chrome lists its voices only some time after it is first asked.
speech?.getVoices();

function voice() {
  const own = (speech?.getVoices() ?? []).filter((one) => one.localService && one.lang.startsWith(document.documentElement.lang));
  return own.find((one) => navigator.languages.includes(one.lang)) ?? own[0];
}

// Whatever is in view of all that the selector finds.
export function read(selector) {
  const chosen = voice();
  if (!chosen) return say(noVoice), false;
  speech.cancel();
  for (const element of document.querySelectorAll(selector)) {
    for (const line of element.getClientRects().length ? element.innerText.split("\n") : []) {
      if (line.trim()) speech.speak(Object.assign(new SpeechSynthesisUtterance(line.trim()), { voice: chosen, lang: chosen.lang }));
    }
  }
  return true;
}

export function hush() {
  speech?.cancel();
}

on("click", "[data-reads]", (button) => read(button.dataset.reads));
addEventListener("pagehide", hush);
