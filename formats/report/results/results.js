"use strict";
// Adds the switches to a page of results. Names only ever reach it as text.

// Slow enough to be safe for people whom flashing harms.
const BLINK_MS = 600;

const main = document.querySelector("main");
const all = (selector, within = document) => [...within.querySelectorAll(selector)];

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

// Lays a gallery's expected picture over its actual one. Null if it lacks either.
function addOverlay(gallery) {
  const [expected, actual] = ["expected", "actual"].map((label) =>
    gallery.querySelector(`[data-label="${label}"] img`));
  if (!expected || !actual) {
    return null;
  }
  const slider = make("input", { type: "range", step: 0.5, ariaLabel: "Share that is expected" });
  const stack = make("div", { className: "stack" }, actual.cloneNode(), expected.cloneNode(), slider);
  const split = () => stack.style.setProperty("--split", `${slider.value}%`);
  slider.addEventListener("input", split);
  split();
  const labels = make("div", { className: "label" },
    make("span", {}, "expected"), make("span", {}, "actual"));
  const overlay = make("div", { className: "overlay" }, stack, labels);
  gallery.after(overlay);
  return { gallery, overlay };
}

// Calls `choose` with a button's value when it is pressed, and at once for the first.
function wireSwitch(group, choose) {
  const buttons = all("button", group);
  for (const button of buttons) {
    button.addEventListener("click", () => {
      buttons.forEach((other) => other.setAttribute("aria-pressed", other === button));
      choose(button.value);
    });
  }
  group.hidden = false;
  buttons[0].click();
}

const comparisons = all(".gallery").map(addOverlay).filter(Boolean);
let blinking;
if (comparisons.length > 0) {
  wireSwitch(document.getElementById("views"), (view) => {
    main.className = view;
    for (const { gallery, overlay } of comparisons) {
      gallery.hidden = view !== "side";
      overlay.hidden = view === "side";
    }
    clearInterval(blinking);
    if (view === "blink") {
      blinking = setInterval(() => main.classList.toggle("actual"), BLINK_MS);
    }
  });
}

const variedFigures = all("[data-variant]");
const variants = new Set(variedFigures.map((figure) => figure.dataset.variant));
if (variants.size > 1) {
  const group = document.getElementById("variants");
  group.append(...[...variants].map((value) => make("button", { value }, value)));
  wireSwitch(group, (variant) => {
    variedFigures.forEach((figure) => (figure.hidden = figure.dataset.variant !== variant));
  });
}

for (const figure of all("figure")) {
  figure.addEventListener("click", () => figure.classList.toggle("enlarged"));
}

document.getElementById("search").addEventListener("input", (event) => {
  const wanted = event.target.value.toLowerCase();
  for (const tested of all(".case")) {
    tested.hidden = !tested.textContent.toLowerCase().includes(wanted);
  }
});
document.getElementById("controls").hidden = false;
