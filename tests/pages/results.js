// Uses a page of results as a person would. run.sh adds it to the page, and reads the verdict.

const find = (selector) => [...document.querySelectorAll(selector)];
const showing = (selector) =>
  find(selector).filter((element) => element.checkVisibility({ visibilityProperty: true }));
const press = (text) => showing("button").find((button) => button.textContent === text).click();
const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

function same(actual, expected, what) {
  if (JSON.stringify(actual) !== JSON.stringify(expected)) {
    throw new Error(`${what}: ${JSON.stringify(actual)}, not ${JSON.stringify(expected)}`);
  }
}

function report(test) {
  addEventListener("load", () => test()
    .then(() => "passed", (error) => error.message)
    .then((verdict) => (document.documentElement.dataset.verdict = verdict)));
}

// The label of the picture that is uppermost at that share of the overlay's width.
function pictureAt(share) {
  const box = find(".stack")[0].getBoundingClientRect();
  const image = document.elementsFromPoint(box.left + share * box.width, box.top + 20)
    .find((element) => element.tagName === "IMG");
  return find("figure").find((figure) => figure.firstChild.src === image.src).dataset.label;
}

async function testGoldens() {
  same(find(".name").map((name) => name.textContent),
    ["<" + "/script><img src=x onerror=\"window.ran=1\">&amp;'\\x1b[2J", "away"], "names, failures first");
  same(window.ran, undefined, "a name ran");
  same(find(".message")[0].textContent.startsWith("rat no longer drawn"), true, "the message");
  same(find("[src]:not([src^='data:']), [href]").length, 0, "outside files");

  same(showing("img").map((image) => [image.alt, image.naturalWidth]),
    [["expected", 540], ["actual", 540], ["difference", 540]], "pictures");
  same(new Set(showing("img").map((image) => image.y)).size, 1, "rows of pictures");
  same(document.documentElement.scrollWidth <= innerWidth, true, "fits the window");

  press("Slider");
  same([pictureAt(0.3), pictureAt(0.7)], ["expected", "actual"], "the slider at half");
  const slider = find(".stack input")[0];
  slider.value = 80;
  slider.dispatchEvent(new Event("input"));
  same([pictureAt(0.7), pictureAt(0.9)], ["expected", "actual"], "the slider moved");

  press("Blink");
  const seen = [];
  for (await wait(300); seen.length < 3; await wait(600)) {
    seen.push(pictureAt(0.9), showing(".overlay span").map((label) => label.textContent).join());
    same(seen.pop(), seen.at(-1), "the label while blinking");
  }
  same(seen, ["expected", "actual", "expected"], "blinking");
  press("Side by side");
  same(showing("img").length, 3, "pictures again");

  const search = document.getElementById("search");
  search.value = "AWAY";
  search.dispatchEvent(new Event("input"));
  same(showing(".name").map((name) => name.textContent), ["away"], "filtered");
}

async function testVariants() {
  same(showing("button").map((button) => button.textContent), ["normal", "<protan>"], "buttons");
  same(showing("img").map((image) => image.alt), ["a", "difference"], "the first variant");
  press("<protan>");
  same(showing("img").map((image) => image.alt), ["b", "difference"], "the second variant");
}

function pixelsOf(image) {
  const canvas = new OffscreenCanvas(image.naturalWidth, image.naturalHeight).getContext("2d");
  canvas.drawImage(image, 0, 0);
  return new Uint32Array(canvas.getImageData(0, 0, image.naturalWidth, image.naturalHeight).data.buffer);
}

const holds = (image, [red, green, blue]) =>
  pixelsOf(image).includes((255 << 24 | blue << 16 | green << 8 | red) >>> 0);

async function testAudit() {
  same(find(".name").map((name) => name.textContent), ["<b>.snap", "crypt.snap"], "levels");
  same(find("[src]:not([src^='data:']), [href]").length, 0, "outside files");
  same(document.documentElement.scrollWidth <= innerWidth, true, "fits the window");
  const errorFloor = [0x8a, 0x24, 0x18];
  const share = (map) => pixelsOf(map).filter((pixel) => pixel === 0xff18248a).length;
  const maps = find("[data-label=map] img");
  same([maps.length, holds(maps[0], errorFloor)], [2, true], "a map for each");
  same(share(maps[0]) > 20 * share(maps[1]), true, "error rooms, beside the key's one swatch");

  const glances = () => showing(".finding:first-of-type img");
  const ring = [0xe8, 0xf4, 0xff];
  same(glances().map((image) => [image.alt, holds(image, ring)]),
    [["left", false], ["ahead", true], ["right", false], ["with the fix", true]], "the glances");
  same(showing("button").map((button) => button.textContent),
    ["normal", "protan", "deutan", "tritan"], "the eyes");
  const isReddish = (pixel) => (pixel & 255) > (pixel >> 8 & 255) + 20;
  same(pixelsOf(glances()[3]).some(isReddish), true, "red to a normal eye");
  press("deutan");
  same([glances().length, pixelsOf(glances()[3]).some(isReddish)], [4, false], "red to a deutan");
}
