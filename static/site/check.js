// Tries what a lesson needs of this device.

import { socketAddress } from "../room/connection.js";
import { ask } from "../common/site.js";

const PATIENCE = 4000;
const check = document.getElementById("check");

const TRIES = {
  // A server with a full disk answers too. A filter or a proxy would send a page.
  server: async () => (await ask(check.dataset.health, { within: PATIENCE })).type?.startsWith("text/plain"),
  socket: () =>
    new Promise((resolve) => {
      const socket = new WebSocket(socketAddress("/ws/check/"));
      socket.onmessage = () => resolve(true);
      socket.onclose = () => resolve(false);
      setTimeout(() => resolve(false), PATIENCE);
    }),
  async cookies() {
    document.cookie = "check=1; max-age=5; samesite=lax";
    return document.cookie.includes("check=1");
  },
};

for (const [name, attempt] of Object.entries(TRIES)) {
  const line = check.querySelector(`[data-check=${name}]`);
  attempt()
    .catch(() => false)
    .then((works) => (line.dataset.state = works ? "good" : "bad"));
}
