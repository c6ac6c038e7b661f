// Event cards, one at a time. Each shows until it has been read, also across a reload or a lost connection.

import { afterEachPicture, root, shown, wiring } from "../room/live.js";
import { keepToastOnTop, kept } from "../common/site.js";

const key = `read:${wiring.code}`;
const read = new Set();
let open = null;

function recall() {
  for (const name of kept("localStorage", key) ?? []) read.add(name);
}

function showNext() {
  // A card would take the keys from an answer that is being finished, and the next space would close it unread.
  if (open || document.activeElement.matches(".work textarea")) return;
  const name = Object.keys(shown.parts).find((part) => part.startsWith("card-") && shown.parts[part] && !read.has(part));
  if (!name) return;
  root.insertAdjacentHTML("beforeend", shown.parts[name]);
  const dialog = root.lastElementChild;
  open = { name, dialog };
  const done = () => {
    if (open?.dialog !== dialog) return;
    kept("localStorage", key, [...read.add(name)]);
    dialog.close();
    dialog.remove();
    open = null;
    showNext();
    keepToastOnTop();
  };
  // At once on the button, so that a reload straight after it finds the card read.
  dialog.addEventListener("submit", (event) => (event.preventDefault(), done()));
  dialog.addEventListener("close", done);
  dialog.showModal();
  keepToastOnTop();
}

// Read in another tab.
addEventListener("storage", () => {
  recall();
  if (read.has(open?.name)) open.dialog.close();
});

root.addEventListener("focusout", ({ target }) => target.matches(".work textarea") && setTimeout(showNext));

recall();
afterEachPicture(showNext);
