// Pointing at a cell, with the mouse or, after I, with the arrow keys.

import { announce, byId, latestOnly, pause } from "./dom.js";
import { askJson } from "./service.js";
import { fixed, on, view } from "./view.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const canvas = byId("picture");

let shown = null;
let point = null; // shares of the picture's width and height; null is its middle, unmarked
let isByKey = false;
let isToBeSaid = false;

// A pixel display has a pixel where a terminal has a cell.
let grid = [1, 1];

const cellAt = ([x, y]) => [x, y].map((share, axis) =>
  Math.max(0, Math.min(grid[axis] - 1, Math.floor(share * grid[axis]))));

function placeCursor() {
  const cursor = byId("cursor");
  cursor.hidden = point === null;
  if (point) {
    const [column, row] = cellAt(point);
    const percent = (cells, axis) => `${100 * cells / grid[axis]}%`;
    Object.assign(cursor.style,
      { left: percent(column, 0), top: percent(row, 1), width: percent(1, 0), height: percent(1, 1) });
  }
}

function show(cell) {
  const name = cell.thing ? cell.thing.name ?? cell.thing.id : cell.material ?? "nothing";
  const contrast = `${(Math.floor(cell.contrast * 100) / 100).toFixed(2)}:1`;
  const shade = "░▒▓".indexOf(cell.glyph) + 1; // enlarged, its dots would hide its colour
  const texts = {
    "cell-place": `column ${cell.column}, row ${cell.row}`,
    "cell-kind": cell.thing?.kind ?? "material",
    "cell-name": name,
    "cell-light": cell.light === null ? "–" : `level ${cell.light}`,
    "cell-contrast": contrast,
    "cell-at": cell.at?.map((metres) => fixed(metres, 1)).join(", ") ?? "–",
    swatch: shade > 0 ? "" : cell.glyph,
  };
  for (const [id, text] of Object.entries(texts)) {
    byId(id).textContent = text;
  }
  byId("light-meter").value = cell.light ?? 0;
  byId("swatch").title = `${cell.fg} on ${cell.bg}`;
  Object.assign(byId("swatch").style,
    { color: cell.fg, background: `color-mix(in srgb, ${cell.fg} ${25 * shade}%, ${cell.bg})` });
  if (isToBeSaid) {
    announce(`${name}, ${cell.light === null ? "" : `light ${cell.light}, `}contrast ${contrast}`);
    isToBeSaid = false;
  }
}

const inspect = latestOnly(async () => {
  if (!shown) return;
  const cell = cellAt(point ?? [0.5, 0.5]).join(",");
  // The picture tells of any trouble.
  await askJson("cell", shown.scene, { ...shown.options, cell }).then(show, () => {});
  await pause(40);
});

function pointAt(place) {
  point = place;
  isToBeSaid = isByKey;
  placeCursor();
  inspect();
}

function press(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key.toLowerCase() === "i" || (event.key === "Escape" && isByKey)) {
    isByKey = !isByKey;
    announce(isByKey ? "The arrow keys now point; Escape ends that." : "The arrow keys walk again.");
    pointAt(isByKey ? point ?? [0.5, 0.5] : null);
  } else if (isByKey && event.key in ARROWS) {
    pointAt(cellAt(point).map((cells, axis) =>
      (cells + 0.5 + ARROWS[event.key][axis] * (event.shiftKey ? 5 : 1)) / grid[axis]));
  } else {
    return;
  }
  event.preventDefault();
}

export function startInspector() {
  on("drawn", (drawn) => {
    shown = drawn;
    grid = view.table.screens[drawn.options.display] ?? drawn.options.size.split(/x/i).map(Number);
    placeCursor();
    inspect();
  });
  canvas.addEventListener("keydown", press);
  canvas.addEventListener("pointermove", (event) => {
    const box = canvas.getBoundingClientRect();
    isByKey = false;
    pointAt(event.buttons !== 0 ? null
      : [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height]);
  });
  canvas.addEventListener("pointerleave", () => isByKey || pointAt(null));
}
