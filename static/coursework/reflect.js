// The questions after play.

import { Answers } from "./answers.js";
import { on } from "../common/site.js";

const all = [...document.querySelectorAll("[data-keeps]")].map((form) => new Answers(form));

on("click", "#save-answers", () => {
  for (const answers of all) if (answers.unsaved.size || answers.fields.some((box) => box.value)) answers.saveNow();
});
