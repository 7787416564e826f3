// The audit's findings, each of which takes the player to where it happens.

import { announce, byId, counted, element, latestOnly, markCurrent } from "./dom.js";
import { askJson } from "./service.js";
import { setPlaying } from "./controls.js";
import { NOWHERE, change, importOptions, levelKey, on, optionsOfCommand, placeOption, replaceOptions, view } from "./view.js";
import { askWalker } from "./walking.js";

const MOST_LISTED = 500;
const list = byId("findings");

// Backs away from it, in whichever direction has the most room.
async function standBefore(thing) {
  const options = { ...importOptions(), at: placeOption(thing.at) };
  const reach = 1.6 * view.start.eye;
  const ways = await Promise.all([[0, -1], [-1, 0], [1, 0], [0, 1]].map(async ([east, north]) => {
    const { at } = await askWalker(options, east * reach, north * reach).catch(() => thing);
    const [x, y, z] = thing.at.map((metres, axis) => metres - at[axis]);
    return { at, yaw: Math.atan2(x, y) * 180 / Math.PI, room: Math.hypot(x, y) - 2 * Math.abs(z) };
  }));
  const best = ways.reduce((one, other) => other.room > one.room + 0.01 ? other : one);
  change({
    ...NOWHERE, at: placeOption(best.at), yaw: String((Math.round(best.yaw) + 360) % 360), pitch: "-10",
    camera: best.room > 0.2 * reach ? "first" : "orbit",
  });
}

// A finding about how something looks has no frame of its own.
async function visit(finding) {
  const [, command] = Object.entries(finding.facts).find(([fact]) => /^see\b/.test(fact)) ?? [];
  const thing = view.info?.things.find(({ id, species }) => [id, species].includes(finding.subject));
  setPlaying(false);
  if (command) {
    replaceOptions(optionsOfCommand(command));
    announce(finding.rule === "flash" ? "Playing from here will flash." : `This is the audit's view of ${finding.subject}.`);
  } else if (thing?.at) {
    await standBefore(thing);
    announce(`You stand before ${finding.subject}.`);
  } else {
    announce("This finding has no place of its own.");
  }
}

function itemFor(finding) {
  const button = element("button", { className: finding.severity, title: finding.severity },
    element("span", { className: "rule" }, `${finding.severity === "error" ? "✕" : "△"} ${finding.rule} `,
      element("i", {}, finding.line > 0 ? `line ${finding.line}` : "")),
    element("span", { className: "message" }, finding.message),
    element("span", { className: "fix" }, finding.facts.fix ? `Fix: ${finding.facts.fix}` : ""));
  button.onclick = () => {
    markCurrent(list, button);
    visit(finding);
  };
  return element("li", {}, button);
}

function show(tone, tally, ...items) {
  Object.assign(byId("tally"), { className: tone, textContent: tally });
  list.replaceChildren(...items);
}

const aside = (text) => element("li", { className: "quiet" }, text);

function showReport({ errors, warnings, findings, cases }) {
  const tally = [errors && counted(errors, "error"), warnings && counted(warnings, "warning")];
  show(errors ? "error" : warnings ? "warning" : "pass", tally.filter(Boolean).join(", ") || "passes",
    ...findings.slice(0, MOST_LISTED).map(itemFor));
  if (findings.length === 0) {
    list.append(aside(`Nothing to mend in ${cases[0].facts.judged}.`));
  } else if (findings.length > MOST_LISTED) {
    list.append(aside(`And ${findings.length - MOST_LISTED} more, which hexrender audit lists.`));
  }
}

const audit = latestOnly(async () => {
  if (!view.info) return;
  const level = levelKey();
  const options = { ...importOptions(), map: view.options.map ?? view.info.maps[0] };
  const [report, error] = await askJson("audit", view.scene, options).then((got) => [got], (failure) => [null, failure]);
  if (level === levelKey()) {
    report ? showReport(report) : show("warning", "not done", aside(error.message));
  }
});

export function startFindings() {
  let level = null;
  on("change", () => {
    if (level !== levelKey()) show("", "");
    level = levelKey();
  });
  on("load", () => {
    Object.assign(byId("tally"), { className: "", textContent: "looking…" });
    audit();
  });
}
