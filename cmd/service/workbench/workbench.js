// Starts the parts, watches the scene's files, and narrates.

import { startControls } from "./controls.js";
import { announce, byId, counted, element, latestOnly, pause } from "./dom.js";
import { startFindings } from "./findings.js";
import { startInspector } from "./inspector.js";
import { isTroubled, showTrouble, startPicture } from "./picture.js";
import { ask, askJson } from "./service.js";
import { refreshShelf, startShelf } from "./shelf.js";
import { NOWHERE, change, decimal, emit, importOptions, levelKey, on, pictureOptions, placeOption, readAddress, view, writeAddress } from "./view.js";
import { goToStart, startWalking } from "./walking.js";

const WATCH_MS = 250;
const SHELF_MS = 10000;
const NARRATION_MS = 500;
const ADDRESS_MS = 500; // browsers limit how often it may change

// ---- Watching ----

let seen = { level: null, tag: null };

function adopt(info, start) {
  Object.assign(view, { info, start });
  const open = view.options.open?.filter((door) => info.things.some(({ id }) => id === door));
  if (open?.length !== view.options.open?.length) change({ open });
  emit("load");
}

const watch = latestOnly(async () => {
  const { scene } = view;
  const [level, options] = [levelKey(), importOptions()];
  const tag = seen.level === level && view.info ? seen.tag : null;
  if (!scene) return;
  try {
    const response = await ask("info", scene, options, tag ? { "If-None-Match": tag } : {});
    if (response.status === 304) return;
    const [info, start] = await Promise.all([response.json(), askJson("walk", scene, options)]);
    if (level !== levelKey()) return;
    if (view.info && !isTroubled()) announce("Reloaded.");
    seen = { level, tag: response.headers.get("ETag") };
    adopt(info, start);
  } catch (error) {
    seen = { level, tag: null };
    if (level === levelKey()) showTrouble(error);
  }
});

// ---- The heading ----

async function goToView(name) {
  const { at, yaw, pitch, camera } = await askJson("walk", view.scene, { ...importOptions(), view: name });
  change({ ...NOWHERE, at: placeOption(at), yaw: decimal(yaw), pitch: decimal(pitch), camera });
}

function showHeading() {
  const { info } = view;
  const title = info?.name || view.scene;
  document.title = `${title} · hexrender`;
  byId("title").textContent = title;
  byId("about").textContent = !info ? "" : [info.sectors > 0 ? counted(info.sectors, "sector") : `${info.size.join("×")} ${info.kind}`,
    counted(info.threats, "threat"), `${info.loot} loot`, counted(info.exits, "exit")].join("  ·  ");
  byId("views").replaceChildren(element("button", { onclick: goToStart }, "start"),
    ...(info?.views ?? []).map(({ name }) =>
      element("button", { onclick: () => goToView(name).catch((error) => announce(error.message)) }, name)));
}

// ---- Narration ----

function itemFor(line) {
  const [, lead = "", rest] = line.match(/^(?:([\w ]+):)?(.*)$/s);
  const item = element("li", {}, element("b", {}, lead && `${lead}:`), rest);
  item.dataset.lead = lead;
  return item;
}

// A line that is still true keeps its place in the page, so that it is not read out again.
function showNarration(text) {
  const list = byId("narration");
  const lines = [...new Set(text.split("\n").filter(Boolean))];
  let next = list.firstChild;
  for (const line of lines) {
    const rest = [];
    for (let item = next; item; item = item.nextSibling) rest.push(item);
    const kept = rest.findIndex((item) => item.textContent === line);
    if (kept < 0) {
      list.insertBefore(itemFor(line), next);
    } else {
      rest.slice(0, kept).forEach((item) => item.remove());
      next = rest[kept].nextSibling;
    }
  }
  [...list.children].slice(lines.length).forEach((item) => item.remove());
}

const narrate = latestOnly(async () => {
  // The picture tells of any trouble.
  await ask("render", view.scene, { ...pictureOptions(), format: "narrate" })
    .then((response) => response.text()).then(showNarration, () => {});
  await pause(NARRATION_MS);
});

const remember = latestOnly(async () => {
  writeAddress();
  await pause(ADDRESS_MS);
});

view.table = await askJson("options");
[startControls, startPicture, startInspector, startWalking, startFindings, startShelf].forEach((start) => start());
on("change", () => {
  if (view.scene && (seen.level !== levelKey() || !view.info)) {
    showHeading();
    watch();
  }
});
on("load", showHeading);
on("drawn", narrate);
on("drawn", remember);
byId("skip").onclick = () => byId("picture").focus();
addEventListener("hashchange", readAddress);
readAddress();
await refreshShelf().catch(showTrouble);
byId("picture").focus();
setInterval(() => document.hidden || watch(), WATCH_MS);
// The picture tells of any trouble.
const lookForScenes = latestOnly(() => document.hidden || refreshShelf().catch(() => {}));
setInterval(lookForScenes, SHELF_MS);
addEventListener("focus", lookForScenes);
