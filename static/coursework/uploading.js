// The form for a school's own file, and its preview.

const form = document.querySelector("[data-most-bytes]");

// One that is too large is not sent.
form.elements.file.addEventListener("change", (event) => event.target.validity.valid || event.stopPropagation());

// Each change asks for a new preview. A download waits for it, and goes on by itself unless values would be replaced.
let isWaiting = false;
let isPressed = false;

// A press on the button ends the typing, and a quick preview replaces the button before that becomes a click.
form.addEventListener("pointerdown", ({ target }) => (isPressed = target.id === "download"));
for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => (isPressed = false));
form.addEventListener("change", () => (isWaiting = isPressed));

// Open questions hold a preview back, but not one of another file, sheet, heading or class, which may not ask them.
form.addEventListener("htmx:configRequest", ({ detail }) => {
  const isQuestion = (field) => field?.matches("#matches [required]");
  if (!isQuestion(detail.triggeringEvent?.target)) detail.errors = detail.errors.filter(({ elt }) => !isQuestion(elt));
});

form.addEventListener("submit", (event) => {
  isWaiting = form.classList.contains("htmx-request");
  if (!isWaiting && form.querySelector("#download")) return;
  event.preventDefault();
  event.stopPropagation();
});

form.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (isWaiting && detail.successful && !form.querySelector("#replaced")) form.querySelector("#download")?.click();
  isWaiting = false;
});
