"""Headless Chromium, driven over its debugging pipe with real key and mouse events."""

import base64
import fcntl
import json
import os
import subprocess
import time

FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --no-proxy-server --remote-debugging-pipe""".split()
KEY_CODES = {"Tab": 9, "Enter": 13, "Escape": 27, "Home": 36, "ArrowLeft": 37, "ArrowUp": 38,
             "ArrowRight": 39, "ArrowDown": 40}
PATIENCE = 60


class Browser:
    def __init__(self, profile, width=1440, height=900):
        its_input, self.output = os.pipe()
        our_input, its_output = os.pipe()

        def plumb():
            ends = [fcntl.fcntl(end, fcntl.F_DUPFD_CLOEXEC, 10) for end in (its_input, its_output)]
            os.dup2(ends[0], 3)
            os.dup2(ends[1], 4)

        self.process = subprocess.Popen(
            [os.environ.get("CHROMIUM", "chromium"), *FLAGS, f"--user-data-dir={profile}",
             *(["--no-sandbox"] if os.geteuid() == 0 else []), "about:blank"],
            preexec_fn=plumb, close_fds=False, stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL)
        os.close(its_input)
        os.close(its_output)
        self.input, self.unread, self.sent = our_input, b"", 0
        self.session, self.complaints = None, []
        self.call("Browser.grantPermissions",
                  permissions=["clipboardReadWrite", "clipboardSanitizedWrite"])
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)["sessionId"]
        for domain in "Runtime", "Log":
            self.call(f"{domain}.enable")
        self.call("Emulation.setFocusEmulationEnabled", enabled=True)
        self.resize(width, height)

    def close(self):
        os.close(self.output)
        self.process.wait(PATIENCE)

    def receive(self):
        while b"\0" not in self.unread:
            more = os.read(self.input, 1 << 20)
            assert more, "Chromium has ended"
            self.unread += more
        text, self.unread = self.unread.split(b"\0", 1)
        message = json.loads(text)
        method, details = message.get("method"), message.get("params")
        if method == "Runtime.exceptionThrown" or (
                method == "Log.entryAdded" and details["entry"]["source"] != "network"):
            self.complaints.append(details)
        return message

    def call(self, method, **params):
        self.sent += 1
        message = {"id": self.sent, "method": method, "params": params}
        if self.session:
            message["sessionId"] = self.session
        os.write(self.output, json.dumps(message).encode() + b"\0")
        while (answer := self.receive()).get("id") != self.sent:
            pass
        assert "error" not in answer, answer
        return answer["result"]

    def resize(self, width, height):
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=height,
                  deviceScaleFactor=1, mobile=False)

    def open(self, url):
        self.call("Page.navigate", url=url)

    def value(self, script):
        answer = self.call("Runtime.evaluate", expression=script, returnByValue=True,
                           awaitPromise=True)
        assert "exceptionDetails" not in answer, (script, answer)
        return answer["result"].get("value")

    def text(self, selector):
        return self.value(f"document.querySelector({json.dumps(selector)})?.textContent ?? ''")

    def until(self, condition, what):
        end = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < end, f"{what()}; {self.complaints}"
            time.sleep(0.02)

    def await_text(self, selector, part):
        self.until(lambda: part in self.text(selector),
                   lambda: f"{selector} never held {part!r}, but {self.text(selector)!r}")

    def key(self, key, kind):
        code = f"Key{key.upper()}" if key.isalpha() and len(key) == 1 else key
        text = "\r" if key == "Enter" else key if len(key) == 1 else ""
        self.call("Input.dispatchKeyEvent", type=kind, key=key, code=code, text=text,
                  windowsVirtualKeyCode=KEY_CODES.get(key, ord(key[0].upper())))

    def press(self, *keys):
        for key in keys:
            self.key(key, "keyDown")
            self.key(key, "keyUp")

    def place(self, selector, across=0.5, down=0.5):
        box = self.value(f"""{{ const found = document.querySelector({json.dumps(selector)});
            found.scrollIntoView({{block: 'nearest'}}); found.getBoundingClientRect().toJSON() }}""")
        return box["x"] + across * box["width"], box["y"] + down * box["height"]

    def mouse(self, kind, x, y, button="none"):
        self.call("Input.dispatchMouseEvent", type=kind, x=x, y=y, button=button, clickCount=1,
                  buttons=int(button == "left" and kind != "mouseReleased"))

    def click(self, selector):
        for kind in "mousePressed", "mouseReleased":
            self.mouse(kind, *self.place(selector), "left")

    def screenshot(self, name):
        with open(name, "wb") as file:
            file.write(base64.b64decode(self.call("Page.captureScreenshot")["data"]))
