// A choice in the tutorial asks the server how it turns out.

import { on } from "./site.js";

on("click", "#lesson [data-try]", (button) => {
  const lesson = button.closest("#lesson");
  htmx.ajax("GET", `${lesson.dataset.next}&move=${button.dataset.try}`, { source: lesson });
});
