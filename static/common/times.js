// Times are shown in this browser's zone, as its region writes them.

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;

export const language = document.documentElement.lang.split("-")[0];
// Whoever picks Spanish on a Chromebook that is set to en-US is still in the United States.
const telling = [...navigator.languages.filter((tag) => tag.startsWith(`${language}-`)), navigator.languages[0] ?? ""];
const regions = telling.flatMap((tag) => tag.match(/-(?:[A-Z]{2}|\d{3})\b/) ?? []);
// The page's language in each region that the browser asks for, the best first.
export const preferred = [...regions.map((region) => language + region), document.documentElement.lang];

// The server draws a teacher's pages and files, so it has to know. A student's browser tells it nothing.
if (document.querySelector("[data-teachers-page]")) {
  document.cookie = `turtle_zone=${encodeURIComponent(zone)}; path=/; max-age=31536000; samesite=lax`;
}

function localise() {
  const style = { weekday: "long", day: "numeric", month: "long", hour: "numeric", minute: "2-digit" };
  for (const time of document.querySelectorAll("time[data-local]")) {
    time.textContent = new Date(time.dateTime).toLocaleString(preferred, style);
    delete time.dataset.local;
  }
  // A date that the server has filled in stays in the zone that it was drawn in.
  for (const input of document.querySelectorAll("[data-time-zone]")) {
    input.value = zone;
    input.parentElement.querySelector("[data-zone-name]").textContent = zone.replaceAll("_", " ");
  }
}

localise();
document.addEventListener("htmx:afterSwap", localise);
