// The map that goes with a student's advice. It is their best test, until they choose another.

import { fetched } from "../../room/fetching.js";

class AttachedMap extends HTMLElement {
  connectedCallback() {
    this.listening = new AbortController();
    const { signal } = this.listening;
    for (const type of ["change", "answers-stored"]) this.closest("form").addEventListener(type, () => this.show(), { signal });
    document.addEventListener("field-tests", () => this.fetchAgain(), { signal });
    // The form's own script starts once the form is on the page.
    setTimeout(() => this.show());
  }

  disconnectedCallback() {
    this.listening.abort();
  }

  show() {
    if (!this.querySelector(":checked")) this.querySelector("[data-best]")?.click();
    const key = (this.querySelector(":checked") ?? this.querySelector("[data-best]"))?.value;
    for (const map of this.querySelectorAll("[data-of]")) map.hidden = map.dataset.of !== key;
  }

  // A latecomer designs on this page.
  async fetchAgain() {
    const html = await fetched(this.dataset.url, () => this.isConnected);
    const fresh = new DOMParser().parseFromString(html ?? "", "text/html").querySelector("attached-map");
    if (!fresh) return;
    this.innerHTML = fresh.innerHTML;
    this.querySelector("[data-best]")?.click();
    this.show();
  }
}

customElements.define("attached-map", AttachedMap);
