// Keeps a page's picture current: by socket when it can, and by polling whenever the socket is silent.

import { ask } from "../common/site.js";

const SILENCE = 3500; // The server sends a picture or a beat about every second.
const PRESENT = 2500; // How often a page says that it is there.
const GIVE_UP = 6000;
const POLL = 1000;
const LONGEST_RETRY = 5000;
const REFUSED = 4403;
const ANSWER = 1500; // After this long, a move that went by socket is posted as well.
const SLOW_ANSWER = 4000; // Unless heartbeats still come: then the server is busy, and a POST would add to that.

// The device's clock, but never going back: every wait would last that much longer.
let latest = 0;
let lost = 0;
function steady() {
  lost = Math.max(lost, latest - Date.now());
  return (latest = Date.now() + lost);
}

export function socketAddress(path) {
  return `${location.protocol === "https:" ? "wss" : "ws"}://${location.host}${path}`;
}

// Puts a socket's pushes together: see classrooms/live/feed.py.
export class Feed {
  stencils = {};
  facts = {};
  picture = { parts: {}, marks: {} };

  take({ stencils, facts = {}, parts, ...rest }) {
    Object.assign(this.stencils, stencils);
    for (const [name, sent] of Object.entries(facts)) {
      this.facts[name] = Array.isArray(sent) ? sent : Object.assign(this.facts[name], sent);
      parts[name] = this.placed(this.facts[name]);
    }
    Object.assign(this.picture, rest, { parts: { ...this.picture.parts, ...parts } });
  }

  // The server has escaped each fact. Without a stencil they only follow each other.
  placed(drawn) {
    if (!Array.isArray(drawn)) return drawn;
    const [number, ...sent] = drawn;
    const facts = sent.map((fact) => this.placed(fact));
    return (number ? this.stencils[number].map((piece) => (typeof piece === "number" ? facts[piece] : piece)) : facts).join("");
  }
}

export class Connection {
  constructor({ socketPath, viewUrl, first, show, report }) {
    Object.assign(this, { socketPath, viewUrl, show, report });
    this.revision = first.revision;
    this.release = first.release;
    this.socket = null;
    this.unanswered = new Map();
    this.mayReload = () => true;
    this.failures = this.polls = this.retryAt = this.heardAt = this.shownAt = 0;
    this.polledAt = this.answeredAt = steady();
    this.state = "trying";
    setInterval(() => this.watch(), 250);
    addEventListener("online", () => this.wake());
    addEventListener("pageshow", ({ persisted }) => persisted && this.wake());
    document.addEventListener("visibilitychange", () => document.hidden || this.wake());
    this.watch();
  }

  get live() {
    return steady() - this.heardAt < SILENCE;
  }

  wake() {
    this.retryAt = 0;
    this.poll();
  }

  // Called after this page has changed something itself.
  expectNews() {
    if (!this.live) this.poll();
  }

  // Gives the revision that holds this move, or null if the socket did not get it saved.
  send(fields) {
    if (!this.live || this.socket?.readyState !== WebSocket.OPEN) return Promise.resolve(null);
    return new Promise((answer) => {
      this.unanswered.set(fields.sequence, answer);
      setTimeout(() => steady() - this.heardAt > ANSWER && answer(null), ANSWER + 1);
      setTimeout(answer, SLOW_ANSWER, null);
      this.socket.send(JSON.stringify(fields));
    }).finally(() => this.unanswered.delete(fields.sequence));
  }

  watch() {
    const now = steady();
    if (this.socket && now - Math.max(this.heardAt, this.openedAt) > GIVE_UP) this.drop();
    if (!this.socket && now >= this.retryAt) this.open();
    // A request that hangs must not hold up the next for long.
    if (!this.live && now - this.polledAt >= POLL * (this.polls ? 2 : 1)) this.poll();
    if (now - this.answeredAt > SILENCE + POLL) this.tell("offline");
  }

  tell(state) {
    if (state !== this.state) this.report((this.state = state));
  }

  open() {
    const feed = new Feed();
    const { picture } = feed;
    let saidAt = 0;
    this.openedAt = steady();
    try {
      this.socket = new WebSocket(socketAddress(`${this.socketPath}?language=${document.documentElement.lang}`));
    } catch {
      return this.drop();
    }
    this.socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if ("answer" in message) return this.unanswered.get(message.answer)?.(message.saved);
      if (Math.abs(steady() - saidAt) > PRESENT) {
        saidAt = steady();
        this.socket.send("here");
      }
      if (!("beat" in message)) feed.take(message);
      picture.revision = message.beat ?? message.revision;
      picture.now = message.now;
      if (picture.revision < this.revision) return;
      this.heardAt = this.answeredAt = steady();
      this.failures = 0;
      this.tell("socket");
      this.accept(picture);
    };
    this.socket.onclose = ({ code }) => {
      this.drop();
      // Its page will say why. A poll finds out whether the refusal is the socket's alone.
      if (code === REFUSED) this.retryAt = steady() + 10 * LONGEST_RETRY;
      if (code === REFUSED) this.poll();
    };
  }

  drop() {
    if (this.socket) {
      this.socket.onmessage = this.socket.onclose = null;
      this.socket.close();
    }
    this.socket = null;
    this.heardAt = 0;
    for (const answer of this.unanswered.values()) answer(null);
    // The random part keeps a whole school from coming back in the same instant.
    this.retryAt = steady() + Math.min(LONGEST_RETRY, 500 * 2 ** this.failures++) * (0.5 + Math.random() / 2);
  }

  async poll() {
    const askedAt = (this.polledAt = steady());
    this.polls++;
    const { status, isFinal, state: picture } = await ask(this.viewUrl, { within: GIVE_UP });
    this.polls--;
    if (isFinal && [403, 404].includes(status)) return location.reload();
    // The next poll tries again, and `watch` says when it has been too long.
    if (status !== 200 || !picture) return;
    this.answeredAt = steady();
    if (!this.live) this.tell("polling");
    // An answer asked for after all that we show is the truth, even if a restore has put the count back.
    if (picture.revision >= this.revision || askedAt > this.shownAt) this.accept(picture);
  }

  accept(picture) {
    this.revision = picture.revision;
    this.shownAt = steady();
    this.show({ ...picture });
    if (picture.release !== this.release && this.mayReload()) this.upgrade();
  }

  // The server has other scripts now. Old and new workers may serve side by side, so this waits a little.
  upgrade() {
    if (performance.now() < LONGEST_RETRY) return;
    this.mayReload = () => false;
    location.reload();
  }
}
