// The picture: the service's own PNG, with one request in flight and no other queued.

import { byId, element, latestOnly } from "./dom.js";
import { ask } from "./service.js";
import { change, emit, on, pictureOptions, view } from "./view.js";

const CELL_WIDTH = 9;
const CELL_HEIGHT = 18;
const stage = byId("stage");
const canvas = byId("picture");
const context = canvas.getContext("2d", { alpha: false });

let shown = null; // the scene and options of what is on the canvas

export function showTrouble(error) {
  const box = byId("trouble");
  if (error === null) {
    box.replaceChildren();
  } else if (box.lastChild?.textContent !== error.message) {
    box.replaceChildren(element("b", {}, shown ? "This is the last good picture" : "Nothing to show"),
      element("code", {}, error.message));
  }
}

export const isTroubled = () => byId("trouble").hasChildNodes();

// As large as fits, but in whole pixels if that loses little: dithering cannot be resampled.
function layOut() {
  const room = Math.min(stage.clientWidth / canvas.width, stage.clientHeight / canvas.height);
  const whole = Math.floor(room * devicePixelRatio) / devicePixelRatio;
  const scale = room >= 1 && room < 1.1 ? 1 : whole > 0.8 * room ? whole : room;
  const width = Math.round(canvas.width * scale) || 0;
  const height = Math.round(canvas.height * scale) || 0;
  canvas.classList.toggle("sharp", scale === whole || scale * devicePixelRatio >= 2);
  Object.assign(byId("frame").style, {
    width: `${width}px`,
    height: `${height}px`,
    left: `${(stage.clientWidth - width) >> 1}px`,
    top: `${(stage.clientHeight - height) >> 1}px`,
  });
}

function paint(image) {
  if (canvas.width !== image.width || canvas.height !== image.height) {
    Object.assign(canvas, { width: image.width, height: image.height });
    layOut();
  }
  context.drawImage(image, 0, 0);
  image.close();
}

const draw = latestOnly(async () => {
  const [scene, options] = [view.scene, pictureOptions()];
  if (!scene) return;
  try {
    const response = await ask("render", scene, { ...options, format: "png" });
    paint(await createImageBitmap(await response.blob(), { colorSpaceConversion: "none" }));
    shown = { scene, options };
    showTrouble(null);
    emit("drawn", shown);
  } catch (error) {
    if (shown?.scene !== scene) {
      shown = null;
      context.clearRect(0, 0, canvas.width, canvas.height);
    }
    showTrouble(error);
  }
});

// Never taller than it is wide, or the view would be stretched at its ends.
function fit() {
  const shrink = Math.min(1, Math.sqrt(
    view.table.max_cells * CELL_WIDTH * CELL_HEIGHT / (stage.clientWidth * stage.clientHeight)));
  const cells = (pixels, side, most) => Math.max(1, Math.min(most, Math.floor(pixels * shrink / side)));
  const columns = cells(stage.clientWidth, CELL_WIDTH, 1000);
  const size = `${columns}x${cells(stage.clientHeight, CELL_HEIGHT, Math.min(500, columns >> 1))}`;
  if (view.fits && size !== view.options.size) {
    change({ size });
  }
}

export function startPicture() {
  on("change", fit);
  on("change", draw);
  on("load", draw);
  new ResizeObserver(() => {
    layOut();
    fit();
  }).observe(stage);
}
