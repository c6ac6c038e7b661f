// An upload that is too large is refused here, before it crawls over the school's Wi-Fi.

const form = document.querySelector("[data-most-bytes]");

form.elements.file.addEventListener("change", (event) => {
  const field = event.target;
  field.setCustomValidity(field.files[0]?.size > Number(form.dataset.mostBytes) ? form.dataset.tooLarge : "");
  if (!field.reportValidity()) event.stopPropagation();
});
