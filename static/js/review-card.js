// The card on a student's play screen. It is fetched only when its stage changes: a whole class changes
// phase at once, and a fetch at "Start" would compete with the game and wipe a half-typed prediction.

const slot = document.getElementById("review-card");
const marks = document.getElementById("live").dataset;
const STAGES = { lobby: "before", place: "before", over: "after" };
const RETRY = 3000;
let wanted;

async function load(stage) {
  if (stage !== wanted) return;
  try {
    const answer = await fetch(slot.dataset.card, { headers: { "HX-Request": "true" } });
    if (answer.status >= 500) throw new Error(answer.statusText);
    const html = answer.ok ? await answer.text() : "";
    if (stage === wanted) htmx.swap(slot, html, { swapStyle: "innerHTML" });
  } catch {
    setTimeout(load, RETRY, stage);
  }
}

function follow() {
  const stage = marks.phase in STAGES ? `${STAGES[marks.phase]} ${marks.seat}` : "";
  if (stage === wanted) return;
  wanted = stage;
  slot.replaceChildren();
  if (stage) load(stage);
}

document.body.addEventListener("live-phase", follow);
slot.addEventListener("input", () => slot.querySelector("[role=status]").replaceChildren());
follow();
