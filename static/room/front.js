// The dashboard and the projector.

import { afterEachPicture, root, shown } from "./live.js";
import { on } from "../common/site.js";

// Longer than a double click, so that a click meant for one round can't close the next.
const COOLING = 700;
let cooled;

afterEachPicture((before) => {
  if (["controls", "stepping"].every((name) => before.parts[name] === shown.parts[name])) return;
  const buttons = root.querySelectorAll("[data-paced]");
  for (const button of buttons) button.setAttribute("aria-disabled", "true");
  clearTimeout(cooled);
  cooled = setTimeout(() => buttons.forEach((button) => button.removeAttribute("aria-disabled")), COOLING);
});

// Once a date is saved, going back to the one before is a change again.
on("htmx:afterRequest", "[data-closing]", ({ elements }, { detail }) => {
  if (detail.successful) elements.closed_at_first.value = elements.closes_at.value;
});
