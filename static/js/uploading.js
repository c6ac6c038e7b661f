// An upload that is too large is refused here, before it crawls over the school's Wi-Fi.

const form = document.querySelector("[data-most-bytes]");

form.elements.file.addEventListener("change", (event) => {
  const field = event.target;
  field.setCustomValidity(field.files[0]?.size > Number(form.dataset.mostBytes) ? form.dataset.tooLarge : "");
  if (!field.reportValidity()) event.stopPropagation();
});

// Leaving a field by a click on the button asks for a new preview. The download waits until that has been seen.
form.addEventListener("submit", (event) => {
  if (form.classList.contains("htmx-request")) event.preventDefault();
});
