// Keys and mouse. Turning is done here; every step is the service's walker's.

import { announce, byId, latestOnly, nextFrame } from "./dom.js";
import { askJson } from "./service.js";
import { NOWHERE, change, decimal, placeOption, pose, view, walkOptions } from "./view.js";

const WALKING = 2.8 / 1.6; // eye heights a second
const RUNNING = 5.5 / 1.6;
const TURNING = 110; // degrees a second
const SHORTEST_TAP = 0.06; // seconds
const DEGREES_A_PIXEL = 0.18;

// By place on the keyboard, whatever its layout.
const KEYS = {
  KeyW: ["ahead", 1], ArrowUp: ["ahead", 1], KeyS: ["ahead", -1], ArrowDown: ["ahead", -1],
  KeyD: ["aside", 1], KeyA: ["aside", -1],
  ArrowRight: ["turn", 1], KeyE: ["turn", 1], ArrowLeft: ["turn", -1], KeyQ: ["turn", -1],
  KeyR: ["tilt", 1], PageUp: ["tilt", 1], KeyF: ["tilt", -1], PageDown: ["tilt", -1],
};

const canvas = byId("picture");
const held = new Set();
const tapped = new Set(); // since the last step, and perhaps let go already
let isRunning = false;
let wheeled = 0; // seconds of walking ahead that the wheel has asked for
let lockedDoor = null;

function look(turn, tilt) {
  const { yaw, pitch } = pose();
  change({
    ...turn && { yaw: decimal(((yaw + turn) % 360 + 360) % 360, 2) },
    ...tilt && { pitch: decimal(Math.max(-90, Math.min(90, pitch + tilt)), 2) },
  });
}

const withDoor = (id) => [...new Set([...view.options.open ?? [], id])];

function witness({ event, thing }) {
  const name = thing.name ?? thing.id;
  if (event === "opened" || event === "unlocked") {
    change({ open: withDoor(thing.id) });
    announce(`You open ${name}.`);
  } else if (event === "locked-out") {
    lockedDoor = thing.id;
    announce(`${name} needs the ${thing.lock} key. Press O to open it anyway.`);
  } else if (event === "killed-by") {
    announce(`The ${name} would kill a player here.`);
  } else if (event === "took") {
    announce(`A player would take ${name} here.`);
  }
}

export const askWalker = (options, east, north) =>
  askJson("walk", view.scene, { ...options, move: `${decimal(east)},${decimal(north)}` });

// In seconds of walking.
async function step(ahead, aside) {
  const { scene, options } = view;
  const bearing = pose().yaw * Math.PI / 180;
  const speed = (view.start?.eye ?? 1.6) * (isRunning ? RUNNING : WALKING) * (ahead && aside ? Math.SQRT1_2 : 1);
  const [sin, cos] = [speed * Math.sin(bearing), speed * Math.cos(bearing)];
  const wasOutside = !pose().at;
  const result = await askWalker(walkOptions(), ahead * sin + aside * cos, ahead * cos - aside * sin);
  if (scene === view.scene && options.at === view.options.at) {
    change({ at: placeOption(result.at), ...wasOutside && { yaw: decimal(pose().yaw), pitch: "0", camera: "first" } });
    result.events.forEach(witness);
  }
}

const move = latestOnly(async () => {
  for (let last = performance.now(); held.size + tapped.size > 0 || wheeled !== 0;) {
    const now = await nextFrame();
    // The first frame may have begun before the key was pressed.
    const seconds = Math.max(0.002, Math.min(0.1, (now - last) / 1000));
    last = now;
    const gliding = Math.sign(wheeled) * Math.min(Math.abs(wheeled), 2 * seconds);
    const way = { ahead: gliding, aside: 0, turn: 0, tilt: 0 };
    for (const code of new Set([...held, ...tapped])) {
      const [axis, sign] = KEYS[code];
      way[axis] += sign * (held.has(code) ? seconds : SHORTEST_TAP);
    }
    wheeled -= gliding;
    tapped.clear();
    if (way.turn || way.tilt) look(way.turn * TURNING, way.tilt * TURNING / 2);
    if (way.ahead || way.aside) await step(way.ahead, way.aside).catch((error) => announce(error.message));
  }
});

function nextCamera() {
  const cameras = view.table.options.camera.choices;
  change({ camera: cameras[(cameras.indexOf(pose().camera) + 1) % cameras.length] });
  announce(`Camera: ${pose().camera}`);
}

function openLockedDoor() {
  if (view.info?.things.some((thing) => thing.id === lockedDoor)) {
    witness({ event: "unlocked", thing: { id: lockedDoor } });
  }
}

export const goToStart = () => change({ ...NOWHERE, camera: undefined });

function press(event) {
  isRunning = event.shiftKey;
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  const action = { c: nextCamera, o: openLockedDoor, home: goToStart, " ": () => byId("play").click() }[event.key.toLowerCase()];
  if (event.code in KEYS) {
    held.add(event.code);
    tapped.add(event.code);
    move();
  } else if (!action) {
    return;
  } else if (!event.repeat) {
    action();
  }
  event.preventDefault();
}

function drag(down) {
  let last = down;
  canvas.setPointerCapture(down.pointerId);
  canvas.onpointermove = (event) => {
    canvas.classList.add("dragged");
    look((event.clientX - last.clientX) * DEGREES_A_PIXEL, (last.clientY - event.clientY) * DEGREES_A_PIXEL);
    last = event;
  };
  canvas.onlostpointercapture = () => {
    canvas.onpointermove = null;
    canvas.classList.remove("dragged");
  };
}

export function startWalking() {
  canvas.addEventListener("keydown", press);
  addEventListener("keyup", (event) => {
    isRunning = event.shiftKey;
    held.delete(event.code);
  });
  canvas.addEventListener("blur", () => held.clear());
  canvas.addEventListener("pointerdown", (event) => event.button === 0 && drag(event));
  canvas.addEventListener("wheel", (event) => {
    if (!event.ctrlKey && pose().at) {
      event.preventDefault();
      wheeled = Math.max(-0.6, Math.min(0.6, wheeled - event.deltaY / 500));
      move();
    }
  }, { passive: false });
}
