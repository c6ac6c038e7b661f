// A few soft notes for what has just happened. Off until someone turns them on, on each page.

import { afterEachPicture, root, shown } from "./live.js";

const TUNES = { round: [523, 659], card: [392, 523, 784], loss: [330, 247], over: [523, 659, 784, 1047] };
const NOTE = 0.14;
const toggle = document.getElementById("sound");
let audio = null;

function play(tune) {
  for (const [place, pitch] of audio ? TUNES[tune].entries() : []) {
    const [tone, volume, at] = [audio.createOscillator(), audio.createGain(), audio.currentTime + place * NOTE];
    tone.type = "triangle";
    tone.frequency.value = pitch;
    volume.gain.setValueAtTime(0.15, at);
    volume.gain.exponentialRampToValueAtTime(0.001, at + 2 * NOTE);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + 2 * NOTE);
  }
}

toggle.addEventListener("click", () => {
  audio?.close();
  audio = audio ? null : new AudioContext();
  toggle.setAttribute("aria-checked", Boolean(audio));
  play("round");
});

afterEachPicture((before) => {
  if (before.marks.round === shown.marks.round && before.marks.phase === shown.marks.phase) return;
  const hasCard = Object.keys(shown.parts).some((name) => name.startsWith("card-") && !before.parts[name]);
  const hasLoss = before.parts.story !== shown.parts.story && root.querySelector("[data-part=story] .bad");
  if (shown.marks.phase === "over") play("over");
  else play(hasCard || shown.parts.news ? "card" : hasLoss ? "loss" : "round");
});
