// Boxes to write in. Each grows with its text, and counts its characters near the limit. None is ever cut.

const NEAR = 0.9;
const number = new Intl.NumberFormat(document.documentElement.lang);
// As the server counts: an emoji is one.
const lengthOf = (box) => [...box.value].length;

export const isTooLong = (field) => lengthOf(field) > (field.dataset.longest ?? Infinity);

function grow(box) {
  if (!box.offsetParent) return;
  // Measuring shrinks the box for a moment, which would scroll a long page.
  const around = box.parentElement.style;
  around.minHeight = `${box.parentElement.offsetHeight}px`;
  box.style.height = "auto";
  box.style.height = `${box.scrollHeight + box.offsetHeight - box.clientHeight + 1}px`;
  around.minHeight = "";
}

function count(box, words) {
  const [length, most] = [lengthOf(box), Number(box.dataset.longest)];
  let counter = box.parentElement.querySelector(".count");
  box.setAttribute("aria-invalid", length > most);
  if (length < most * NEAR) return counter?.remove();
  if (!counter) box.after((counter = Object.assign(document.createElement("p"), { className: "hint count" })));
  counter.textContent = words.replace("{count}", number.format(length)).replace("{most}", number.format(most));
}

export function fit(box, words) {
  grow(box);
  count(box, words);
}

// Also when it comes into view.
export function onNewWidth(element, handle) {
  let width = element.offsetWidth;
  const observer = new ResizeObserver(() => {
    if (width !== element.offsetWidth) requestAnimationFrame(handle);
    width = element.offsetWidth;
  });
  observer.observe(element);
  return observer;
}

// The caret keeps its distance from the end, unless it stands before the change.
export function replaceText(box, text) {
  const { value, selectionStart: caret } = box;
  // Points that are being typed as "2." must not turn into "2" before the 5.
  const isBeingTyped = box.inputMode === "decimal" && box === document.activeElement && value.replace(/[.,]$/, "") === text;
  if (value === text || isBeingTyped) return;
  const at = caret < value.length && text.startsWith(value.slice(0, caret)) ? caret : text.length - (value.length - caret);
  box.value = text;
  if (box === document.activeElement) box.setSelectionRange(Math.max(at, 0), Math.max(at, 0));
}
