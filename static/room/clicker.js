// A clicker's keys on the projector. They press Start and Next call, unless a lesson has given them its steps.

const FORWARD = ["PageDown", "ArrowRight", "ArrowDown"];
const BACK = ["PageUp", "ArrowLeft", "ArrowUp"];

export const clicker = {
  press: (forward) => forward && document.querySelector("button#lead:not([aria-disabled])")?.click(),
};

function isForTheFocus({ key, target }) {
  if (target.closest("dialog, textarea")) return true;
  const scrolls = target !== document.body && target.scrollHeight > target.clientHeight + 1;
  return key.startsWith("Arrow") && (target.matches("input, select") || (scrolls && /Up|Down/.test(key)));
}

addEventListener("keydown", (event) => {
  const forward = FORWARD.includes(event.key);
  if (!forward && !BACK.includes(event.key)) return;
  if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey || isForTheFocus(event)) return;
  event.preventDefault();
  if (!event.repeat) clicker.press(forward, event);
});
