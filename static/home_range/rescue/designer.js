// A team's designer. It scores nothing: odds come from the server, and only for a test that has been spent.

import { areSame, asProjects, CULVERT, Draft, fromProjects } from "./draft.js";
import { filled, Land, ROCK } from "./land.js";
import { ask, kept, say } from "../../common/site.js";

const PATIENCE = 8000;
// Steady tapping must stay under the server's 120 pages a minute.
const PAUSE = 1200;
const LOOK_AGAIN = { shared: 3000, alone: 20000 };

class Designer extends HTMLElement {
  part = (name) => this.querySelector(`[data-${name}]`);
  // One request at a time, so that each begins from the answer to the last.
  queue = Promise.resolve();

  connectedCallback() {
    const { land, state, season, writer } = this.dataset;
    this.words = this.querySelector("template").dataset;
    const first = JSON.parse(state);
    const seeds = [...this.querySelectorAll("[name=seed]")];
    this.habitats = Object.fromEntries(seeds.map((seed) => [seed.value, seed.dataset.name]));
    this.unrescued = { ...JSON.parse(land), of: {} };
    this.land = new Land(this.querySelector(".land"), this.unrescued, this.words, this.habitats);
    this.form = this.querySelector("form");
    this.draft = new Draft(`${season}:${writer}`, first.draft);
    this.guessKey = `rescue-guess:${season}:${writer}`;
    for (const [name, value] of Object.entries(kept("sessionStorage", this.guessKey) ?? {})) this.form.elements[name].value = value;
    this.listen();
    this.take(first);
    this.part("loading").remove();
    this.querySelector(".drawing-board").hidden = false;
    this.later();
  }

  disconnectedCallback() {
    this.listening.abort();
    this.saveSoon();
  }

  listen() {
    this.listening = new AbortController();
    const listen = (target, type, handle) => target.addEventListener(type, handle, { signal: this.listening.signal });
    listen(this, "click", (event) => {
      const { place, backTo, undo } = event.target.closest("button")?.dataset ?? {};
      if (place) this.choose(place);
      else if (backTo) this.goBackTo(Number(backTo));
      else if (undo !== undefined) this.undo();
    });
    listen(this.querySelector(".land"), "keydown", (event) => {
      if (event.key === "z" && (event.ctrlKey || event.metaKey)) this.undo();
    });
    listen(this.form, "input", () => kept("sessionStorage", this.guessKey, this.guess));
    listen(this.form, "submit", () => this.test());
    listen(window, "online", () => this.saveSoon());
    listen(document, "visibilitychange", () => this.saveSoon());
  }

  get guess() {
    return { guess: this.form.elements.guess.value, reason: this.form.elements.reason.value };
  }

  choose(place) {
    const { words, draft, land } = this;
    const was = land.squares[place];
    const wanted = was ? this.querySelector("[name=seed]:checked").value : CULVERT;
    if (was === ROCK) return say(words.noRock);
    if (!was && !land.sites.includes(place)) return say(words.noRoom);
    if (!draft.now[place] && wanted === was) return say(filled(words.same, { square: place, habitat: this.habitats[was] }));
    if (!draft.now[place] && draft.spent >= this.state.budget) return say(words.full);
    draft.put(place, [was, draft.now[place]].includes(wanted) ? undefined : wanted);
    this.changed(() => this.querySelector(`[data-place="${place}"]`).getAttribute("aria-label"));
  }

  undo() {
    if (!this.draft.done.length) return;
    this.draft.undo();
    this.changed(() => this.part("undo").textContent);
  }

  goBackTo(number) {
    this.draft.become(this.tests[number - 1].of);
    this.changed(() => filled(this.words.backAt, { number }));
    this.querySelector('.land [tabindex="0"]').focus({ preventScroll: true });
    this.scrollIntoView();
  }

  changed(inWords) {
    this.show();
    this.part("said").textContent = `${inWords()}. ${this.part("left").textContent}`;
    this.part("refusal").textContent = "";
    if (!this.isFailing) this.part("status").textContent = this.words[this.draft.isSaved ? "saved" : "saving"];
    if (!this.saveIsDue) this.later();
  }

  // The numbers are those of the test that the draft is, or last was.
  show() {
    const { words, draft, state } = this;
    this.figures = [this.unrescued, ...this.tests].find(({ of }) => areSame(of, draft.now)) ?? this.figures;
    this.land.show(draft.now, this.figures);
    const { number, of } = this.figures;
    const whose = number ? filled(words.ofTest, { number }) : words.ofRoad;
    this.part("numbers").textContent = areSame(of, draft.now) ? whose : `${whose} ${words.untested}`;
    this.part("arrows").hidden = !number;
    this.part("left").textContent = filled(words.budget, { left: state.budget - draft.spent, budget: state.budget });
    this.querySelector(".coins").innerHTML = Array.from({ length: state.budget }, (_, place) => {
      return `<i${place < state.budget - draft.spent ? "" : ' class="spent"'}></i>`;
    }).join("");
    this.part("undo").setAttribute("aria-disabled", !draft.done.length);
  }

  take(state) {
    this.state = state;
    if (state.tests) {
      this.tests = state.tests.map((test, place) => ({ ...test, of: fromProjects(test.projects), number: place + 1 }));
      this.figures = this.tests.at(-1) ?? this.unrescued;
      this.part("tests").innerHTML = state.html;
      const result = [...this.querySelectorAll("[data-tests] [data-result]")].at(-1);
      this.part("latest").innerHTML = result?.innerHTML ?? "";
      this.part("latest").hidden = !result;
      this.dispatchEvent(new Event("field-tests", { bubbles: true }));
    }
    this.part("tests-left").textContent = state.leftInWords;
    this.part("question").textContent = state.question;
    this.part("testing").hidden = !state.left;
    this.part("none-left").hidden = Boolean(state.left);
    this.show();
  }

  later(wait) {
    const quiet = LOOK_AGAIN[this.state.isShared ? "shared" : "alone"];
    this.saveIsDue = !this.draft.isSaved;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.saveSoon(), wait ?? (this.saveIsDue ? PAUSE : quiet));
  }

  // With nothing to save, this learns what a partner has done.
  saveSoon() {
    clearTimeout(this.timer);
    this.saveIsDue = false;
    if (this.draft.isSaved && !this.isConnected) return;
    if (this.draft.isSaved && document.hidden) return this.later();
    this.queue = this.queue.then(() => this.send({ act: "draft" }));
  }

  async test() {
    if (this.isTesting) return;
    this.isTesting = true;
    this.part("refusal").textContent = "";
    // What they saw when they pressed, whatever arrives while this waits its turn.
    const asked = { act: "test", seen: this.state.spent, tested: asProjects(this.draft.now), ...this.guess };
    const refusal = await (this.queue = this.queue.then(() => this.send(asked)));
    this.isTesting = false;
    this.part("refusal").textContent = refusal;
    if (refusal) return;
    this.form.reset();
    kept("sessionStorage", this.guessKey, null);
    this.part("latest").focus();
  }

  // Gives the reason why it was not done, if there is one.
  async send(asked) {
    const { words, draft } = this;
    const [sent, wasSaved] = [draft.now, draft.isSaved];
    const body = new URLSearchParams({ writer: this.dataset.writer, seen: this.state.spent, began: asProjects(draft.stored), draft: asProjects(sent), ...asked });
    const { state, isFinal, text } = await ask(this.dataset.url, { within: PATIENCE, keepalive: true, body });
    const refusal = state?.refusal ?? (isFinal ? text : "");
    if (!state && !refusal && !this.isFailing && !wasSaved) say(words.failing);
    this.isFailing = !state && !refusal;
    if (state) {
      draft.hear(state.draft, sent);
      this.take(state);
    }
    if (!wasSaved || !this.isFailing) {
      const saved = draft.isSaved ? (draft.done.length ? words.saved : "") : words.saving;
      this.part("status").textContent = state ? saved : refusal || words.failing;
    }
    this.part("status").classList.toggle("refusal", !state);
    if (state?.refusal && asked.act === "draft") say(refusal);
    // A page that has been left goes on trying only for as long as the fault is the connection's.
    if (this.isConnected || this.isFailing) this.later(state || this.isFailing ? undefined : LOOK_AGAIN.alone);
    return this.isFailing ? words.notSent : refusal;
  }
}

customElements.define("rescue-designer", Designer);
