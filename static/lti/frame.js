// The pages that a platform may frame: on to a window of our own, and back with a teacher's pick.

const ASK_EVERY = 1500;
const GIVE_UP_AFTER = 60 * 60 * 1000;
const apart = document.getElementById("apart");
const reply = document.getElementById("reply");

// The window can't hand the pick over itself: a platform listens only in the frame that it opened.
async function waitForPick() {
  for (const began = Date.now(); Date.now() - began < GIVE_UP_AFTER; ) {
    await new Promise((goOn) => setTimeout(goOn, ASK_EVERY));
    const said = await fetch(apart.dataset.picked).then((answer) => answer.json()).catch(() => ({ waits: true }));
    if (said.token) {
      reply.action = said.url;
      reply.elements.JWT.value = said.token;
      return reply.submit();
    }
    if (!said.waits) return;
  }
}

if (apart && window.top === window) location.replace(apart.dataset.here);
else apart?.addEventListener("click", () => ((document.getElementById("opened").hidden = false), waitForPick()), { once: true });

if (reply?.matches("[data-ready]")) reply.submit();
if (document.getElementById("registered")) (window.opener ?? window.parent).postMessage({ subject: "org.imsglobal.lti.close" }, "*");
