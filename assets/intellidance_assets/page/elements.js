// The scripts share one scope, in the order in which index.html lists them. All numbers come
// ready-made from the trace, and all text reaches the page as text nodes, never as markup.

const $ = (selector, within = document) => within.querySelector(selector);
const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];
const lesson = JSON.parse($("#lesson").textContent);

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.filter(Boolean));
  return element;
}

const html = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS($("svg").namespaceURI, tag), attributes, children);

const ink = (label) => (label > 0 ? "positive" : "negative");
const badge = (label, style = "") =>
  html("span", { class: `badge ${ink(label)} ${style}`, "aria-hidden": true });
const className = (label) =>
  html(
    "span",
    { class: `named ${ink(label)}` },
    badge(label, "hollow"),
    html("bdi", {}, lesson.classes[label]),
  );
const portrait = (example) =>
  svg(
    "svg",
    { class: "portrait", "aria-hidden": true },
    svg("use", { href: `#dancer-${example}` }),
  );
const brief = (example) => html("bdi", { class: "brief" }, lesson.examples[example].brief);

const pressed = (button) => button.getAttribute("aria-pressed") === "true";

function toggles(button, changed) {
  button.addEventListener("click", () => {
    button.setAttribute("aria-pressed", !pressed(button));
    changed(pressed(button));
  });
}

toggles(
  $("#theme"),
  (light) => (document.documentElement.dataset.theme = light ? "light" : "dark"),
);
