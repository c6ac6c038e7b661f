// Marks must not stay on show in a tab whose student has signed off, or whose device a classmate has taken.
const { still, else: elsewhere } = document.querySelector("[data-still]").dataset;

async function check() {
  if (document.hidden) return;
  const answer = await fetch(still, { redirect: "manual" }).catch(() => null);
  if (answer?.status === 410 || answer?.type === "opaqueredirect") location.replace(elsewhere);
}

setInterval(check, 10_000);
document.addEventListener("visibilitychange", check);
