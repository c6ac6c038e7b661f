// All the script that a game needs if its choices are plain buttons.

import { choose } from "./outbox.js";
import { on } from "../common/site.js";

on("click", "[data-move]", (button) => choose(button.dataset.move));
