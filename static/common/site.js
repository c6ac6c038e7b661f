// What every page needs: messages, the CSRF token, dialogs, and a guard against double clicks.

import "./times.js";

const toast = document.getElementById("toast");
let toastTimer;

// Inside an open dialog, or the dialog would cover it and hide it from screen readers.
export function keepToastOnTop() {
  const top = document.querySelector("dialog[open]") ?? document.body;
  if (toast.parentElement !== top) top.append(toast);
}

document.addEventListener("close", keepToastOnTop, true);

export function say(text) {
  keepToastOnTop();
  toast.textContent = text || toast.dataset.unreachable;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toast.textContent = ""), 7000);
}

// Read afresh each time: signing in from another tab replaces it.
function csrfToken() {
  return document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? "";
}

// Answers that our server didn't write, such as a filter's page, are not shown as if it had.
function refusalIn(type, text) {
  return type?.startsWith("text/plain") ? text : "";
}

// So that all that is fetched is in this page's language, whatever another tab has chosen since.
export const OWN_LANGUAGE = { "Page-Language": document.documentElement.lang };

export const sleep = (milliseconds) => new Promise((goOn) => setTimeout(goOn, milliseconds));

// Posts if there is a body. It never fails: with no whole answer `within` that many milliseconds, the status is 0.
// `state` is our JSON, as a school's filter may answer 200 too. A refusal `isFinal` if asking again would not help.
export async function ask(url, { within, ...options } = {}) {
  const giveUp = new AbortController();
  const timer = within && setTimeout(() => giveUp.abort(), within);
  const headers = { "HX-Request": "true", ...OWN_LANGUAGE, ...(options.body && { "X-CSRFToken": csrfToken() }) };
  try {
    const answer = await fetch(url, { method: options.body ? "POST" : "GET", cache: "no-store", headers, signal: giveUp.signal, ...options });
    const { ok, status } = answer;
    const [type, text] = [answer.headers.get("Content-Type"), await answer.text()];
    const state = type?.startsWith("application/json") ? JSON.parse(text) : null;
    const refusal = ok ? "" : refusalIn(type, text);
    return { ok, status, type, text, state, refusal, isFinal: Boolean(refusal) && status < 500 && status !== 429 };
  } catch {
    return { status: 0 };
  } finally {
    clearTimeout(timer);
  }
}

// Reads, writes, or with null forgets. Where the browser allows no storage, nothing outlasts the page.
export function kept(storage, key, value) {
  try {
    if (value === undefined) return JSON.parse(window[storage].getItem(key));
    if (value) window[storage].setItem(key, JSON.stringify(value));
    else window[storage].removeItem(key);
  } catch {
    return null;
  }
}

export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const target = event.target.closest?.(selector);
    if (target) handle(target, event);
  });
}

// The second click of a double click must not hit what the first one drew.
document.addEventListener(
  "click",
  (event) => {
    const repeated = event.detail > 1 && event.target.closest("[data-paced], [data-move], [data-for], [hx-post]");
    if (repeated || event.target.closest("[aria-disabled=true]")) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  true,
);

on("keydown", "button", (_, event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault();
});

on("submit", "form[method=post]", (form, event) => {
  const shownOnce = document.querySelector("[data-shown-once]");
  if (shownOnce && !confirm(shownOnce.dataset.shownOnce)) return event.preventDefault();
  const token = form.elements.csrfmiddlewaretoken;
  if (token) token.value = csrfToken() || token.value;
  if (Math.abs(Date.now() - form.dataset.sentAt) < 2000) event.preventDefault();
  else form.dataset.sentAt = Date.now();
});

document.addEventListener("htmx:configRequest", ({ detail }) => {
  Object.assign(detail.headers, OWN_LANGUAGE, { "X-CSRFToken": csrfToken() });
  detail.formData.delete("csrfmiddlewaretoken");
});

document.addEventListener("htmx:afterRequest", ({ detail: { elt, xhr, successful, requestConfig } }) => {
  if (successful && requestConfig.verb === "post") {
    elt.closest("dialog")?.close();
    if (elt.dataset.done) say(elt.dataset.done);
  } else if (xhr.status >= 400 && !elt.matches("[data-silent]")) {
    say(refusalIn(xhr.getResponseHeader("Content-Type"), xhr.responseText));
  }
});

for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  on(failure, "*", (element) => element.matches("[data-silent]") || say(""));
}

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.matches("dialog:not([open])")) target.showModal();
});

on("click", "[data-open]", (button) => document.getElementById(button.dataset.open).showModal());
on("click", "dialog [data-close]", (control, event) => {
  event.preventDefault();
  control.closest("dialog").close();
});

// The language menu covers other controls, so it closes when it is left. Safari gives a click's focus to an ancestor.
for (const type of ["click", "focusin"]) {
  document.addEventListener(type, ({ target }) => {
    const menu = document.querySelector(".languages[open]");
    if (menu && !menu.contains(target) && (type === "click" || !target.contains(menu))) menu.open = false;
  });
}
on("keydown", ".languages[open]", (menu, event) => {
  if (event.key !== "Escape") return;
  menu.open = false;
  menu.querySelector("summary").focus();
});

on("click", "[data-tick-all]", (button) => {
  for (const box of button.closest("fieldset").querySelectorAll("[type=checkbox]:not(:checked)")) box.click();
});

// A browser may keep a page for its Back button, and partners share that button.
addEventListener("pagehide", () => document.querySelectorAll("[data-private]").forEach((one) => one.remove()));

// Opening one partner's key closes the other's.
on("click", "details[data-private] > summary", ({ parentElement: own }) => {
  for (const other of document.querySelectorAll("details[data-private]")) if (other !== own) other.open = false;
});

// A fragment that needs a script of its own names it here, so that no other page loads it.
// A browser never tries a failed import again, so each file is first fetched until it has arrived.
const needed = new Set();

async function arrived(url) {
  const whole = async (answer) => answer.ok && !answer.headers.get("Content-Type")?.startsWith("text/html") && answer.blob();
  while (!(await fetch(url).then(whole).catch(() => false))) await sleep(2000);
}

customElements.define(
  "needed-files",
  class extends HTMLElement {
    async connectedCallback() {
      const { script, style, imports } = this.dataset;
      if (needed.has(script)) return;
      needed.add(script);
      await Promise.all([script, style, ...(imports?.split(" ") ?? [])].map(arrived));
      document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href: style }));
      import(script);
    }
  },
);

// An upload that is too large is refused here, before it crawls over the school's Wi-Fi.
on("input", "form[data-most-bytes] :is([name=file], [name=pasted])", (field) => {
  const { mostBytes, tooLarge } = field.form.dataset;
  const bytes = field.files ? field.files[0]?.size : new Blob([field.value]).size;
  field.setCustomValidity(bytes > Number(mostBytes) ? tooLarge : "");
  field.reportValidity();
});

on("click", "[data-print-page]", () => print());

// Plain http has no clipboard API, so a link is selected for the user to copy.
on("focusin", "[data-select]", (input) => input.select());
