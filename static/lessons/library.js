// The picture that a teacher chooses for a step.

import { ask } from "../common/site.js";

// It uploads by itself. Its form hears only of the name that comes back, as if that had been typed.
customElements.define(
  "picture-field",
  class extends HTMLElement {
    #sending;

    constructor() {
      super();
      const chooser = () => this.querySelector("[type=file]");
      for (const type of ["input", "change"]) {
        this.addEventListener(type, (event) => {
          if (event.target !== chooser()) return;
          event.stopPropagation();
          if (type === "change" && chooser().files[0]) this.#send(chooser().files[0]);
          // Or choosing the same file again, after a failure, would do nothing.
          if (type === "change") chooser().value = "";
        });
      }
      this.addEventListener("click", ({ target }) => {
        if (!target.closest("button")) return;
        this.#sending?.abort();
        this.#show({ picture: "", address: "" });
        chooser().focus();
      });
    }

    async #send(file) {
      this.#sending?.abort();
      if (file.size > Number(this.dataset.mostBytes)) return this.#say(this.dataset.tooLarge, true);
      const { signal } = (this.#sending = new AbortController());
      const body = new FormData();
      body.append("file", file);
      this.#say(this.dataset.sending);
      this.setAttribute("aria-busy", "true");
      const { ok, state, refusal } = await ask(this.dataset.url, { body, signal });
      if (signal.aborted) return;
      if (ok && state) return this.#show(state);
      this.#say(refusal || document.getElementById("toast").dataset.unreachable, true);
    }

    #show({ picture, address }) {
      const [value, image] = [this.querySelector("[type=hidden]"), this.querySelector("img")];
      value.value = picture;
      if (address) image.src = address;
      image.hidden = this.querySelector("button").hidden = !picture;
      this.#say("");
      for (const type of ["input", "change"]) value.dispatchEvent(new Event(type, { bubbles: true }));
    }

    #say(text, isRefusal = false) {
      const status = this.querySelector("[role=status]");
      this.removeAttribute("aria-busy");
      status.textContent = text;
      status.toggleAttribute("data-refused", isRefusal);
    }
  },
);
