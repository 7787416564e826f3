"""Uses the workbench of $HEXRENDER as a person would. Run it in an empty folder."""

import base64
import json
import os
import pathlib
import shlex
import shutil
import subprocess

from browser import Browser

PROGRAM = os.environ["HEXRENDER"]
SCENES = pathlib.Path(__file__).resolve().parents[2] / "scenes"
ROOT = pathlib.Path("my levels")
ODD_NAME = "it's <img src=x onerror=window.ran=1> #1?\x1b[2J x.snap"
TOKEN = "0123456789abcdef"
HALL = """hexrender: 1
name: <b>Hall</b>
ambient: 9
lantern: 0
legend: {L: {door: {lock: red}}}
grid:
  map: |
    #####
    #.r.#
    ##L##
    #...#
    ##+##
    #...#
    #.@.#
    #####
"""


def command():
    return page.text("#command")


def option(name):
    words = [word.split("=", 1) for word in shlex.split(command())]
    return next((word[1] for word in words if word[0] == f"--{name}"), None)


def place():
    return [float(metres) for metres in (option("at") or "nan,nan,nan").split(",")]


def choose(path, title):
    page.click(f"[data-path$={json.dumps(path[-7:])}]")
    page.await_text("#title", title)
    page.await_text("#command", path[-7:])


def hold(key, condition):
    page.key(key, "keyDown")
    page.until(condition, command)
    page.key(key, "keyUp")


def canvas_is(png):
    return page.value(f"""(async () => {{
        const bytes = Uint8Array.from(atob("{base64.b64encode(png).decode()}"), (c) => c.charCodeAt(0));
        const [shown, printed] = [document.getElementById("picture"), await createImageBitmap(new Blob([bytes]))]
            .map((image) => {{
                const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
                context.drawImage(image, 0, 0);
                return new Uint32Array(context.getImageData(0, 0, image.width, image.height).data.buffer);
            }});
        return shown.length === printed.length && shown.every((pixel, i) => pixel === printed[i]);
    }})()""")


def picture_of(line):
    search = os.path.dirname(PROGRAM) + os.pathsep + os.environ["PATH"]
    return subprocess.run(f"{line} --png=-", shell=True, executable="bash", env={"PATH": search}, check=True,
                          stdout=subprocess.PIPE).stdout


def expect_command_to_reproduce():
    page.until(lambda: canvas_is(picture_of(command())), lambda: f"{command()} draws otherwise")


def test_token():
    page.until(lambda: page.value("document.getElementById('gate')?.open"), lambda: "no dialog")
    for token, then in ("wrong", ("#gate", "was not its token")), (TOKEN, ("#title", "crypt")):
        page.until(lambda: page.value("document.activeElement.id") == "token", lambda: "no focus")
        page.call("Input.insertText", text=token)
        page.press("Enter")
        page.await_text(*then)
    assert TOKEN not in page.value("location.href")


def test_browsing_by_keyboard():
    page.await_text("#narration[aria-live=polite]", "Threat: cable-rat, ahead")
    page.press("/", "i", "m", "g")
    assert page.text("#scenes") == ODD_NAME
    page.press("Enter")
    page.await_text("#title", "<b>Hall</b>")
    page.await_text("#command", "onerror")
    assert "\x1b" not in command()
    assert page.value("[window.ran, document.activeElement.id]") == [None, "picture"]
    expect_command_to_reproduce()
    page.press("/", "Escape")
    page.await_text("#scenes", "unreadable")

    stops = set()
    for _ in range(32):
        page.press("Tab")
        stops.add(page.value("document.activeElement.id || document.activeElement.name"))
    assert stops >= {"picture", "play", "copy", "camera", "palette", "color", "vision"}, stops


def test_pointing():
    page.mouse("mouseMoved", *page.place("#picture", 0.01, 0.5))
    page.await_text("#cell-name", "stone")
    assert 6 <= int(page.text("#cell-light").split()[1]) <= 9
    page.mouse("mouseMoved", *page.place("#picture"))
    page.await_text("#cell-name", "door")
    column = int(page.text("#cell-place").split()[1].strip(","))
    page.click("#picture")
    page.press("i", "ArrowRight", "ArrowRight")
    page.await_text("#cell-place", f"column {column + 2},")
    page.await_text("#notice[role=status]", "contrast")
    page.press("Escape")
    assert option("yaw") is None
    assert page.value("import('./view.js').then(({ fixed }) => fixed(-0.01, 1))") == "0.0"


def test_walking():
    hold("w", lambda: "needs the red key" in page.text("#notice"))
    assert option("open") == "door-2" and 4 < place()[1] < 5, command()
    page.press("o")
    hold("ArrowUp", lambda: place()[1] > 6.7)
    page.press("w", "w", "w")
    x, y = page.place("#picture")
    for kind, across in ("mousePressed", 0), ("mouseMoved", -500), ("mouseReleased", -500):
        page.mouse(kind, x + across / 2, y + across / 10, "left")
    page.await_text("#command", "--yaw=315 --pitch=9")
    assert place()[1] < 7 and command().count("--open") == 2, command()
    page.await_text("#narration", "Facing north-west")
    expect_command_to_reproduce()


def test_switches():
    for name, value in ("camera", "orbit"), ("palette", "tritan"), ("color", "256"), ("vision", "deutan"):
        before = command()
        page.click(f"[name={name}][value='{value}']")
        page.await_text("#command", f"--{name}={value}")
    assert not canvas_is(picture_of(before))
    page.click("#copy")
    page.await_text("#notice", "Copied")
    copied = page.value("navigator.clipboard.readText()")
    assert canvas_is(picture_of(copied)), copied
    page.until(lambda: "deutan" in page.value("location.hash"), lambda: "no address")
    page.call("Page.reload")
    page.until(lambda: page.value("performance.getEntriesByType('navigation')[0]?.type") == "reload"
               and command() == copied, command)


def test_displays():
    for display in "c64", "1bit":
        page.click(f"[name=display][value='{display}']")
        page.await_text("#command", f"--display={display}")
        assert canvas_is(picture_of(command())), command()
    assert page.value("document.querySelector('[name=palette]').disabled")
    page.await_text("#cell-place", "column 200, row 120")
    page.click("[name=display][value=terminal]")
    page.await_text("#command", "--vision=deutan")


def test_maps():
    choose("two.sok", "")
    page.click(".maps li:nth-child(2) button")
    page.await_text("#command", "--map=")
    page.await_text("#about", "5×3")
    expect_command_to_reproduce()
    choose(ODD_NAME, "Hall")


def test_saving():
    good = picture_of(command())
    (ROOT / ODD_NAME).write_text(HALL + "<i>: 1\n")
    page.await_text("#trouble[role=alert]", ':16:1: unknown key "<i>"')
    assert canvas_is(good)
    (ROOT / ODD_NAME).write_text(HALL.replace("ambient: 9", "ambient: 20"))
    page.until(lambda: page.text("#trouble") == "" and not canvas_is(good), lambda: "not reloaded")
    expect_command_to_reproduce()


def test_findings():
    choose("unreadable.snap", "unreadable keep")
    page.await_text("#tally", "errors")
    report = subprocess.run([PROGRAM, "audit", ROOT / "unreadable.snap", "--json"], capture_output=True)
    findings = json.loads(report.stdout)["findings"]
    assert page.value("document.querySelectorAll('#findings button').length") == len(findings)
    first = next(i for i, finding in enumerate(findings) if "--open" in finding["facts"].get("see", ""))
    page.click(f"#findings li:nth-child({first + 1}) button")
    seen = picture_of(findings[first]["facts"]["see"])
    page.until(lambda: canvas_is(seen), command)
    mimic = next(i for i, finding in enumerate(findings) if finding["rule"] == "mimic-tell")
    page.click(f"#findings li:nth-child({mimic + 1}) button")
    page.await_text("#narration", "doppel, posing as tinker, ahead,")


def test_self_contained():
    names = page.value("performance.getEntriesByType('resource').map((entry) => entry.name)")
    assert names and all(name.startswith(url) for name in names), names
    for width in 400, 800, 1440:
        page.resize(width, 800)
        assert page.value("document.documentElement.scrollWidth <= innerWidth"), width
    assert page.complaints == [], page.complaints


ROOT.mkdir()
for name in "crypt.snap", "unreadable.snap":
    shutil.copy(SCENES / name, ROOT)
(ROOT / ODD_NAME).write_text(HALL)
(ROOT / "two.sok").write_text("######\n#@$ .#\n######\n\n#####\n#@$.#\n#####\n")
with subprocess.Popen([PROGRAM, "serve", "--root", ROOT, "--port", "0"], stdout=subprocess.PIPE,
                      text=True, env={"HEXRENDER_TOKEN": TOKEN}) as server:
    try:
        url = server.stdout.readline().strip()
        page = Browser("workbench-profile", 1200, 640)
        try:
            page.open(url)
            for name, test in list(globals().items()):
                if name.startswith("test_"):
                    test()
                    print(f"workbench, {name}: passed", flush=True)
        finally:
            page.close()
    finally:
        server.terminate()
assert server.returncode == 0
