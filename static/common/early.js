// On bad Wi-Fi a page shows long before its scripts have run. Until then, a button that needs them says so.
// This one is no module, so that it runs before anything can be pressed.
{
  const words = document.currentScript.dataset;
  const modern = ["selector(:has(a))", "(container-type: size)", "(height: 1dvh)", '(content: "" / "")'];
  if (!modern.every((feature) => CSS.supports(feature))) import("./old-browsers.js");
  let trouble = words.loading;
  let pressed = false;

  const tell = (text) => {
    const toast = document.getElementById("toast");
    if (toast) toast.textContent = text;
    return toast;
  };

  addEventListener("error", ({ target }) => target.localName === "script" && (trouble = words.broken), true);

  addEventListener("click", ({ target }) => {
    const button = target.closest?.("button");
    const needsNoScript = button?.type === "submit" && button.form && button.form.method !== "dialog";
    if (!trouble || !button || needsNoScript) return;
    pressed = true;
    tell(trouble);
  });

  addEventListener("DOMContentLoaded", () => {
    if (trouble === words.loading) trouble = "";
    if (!pressed) return;
    const toast = tell(trouble || words.ready);
    setTimeout(() => toast.textContent === words.ready && tell(""), 7000);
  });
}
