// Placing culverts. The address names the placing whose odds are shown, so Back and Reload bring back both.

const form = document.getElementById("culverts");

form.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.successful) history.replaceState(null, "", detail.xhr.responseURL);
});

// Ticks that the server never heard of must not stand beside the odds of another placing.
for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  form.addEventListener(failure, () => {
    const shown = new URLSearchParams(location.search).getAll("at");
    for (const tick of form.querySelectorAll("[name=at]")) tick.checked = shown.includes(tick.value);
  });
}
