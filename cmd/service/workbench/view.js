// What is being looked at: a scene and command-line options, and nothing that they cannot say.

import { pairsOf } from "./service.js";

const IMPORT = ["map", "iwad", "skill", "walls", "roof"];
const PLACE = ["at", "yaw", "pitch", "open"];
const FIXED = { color: "truecolor", glyphs: "unicode" }; // or a terminal would choose its own

export const view = {
  root: ".",
  table: null, // the answer to /options
  scene: null,
  options: { ...FIXED, size: "120x36" },
  fits: true, // the size follows the window
  info: null, // the answer to /info
  start: null, // the scene's own pose
};

// "change": the options; "load": `info` and `start` are new; "drawn": the picture, with its view.
const events = new EventTarget();
export const on = (name, listener) => events.addEventListener(name, (event) => listener(event.detail));
export const emit = (name, detail) => events.dispatchEvent(new CustomEvent(name, { detail }));

const pick = (names) => Object.fromEntries(names.map((name) => [name, view.options[name]]));
export const importOptions = () => pick(IMPORT);
export const walkOptions = () => pick([...IMPORT, ...PLACE]);
export const NOWHERE = Object.fromEntries(PLACE.map((name) => [name, undefined]));

// A pixel display has a size and colours of its own. These are kept for the terminal's return.
export const OF_CELLS = ["size", "color", "glyphs", "palette", "vision"];
export const hasPixels = () => Object.hasOwn(view.table.screens, view.options.display);
export const pictureOptions = () => pick(Object.keys(view.options).filter((name) => !hasPixels() || !OF_CELLS.includes(name)));

// Which level it is: another gives other findings.
export const levelKey = () => JSON.stringify([view.scene, importOptions()]);

// `options` is replaced, never altered, so that whoever is waiting for an answer can keep the old.
export function change(options) {
  view.options = { ...view.options, ...options };
  emit("change");
}

export function choose(scene, options = {}) {
  Object.assign(view, { scene, info: null, start: null });
  change({ ...NOWHERE, map: undefined, time: undefined, camera: undefined, ...options });
}

// Five places give back any Q16.16 number exactly.
export const decimal = (number, places = 5) => String(Number(number.toFixed(places)));
export const fixed = (number, places) => Number(decimal(number, places)).toFixed(places); // never -0.0
export const placeOption = (at) => at?.map((metres) => decimal(metres)).join(",");

export function pose() {
  const { at, yaw, pitch, camera } = view.options;
  return {
    at: at?.split(",").map(Number) ?? view.start?.at,
    yaw: Number(yaw ?? view.start?.yaw ?? 0),
    pitch: Number(pitch ?? view.start?.pitch ?? 0),
    camera: camera ?? view.start?.camera ?? "first",
  };
}

// ---- As a command line ----

// Controls and marks that reorder text are spelt out, so that pasting them cannot act on a terminal.
const spelt = (unseen) =>
  `'$'${[...new TextEncoder().encode(unseen)].map((byte) => `\\x${byte.toString(16).padStart(2, "0")}`).join("")}''`;
const quoted = (word) => /^[\w+,./:=-]+$/.test(word) ? word
  : `'${word.replaceAll("'", "'\\''").replace(/[\p{Cc}\p{Cf}]+/gu, spelt)}'`;

// As from the folder in which the service was started.
function fileWord(name) {
  const path = view.root === "." ? name : `${view.root.replace(/\/+$/, "")}/${name}`;
  return path.startsWith("-") ? `./${path}` : path;
}

// Pairs of an option's name, which may be "", and the rest of its word.
export function commandWords(scene, options) {
  const order = Object.keys(view.table.options);
  const pairs = pairsOf(options).sort(([one], [other]) => order.indexOf(one) - order.indexOf(other));
  return [["", "hexrender"], ["", quoted(fileWord(scene))], ...pairs.map(([name, value]) => value === ""
    ? [`--${name}`, ""]
    : [`--${name}=`, quoted(view.table.options[name].is_file ? fileWord(value) : value)])];
}

// Of pairs, those that the service knows.
function optionsOf(pairs) {
  const options = {};
  for (const [name, value] of pairs.filter(([name]) => Object.hasOwn(view.table.options, name))) {
    options[name] = name === "open" ? [...options.open ?? [], value] : value;
  }
  return options;
}

// Of a command that the audit gave for this level. A sequence becomes the moment of its first frame.
export function optionsOfCommand(command) {
  const words = command.match(/(?:'[^']*'|\\.|[^\s'\\])+/g)
    .map((word) => word.replace(/'([^']*)'|\\(.)/g, "$1$2")).slice(2);
  const pairs = [];
  while (words.length > 0) {
    const [, name, value] = words.shift().match(/^--([^=]*)(?:=(.*))?$/s);
    pairs.push([name, value ?? (words[0]?.startsWith("--") === false ? words.shift() : "")]);
  }
  const { frames, duration, path, ...options } = optionsOf(pairs.filter(([name]) => !IMPORT.includes(name)));
  return frames ? { ...options, time: decimal(parseInt(frames) / 60, 6) } : options;
}

export function replaceOptions(options) {
  view.fits = !options.size;
  view.options = { ...FIXED, size: view.options.size, ...importOptions() };
  change(options);
}

// ---- In the address, so that a view can be bookmarked ----

export function writeAddress() {
  const options = { scene: view.scene, ...view.options, size: view.fits ? null : view.options.size };
  history.replaceState(null, "", `#${new URLSearchParams(pairsOf(options))}`);
}

export function readAddress() {
  const pairs = new URLSearchParams(location.hash.slice(1));
  const { frames, frame, duration, path, ...options } = optionsOf([...pairs]);
  if (pairs.has("scene")) {
    choose(pairs.get("scene"));
    replaceOptions(options);
  }
}
