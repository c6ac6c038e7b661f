// The student's own page, in a frame. The server brings its season up to date, and that is pushed to it.

import { ask, sleep } from "../../common/site.js";

export class StudentScreen {
  codes = [];
  wanted = {};
  shown = {};

  constructor(section, url) {
    Object.assign(this, { section, url, frame: section.querySelector("iframe") });
  }

  async show(step, version) {
    this.wanted = { step, version };
    if (this.section.hasAttribute("aria-busy")) return;
    this.section.setAttribute("aria-busy", "true");
    while (JSON.stringify(this.wanted) !== JSON.stringify(this.shown)) {
      if (!(await this.fetch(this.wanted).catch(() => false))) await sleep(3000);
    }
    this.section.removeAttribute("aria-busy");
  }

  async fetch(wanted) {
    const body = new URLSearchParams([["step", wanted.step], ...this.codes.map((code) => ["shown", code])]);
    const { code, url } = (await ask(this.url, { body })).state;
    const isInView = code === this.codes[0] && wanted.step === this.shown.step;
    this.codes = [...new Set([code, ...this.codes])].slice(0, 8);
    this.shown = isInView || (await this.load(url)) ? wanted : {};
    return this.shown === wanted;
  }

  // A new frame leaves the Back button alone. Without Wi-Fi it gets the browser's own page, which is closed to us.
  async load(url) {
    const frame = Object.assign(this.frame.cloneNode(), { src: `${url}?language=${document.documentElement.lang}` });
    const loaded = new Promise((goOn) => frame.addEventListener("load", goOn));
    this.frame.replaceWith(frame);
    this.frame = frame;
    await Promise.race([loaded, sleep(30000)]);
    return Boolean(frame.contentDocument?.body?.matches(".framed"));
  }
}
