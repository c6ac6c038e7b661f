// <class-evidence> switches between our class, all classes and computer classes. It fetches its step again and takes
// only its own part, so words that are being typed beside it stay. A step that is fetched anew opens as it was left.

import { ask, on, say, sleep } from "../common/site.js";
import { fetched } from "../room/fetching.js";

const WHILE_BOTS_PLAY = 1500;
// By the step's address.
const scopes = new Map();
const exhibits = new Map();

class ClassEvidence extends HTMLElement {
  turn = 0;

  connectedCallback() {
    const scope = scopes.get(this.dataset.url) ?? this.dataset.scope;
    if (scope !== this.dataset.scope) this.show(scope);
    else queueMicrotask(() => this.open());
  }

  refresh() {
    this.show(this.dataset.scope);
  }

  async askBots() {
    const { ok, refusal } = await ask(this.dataset.url, { body: new URLSearchParams() });
    if (!ok) say(refusal);
    return ok;
  }

  async show(scope) {
    const turn = ++this.turn;
    const isWanted = () => this.isConnected && turn === this.turn;
    this.setAttribute("aria-busy", true);
    const mayShow = scope !== "computers" || (await this.askBots());
    while (mayShow && isWanted()) {
      const html = await fetched(`${this.dataset.url}?scope=${scope}`, isWanted);
      if (html === undefined || !this.take(html) || !this.querySelector("[data-waiting]")) break;
      await sleep(WHILE_BOTS_PLAY);
    }
    if (turn === this.turn) this.removeAttribute("aria-busy");
  }

  take(html) {
    const { content } = Object.assign(document.createElement("template"), { innerHTML: html });
    const fresh = content.querySelector("class-evidence");
    if (!fresh) return say(content.textContent.trim());
    const focused = this.contains(document.activeElement) && document.activeElement.dataset.scope;
    this.replaceChildren(...fresh.childNodes);
    scopes.set(this.dataset.url, (this.dataset.scope = fresh.dataset.scope));
    if (focused) this.querySelector(`button[data-scope="${focused}"]`)?.focus({ preventScroll: true });
    this.open();
    this.dispatchEvent(new Event("evidence-shown", { bubbles: true }));
    return true;
  }

  // Of several exhibits, the one that was chosen.
  async open() {
    const buttons = [...this.querySelectorAll("[data-exhibit]")];
    const chosen = buttons.find(({ dataset }) => dataset.exhibit === exhibits.get(this.dataset.url)) ?? buttons[0];
    for (const button of buttons) button.setAttribute("aria-pressed", button === chosen);
    for (const one of this.querySelectorAll("[data-shows]")) one.hidden = one.dataset.shows !== chosen.dataset.exhibit;
    const table = this.querySelector("[data-shows]:not([hidden]) [data-table]:empty");
    const html = table && (await fetched(table.dataset.table, () => table.isConnected));
    if (html) table.innerHTML = html;
  }
}

customElements.define("class-evidence", ClassEvidence);

on("click", "class-evidence button[data-scope]", (button) => button.closest("class-evidence").show(button.dataset.scope));
on("click", "class-evidence [data-exhibit]", (button) => {
  const evidence = button.closest("class-evidence");
  exhibits.set(evidence.dataset.url, button.dataset.exhibit);
  evidence.open();
});
