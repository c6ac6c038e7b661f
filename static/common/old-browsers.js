// Chrome 100, Firefox 100 and Safari 15.4 lack some of the CSS that our style sheets use. There early.js loads
// this, which rewrites each sheet in terms that they know. tests/laptop/test_old_browsers.py lists what it can't.

const HAS = /:has\(((?:[^()]|\([^()]*\))*)\)/g;
const SUBJECT = /([\w.#="[\]-]*)(?::(?:is|not)\([^(){}]*)?$/;
const QUERY = /@container \(min-(width|height): ([\d.]+)(px|rem)\) \{((?:[^{}]*\{[^{}]*\})*)\s*\}/g;
const CONTAIN = { size: "size layout", "inline-size": "layout; min-width: 0", normal: "none" };

// Each stands for one :has() or one container query. The elements that pass its test get its number in `data-meets`.
const conditions = [];
const containers = [];
const sizes = new WeakMap();
const sheets = new WeakSet();
const resizes = new ResizeObserver((entries) => {
  entries.forEach(measure);
  mark();
});

function meeting(subject, test) {
  return `:where([data-meets~="${conditions.push({ subject, test, met: new Set() })}"])`;
}

function withoutHas(css) {
  return css.replace(HAS, (_, inside, at) => {
    const subject = css.slice(Math.max(0, at - 120), at).match(SUBJECT)[1] || "*";
    const within = inside.split(",").map((one) => `:scope ${one}`).join();
    // The :is() matches everything, and gives the rule the weight that it had.
    return `${meeting(subject, (element) => element.querySelector(within))}:is(*, ${inside.replace(/(^|,) *>/g, "$1")})`;
  });
}

function withoutContainers(css) {
  const asked = (_, side, amount, unit, rules) => {
    const pixels = () => amount * (unit === "px" ? 1 : parseFloat(getComputedStyle(document.documentElement).fontSize));
    const guarded = (_, before, selector) => before + selector + meeting(selector, (element) => room(element, side) >= pixels());
    return rules.replace(/(^\s*|\}\s*)([^{}]+?)(?= \{)/g, guarded);
  };
  for (const rule of css.split("}").filter((rule) => rule.includes("container-type"))) containers.push(rule.split("{").at(-2));
  return css
    .replace(QUERY, asked)
    .replace(/container-type: ([\w-]+)/g, (_, type) => `contain: ${CONTAIN[type]}`)
    .replace(/([\d.]+)cq([wh])\b/g, "calc($1 * var(--cq$2, 1v$2))");
}

function room(element, side) {
  const around = element.parentElement;
  return around ? sizes.get(around)?.[side] ?? room(around, side) : 0;
}

function measure({ target, contentRect: { width, height } }) {
  const { contain } = getComputedStyle(target);
  const size = contain === "none" ? {} : contain.includes("size") ? { width, height } : { width };
  sizes.set(target, size);
  for (const side of ["width", "height"]) target.style.setProperty(`--cq${side[0]}`, side in size ? `${size[side] / 100}px` : "");
}

async function rewrite(link) {
  sheets.add(link);
  try {
    let css = (await (await fetch(link.href)).text()).replace(/\/\*[^]*?\*\//g, "");
    if (!CSS.supports("height", "1dvh")) css = css.replace(/(\d)dvh\b/g, "$1vh");
    css = withoutContainers(withoutHas(css)).replace(/ \/ ""/g, "");
    // Into the same sheet, as the content security policy allows no new one.
    link.sheet.insertRule(`@media all { ${css} }`, link.sheet.cssRules.length);
    while (link.sheet.cssRules.length > 1) link.sheet.deleteRule(0);
    refresh();
  } catch {
    // The next change of the page tries again.
    sheets.delete(link);
  }
}

function mark() {
  const changed = new Set();
  for (const condition of conditions) {
    const met = new Set([...document.querySelectorAll(condition.subject)].filter(condition.test));
    for (const element of [...met, ...condition.met]) if (met.has(element) !== condition.met.has(element)) changed.add(element);
    condition.met = met;
  }
  for (const element of changed) {
    element.dataset.meets = conditions.flatMap(({ met }, place) => (met.has(element) ? place + 1 : [])).join(" ");
  }
}

function refresh() {
  for (const link of document.querySelectorAll("link[rel=stylesheet]")) if (link.sheet && !sheets.has(link)) rewrite(link);
  mark();
  for (const element of containers.length ? document.querySelectorAll(containers.join()) : []) {
    if (!sizes.has(element)) resizes.observe(element);
  }
}

new MutationObserver(refresh).observe(document, { childList: true, subtree: true, attributeFilter: ["class", "hidden", "open"] });
for (const type of ["load", "change"]) document.addEventListener(type, refresh, true);
refresh();
