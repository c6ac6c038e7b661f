// The questions after play.

import { Answers } from "./answers.js";

for (const form of document.querySelectorAll("[data-keeps]")) new Answers(form);
