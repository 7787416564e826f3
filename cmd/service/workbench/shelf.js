// The list of scenes, and the maps of the chosen one.

import { byId, element, markCurrent } from "./dom.js";
import { askJson } from "./service.js";
import { choose, levelKey, on, view } from "./view.js";

const MOST_LISTED = 500;
const list = byId("scenes");
const filter = byId("filter");

let paths = [];
let chosen = { scene: null, maps: [] }; // kept while another of its maps loads

// From a click, the keys are then wanted for walking; from the keyboard, for going on down the list.
function buttonFor(path, map, ...label) {
  const button = element("button", { title: map ?? path }, ...label);
  Object.assign(button.dataset, { path, map: map ?? "" });
  button.onclick = (event) => {
    choose(path, { map });
    if (event.detail > 0) byId("picture").focus();
  };
  return button;
}

function itemFor(path, maps) {
  const cut = path.lastIndexOf("/") + 1;
  const item = element("li", {}, buttonFor(path, undefined,
    element("span", { className: "folder" }, path.slice(0, cut)), element("span", {}, path.slice(cut))));
  if (maps.length > 0) {
    item.append(element("ul", { className: "maps", ariaLabel: "Maps" },
      ...maps.map((map) => element("li", {}, buttonFor(path, map, element("span", {}, map))))));
  }
  return item;
}

const buttons = () => [...list.querySelectorAll("button")];

function markChosen() {
  const map = (view.options.map ?? chosen.maps[0] ?? "").toUpperCase();
  const own = buttons().filter(({ dataset }) => dataset.path === view.scene);
  markCurrent(list, own.find(({ dataset }) => dataset.map.toUpperCase() === map) ?? own[0]);
}

function show() {
  const words = filter.value.toLowerCase().split(/\s+/);
  const matches = (text) => words.every((word) => text.toLowerCase().includes(word));
  const mapsOf = (path) => path === chosen.scene ? chosen.maps.filter((map) => matches(`${path} ${map}`)) : [];
  const found = paths.filter((path) => matches(path) || mapsOf(path).length > 0);
  const focused = list.contains(document.activeElement) ? document.activeElement.dataset : null;
  list.replaceChildren(...found.slice(0, MOST_LISTED).map((path) => itemFor(path, mapsOf(path))));
  buttons().find(({ dataset }) => dataset.path === focused?.path && dataset.map === focused?.map)?.focus();
  markChosen();
  Object.assign(byId("no-scenes"), {
    hidden: found.length > 0 && found.length <= MOST_LISTED,
    textContent: paths.length === 0 ? "There are no scenes in this folder yet."
      : found.length === 0 ? "No scene matches." : `Filter to see the other ${found.length - MOST_LISTED}.`,
  });
}

export async function refreshShelf() {
  const { root, scenes } = await askJson("scenes");
  const found = scenes.map(({ path }) => path);
  view.root = root ?? ".";
  if (found.join("\n") !== paths.join("\n") || found.length === 0) {
    paths = found;
    show();
  }
  if (!view.scene && paths.length > 0) choose(paths[0]);
}

function stepThrough(event) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) {
    const stops = [filter, ...buttons()];
    stops[stops.indexOf(event.target) + step]?.focus();
    event.preventDefault();
  } else if (event.key === "Enter" && event.target === filter) {
    buttons()[0]?.click();
    byId("picture").focus();
    event.preventDefault();
  }
}

export function startShelf() {
  let level = null;
  filter.oninput = show;
  filter.onkeydown = list.onkeydown = stepThrough;
  addEventListener("keydown", (event) => {
    if (event.key === "/" && !event.target.matches("#filter, #token")) {
      filter.select();
      event.preventDefault();
    }
  });
  on("change", () => {
    if (level !== levelKey()) markChosen();
    level = levelKey();
  });
  on("load", () => {
    chosen = { scene: view.scene, maps: view.info.maps };
    show();
    list.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  });
}
