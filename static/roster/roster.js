// A list that is too large is refused here, before it crawls over the school's Wi-Fi.

const form = document.querySelector("[data-most-bytes]");
const { file, pasted } = form.elements;

function check(field, bytes) {
  field.setCustomValidity(bytes > Number(form.dataset.mostBytes) ? form.dataset.tooLarge : "");
  field.reportValidity();
}

file.addEventListener("change", () => check(file, file.files[0]?.size ?? 0));
pasted.addEventListener("input", () => check(pasted, new Blob([pasted.value]).size));
