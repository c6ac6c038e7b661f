// The review's pages: sorting, the replay and printing.

import { on } from "../common/site.js";

const collator = new Intl.Collator(document.documentElement.lang, { numeric: true });

for (const heading of document.querySelectorAll("[data-sortable] thead th")) {
  const button = Object.assign(document.createElement("button"), { className: "link sort" });
  button.append(...heading.childNodes);
  heading.append(button);
}

on("click", ".sort", (button) => {
  const heading = button.parentElement;
  const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const body = heading.closest("table").tBodies[0];
  const text = (row) => row.cells[heading.cellIndex].textContent.trim();
  body.append(...[...body.rows].sort((one, other) => sign * collator.compare(text(one), text(other))));
});

on("change", "[data-reveal]", (choice) => (document.getElementById(choice.dataset.reveal).hidden = false));

// Paper can't be clicked open.
addEventListener("beforeprint", () => {
  const closed = [...document.querySelectorAll("details:not([open])")].filter((one) => one.querySelector(".replies"));
  for (const details of closed) details.open = true;
  addEventListener("afterprint", () => closed.forEach((details) => (details.open = false)), { once: true });
});

function replay(slider) {
  const STEP = 1200;
  const [play, frame, told] = ["play", "frame", "told"].map((id) => document.getElementById(id));
  let timer = null;
  let tableOpen = false;

  function show(call) {
    slider.value = call;
    slider.dispatchEvent(new Event("input"));
  }
  function stop() {
    timer = clearInterval(timer);
    play.setAttribute("aria-pressed", "false");
  }
  function advance() {
    show((slider.valueAsNumber + 1) % (Number(slider.max) + 1));
    if (slider.value === slider.max) stop();
  }

  play.addEventListener("click", () => {
    if (timer) return stop();
    timer = setInterval(advance, STEP);
    play.setAttribute("aria-pressed", "true");
    advance();
  });
  slider.addEventListener("input", (event) => event.isTrusted && stop());
  frame.addEventListener("htmx:beforeSwap", () => (tableOpen = frame.querySelector("#places").open));
  frame.addEventListener("htmx:afterSwap", () => {
    frame.querySelector("#places").open = tableOpen;
    told.textContent = frame.querySelector("[data-told]").textContent;
  });
}

document.querySelectorAll("#call").forEach(replay);
