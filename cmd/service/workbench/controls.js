// The switches for the view, the scene's clock, and the command line.

import { announce, byId, element, latestOnly, nextFrame } from "./dom.js";
import { OF_CELLS, change, commandWords, decimal, fixed, hasPixels, on, pose, view } from "./view.js";

const SWITCHES = { camera: "Camera", display: "Display", color: "Colour depth", palette: "Palette", vision: "Simulated vision" };
const SHORT_NAMES = { "high-contrast": "contrast", "1bit": "1-bit", c64: "C64" };
const SIZES = ["80x24", "120x36", "160x48", "240x67"];
const SHORTEST_TIMELINE = 10; // seconds

// The first choice goes without saying, except where a scene or a terminal would choose another.
function set(name, choice) {
  const isImplied = !["camera", "color", "glyphs"].includes(name) && choice === view.table.options[name].choices[0];
  change({ [name]: isImplied ? undefined : choice });
}

const valueOf = (name) =>
  name === "camera" ? pose().camera : view.options[name] ?? view.table.options[name].choices[0];

function switchFor(name, title) {
  const labels = view.table.options[name].choices.map((value) => element("label", {},
    element("input", { type: "radio", name, value, onchange: () => set(name, value) }), SHORT_NAMES[value] ?? value));
  return element("fieldset", {}, element("legend", {}, title), element("div", { className: "choices" }, ...labels));
}

function menuFor(id, title, values, chooseValue) {
  const menu = element("select", { id, onchange: () => chooseValue(menu.value) },
    ...values.map((value) => element("option", {}, value)));
  return element("label", {}, title, menu);
}

function setSize(size) {
  view.fits = size === "fit";
  change(view.fits ? {} : { size });
}

function showOptions() {
  for (const radio of byId("controls").querySelectorAll("input")) {
    radio.checked = radio.value === valueOf(radio.name);
  }
  for (const control of byId("controls").querySelectorAll("input, select")) {
    control.disabled = hasPixels() && OF_CELLS.includes(control.name || control.id);
  }
  byId("size").value = view.fits ? "fit" : view.options.size;
  byId("glyphs").value = valueOf("glyphs");
  const time = Number(view.options.time ?? 0);
  byId("time").value = time;
  byId("clock").textContent = `${time.toFixed(2)} s`;
  const { at, yaw, pitch } = pose();
  byId("pose").textContent = `${at?.map((metres) => fixed(metres, 2)).join(", ") ?? "the whole model"}` +
    `   yaw ${Math.round(yaw) % 360}°   pitch ${Math.round(pitch)}°`;
}

// ---- Time ----

const isPlaying = () => byId("play").ariaPressed === "true";
const setTime = (seconds) => change({ time: seconds > 0 ? decimal(seconds, 3) : undefined });

const play = latestOnly(async () => {
  for (let last = await nextFrame(), now = last; isPlaying(); last = now, now = await nextFrame()) {
    setTime((Number(view.options.time ?? 0) + Math.min(0.1, (now - last) / 1000)) % byId("time").max);
  }
});

export function setPlaying(plays) {
  byId("play").ariaPressed = plays;
  play();
}

// ---- The command line ----

function showCommand({ scene, options }) {
  byId("command").replaceChildren(...commandWords(scene, options).flatMap(([name, rest], index) =>
    [index > 0 ? " " : "", element("span", {}, element("i", {}, name), rest)]));
}

// Only a secure page has a clipboard, and one that is reached by another address is not secure.
async function copyCommand() {
  try {
    await navigator.clipboard.writeText(byId("command").textContent);
    announce("Copied the command line.");
  } catch {
    getSelection().selectAllChildren(byId("command"));
    announce(document.execCommand("copy") ? "Copied the command line." : "The command line is selected, for you to copy.");
  }
}

export function startControls() {
  const cellsIn = (size) => size.split("x").reduce((columns, rows) => columns * rows);
  byId("controls").append(
    ...Object.entries(SWITCHES).map(([name, title]) => switchFor(name, title)),
    menuFor("size", "Size", ["fit", ...SIZES.filter((size) => cellsIn(size) <= view.table.max_cells)], setSize),
    menuFor("glyphs", "Glyphs", view.table.options.glyphs.choices, (value) => set("glyphs", value)));
  // After a click the keys are wanted for walking. The arrow keys also click, but at no place.
  byId("controls").onclick = (event) => event.target.type === "radio" && event.detail > 0 && byId("picture").focus();
  byId("time").oninput = () => setTime(Number(byId("time").value));
  byId("play").onclick = () => setPlaying(!isPlaying());
  byId("copy").onclick = copyCommand;
  on("change", showOptions);
  on("drawn", showCommand);
  on("load", () => {
    byId("time").max = Math.max(SHORTEST_TIMELINE, Math.ceil(view.info.last_change + 2));
    showOptions();
  });
  showOptions();
}
