#!/usr/bin/env python3
"""Burrow: dig for gems, zap the rats, and leave by the door that opens.

A whole game whose only graphics code is print(json.dumps(...)).

    examples/burrow.py                              play it
    examples/burrow.py --demo | hexrender --stream  watch it play itself
    examples/burrow.py --demo --fast > run.jsonl    record that
"""
import argparse
import json
import os
import random
import subprocess
import sys
import time
from collections import deque
from typing import IO, Any, Callable, Iterator

Cell = tuple[int, int]
Message = dict[str, Any]

SIDE = 13  # cells, each two metres wide
HEADINGS = [(0, 1), (1, 0), (0, -1), (-1, 0)]
CAMERAS = ["first", "orbit", "tactical"]
START, DOOR, EXIT = (1, 1), (SIDE - 2, SIDE - 1), (SIDE - 2, SIDE)
TICKS_A_SECOND, TICKS_A_MOVE, TICKS_A_RAT_MOVE, TICKS_A_RAT = 10, 4, 6, 40
GEMS, WAND_REACH = 5, 3
ALIASES = {"up": "w", "down": "s", "left": "a", "right": "d"}


def step(cell: Cell, heading: int) -> Cell:
    east, north = HEADINGS[heading % 4]
    return cell[0] + east, cell[1] + north


def at(cell: Cell, height: float = 0) -> list[float]:
    return [2 * cell[0] + 1, 2 * cell[1] + 1, 1 + height]


def between(start: Cell, end: Cell, share: float) -> list[float]:
    return [a + (b - a) * share for a, b in zip(at(start), at(end))]


def box(cell: Cell, material: str, bottom: int = 1, top: int = 4) -> Message:
    x, y = 2 * cell[0], 2 * cell[1]
    return {"from": [x, y, bottom], "to": [x + 2, y + 2, top],
            "material": material}


def first_step(start: Cell, goals: set[Cell], ways: set[Cell]) -> int | None:
    """The heading that begins a shortest way to any of the goals."""
    seen = {start}
    queue = deque((step(start, heading), heading) for heading in range(4))
    while queue:
        cell, first = queue.popleft()
        if cell in ways and cell not in seen:
            if cell in goals:
                return first
            seen.add(cell)
            queue.extend((step(cell, heading), first) for heading in range(4))
    return None


class Game:
    def __init__(self, seed: int) -> None:
        self.dice = random.Random(seed)
        inside = [(x, y) for x in range(1, SIDE - 1)
                  for y in range(1, SIDE - 1)]
        self.open = {(x, y) for x, y in inside
                     if x % 4 and y % 4 or self.dice.random() < 0.3}
        self.walls = set(inside) - self.open
        places = sorted(self.open - {START})
        self.gems = set(self.dice.sample(places, GEMS))
        self.rats: dict[str, tuple[Cell, Cell]] = {}  # going from and to
        self.cell, self.heading, self.camera, self.health = START, 0, 0, 5
        self.count = 0
        self.motion: deque[Message] = deque()  # the player's next few ticks
        self.ending = ""
        self.tick: Message = {}

    def snapshot(self) -> Message:
        boxes = [{"from": [0, 0, 0], "to": [2 * SIDE, 2 * SIDE + 4, 5],
                  "material": "stone"}]
        for cell in sorted(self.open | self.walls | {DOOR, EXIT}):
            boxes += [box(cell, "flagstone", 0, 1),
                      box(cell, "brick" if cell in self.walls else "air")]
        return {
            "hexrender": 1,
            "voxels": {"size": [2 * SIDE, 2 * SIDE + 4, 5], "boxes": boxes,
                       "outside": "solid"},
            "player": {"at": at(START), "pitch": -6},
            "held": "wand",
            "loot": [{"id": f"gem {cell}", "name": "gem", "at": at(cell),
                      "color": "#60ffd0"} for cell in sorted(self.gems)],
            "lights": [{"id": f"glow {cell}", "at": at(cell, 1), "level": 11,
                        "color": "#40ffc0", "flame": False}
                       for cell in sorted(self.gems)]
            + [{"at": at(EXIT, 2), "color": "#b0d0ff", "flame": False}],
            "doors": [{"id": "door", "at": at(DOOR), "lock": "gems"}],
            "exits": [{"at": at(EXIT)}],
            "hints": [self.status(), {"key": "wasd", "text": "walk and dig"},
                      {"key": "space", "text": "zap"},
                      {"key": "t", "text": "torch"},
                      {"key": "c", "text": "camera"},
                      {"key": "q", "text": "quit"}],
            "events": [{"kind": "title", "name": "BURROW"}],
        }

    def status(self) -> Message:
        return {"id": "status", "active": True,
                "text": f"health {self.health}, gems left {len(self.gems)}"}

    def add(self, key: str, *items: Any) -> None:
        self.tick.setdefault(key, []).extend(items)

    def sound(self, cell: Cell, caption: str, loudness: int = 12) -> None:
        self.add("sounds", {"at": at(cell, 1), "caption": caption,
                            "loudness": loudness})

    def glide(self, cell: Cell, turn: int) -> None:
        for tick in range(1, TICKS_A_MOVE + 1):
            share = tick / TICKS_A_MOVE
            self.motion.append({"at": between(self.cell, cell, share),
                                "yaw": 90 * (self.heading + turn * share)})
        self.cell, self.heading = cell, (self.heading + turn) % 4

    def walk(self, cell: Cell) -> None:
        if cell in self.walls:
            self.walls.remove(cell)
            self.open.add(cell)
            self.add("boxes", box(cell, "air"))
            self.add("particles", {"kind": "dust", "at": at(cell, 0.5),
                                   "count": 60})
            self.sound(cell, "bricks fall")
            self.glide(self.cell, 0)
        elif cell in self.open:
            self.glide(cell, 0)

    def target(self) -> str | None:
        cell = self.cell
        for _ in range(WAND_REACH + 1):
            for rat, cells in self.rats.items():
                if cell in cells and cell in self.open:
                    return rat
            cell = step(cell, self.heading) if cell in self.open else cell
        return None

    def zap(self) -> None:
        rat = self.target()
        hit = self.rats.pop(rat)[1] if rat else step(self.cell, self.heading)
        self.add("remove", *([rat] if rat else []))
        self.add("particles", {"at": at(hit, 0.4), "count": 40 if rat else 8})
        self.sound(hit, "a crackle")
        self.glide(self.cell, 0)

    def obey(self, key: str) -> None:
        if key in ("w", "s"):
            self.walk(step(self.cell, self.heading + 2 * (key == "s")))
        elif key in ("a", "d"):
            self.glide(self.cell, 1 if key == "d" else -1)
        elif key == " ":
            self.zap()
        elif key == "t":
            self.add("lights", {"id": f"torch {self.cell}",
                                "at": at(self.cell, 2.2)})
        elif key == "c":
            self.camera = (self.camera + 1) % len(CAMERAS)
            self.tick["player"] = {"camera": CAMERAS[self.camera]}

    def arrive(self) -> None:
        if self.cell in self.gems:
            self.gems.remove(self.cell)
            self.add("remove", f"gem {self.cell}", f"glow {self.cell}")
            self.add("particles", {"kind": "mote", "at": at(self.cell, 1)})
            self.add("hints", self.status())
            if not self.gems:
                self.open |= {DOOR, EXIT}
                self.add("doors", {"id": "door", "open": True})
                self.sound(DOOR, "a door grinds open", 60)
        if self.cell == EXIT:
            self.ending = "YOU ARE OUT"

    def move_rats(self) -> None:
        phase = self.count % TICKS_A_RAT_MOVE
        for rat, (start, end) in list(self.rats.items()):
            if phase == 0:
                heading = first_step(end, {self.cell}, self.open)
                start = end
                end = start if heading is None else step(start, heading)
                if end == self.cell:
                    end = start
                    self.health = max(self.health - 1, 0)
                    self.add("events", "damage")
                    self.add("hints", self.status())
                self.rats[rat] = start, end
            place = between(start, end, phase / TICKS_A_RAT_MOVE)
            self.add("actors", {"id": rat, "at": place})
        if self.count % TICKS_A_RAT == 20 and len(self.rats) < 4:
            lair = self.dice.choice(sorted(
                (x, y) for x, y in self.open
                if abs(x - self.cell[0]) + abs(y - self.cell[1]) > 4))
            self.rats[f"rat {self.count}"] = lair, lair
            self.add("actors", {"id": f"rat {self.count}",
                                "species": "cable-rat", "at": at(lair)})
            self.sound(lair, "scratching", 30)
        if self.health == 0:
            self.ending = "THE RATS WIN"

    def play(self, next_key: Callable[["Game"], str]) -> Iterator[Message]:
        yield self.snapshot()
        while not self.ending:
            self.count += 1
            self.tick = {"time": self.count / TICKS_A_SECOND}
            key = "" if self.motion else next_key(self)
            if key == "q":
                return
            self.obey(key)
            if self.motion:
                self.tick["player"] = self.motion.popleft()
            if not self.motion:
                self.arrive()
            self.move_rats()
            if self.ending:
                self.add("events", {"kind": "title", "name": self.ending})
            yield self.tick
        for count in range(self.count + 1, self.count + 2 * TICKS_A_SECOND):
            yield {"time": count / TICKS_A_SECOND}


def bot(game: Game) -> str:
    if game.target():
        return " "
    near = {end for _, end in game.rats.values()} & {
        step(game.cell, heading) for heading in range(4)}
    heading = first_step(game.cell, near or game.gems or {EXIT},
                         game.open | game.walls)
    return "w" if heading is None else "wdda"[(heading - game.heading) % 4]


def keyboard(keys: IO[bytes]) -> Callable[[Game], str]:
    """The last key since the last move, from the lines of --keys."""
    def last_key(_: Game) -> str:
        events = [json.loads(line) for line in keys.readlines()]
        pressed = [event["key"] for event in events
                   if event["event"] in ("typed", "pressed", "repeated")]
        key = "q" if "q" in pressed else pressed[-1] if pressed else ""
        return ALIASES.get(key, key)
    return last_key


def send(messages: Iterator[Message], out: IO[str], fast: bool) -> None:
    due = time.monotonic()
    for message in messages:
        print(json.dumps(message), file=out, flush=True)
        due = max(due + 1 / TICKS_A_SECOND, time.monotonic())
        time.sleep(0 if fast else max(due - time.monotonic(), 0))


def play_on_terminal(game: Game, options: list[str]) -> int:
    program = os.environ.get("HEXRENDER", "hexrender")
    ours, theirs = os.pipe()
    os.set_blocking(ours, False)
    command = [program, "--stream", "--keys", str(theirs), *options]
    try:
        viewer = subprocess.Popen(command, stdin=subprocess.PIPE, text=True,
                                  pass_fds=[theirs])
    except FileNotFoundError:
        sys.exit(f"no {program}; install it, or set HEXRENDER to its path")
    with viewer, open(ours, "rb") as keys:
        assert viewer.stdin is not None
        send(game.play(keyboard(keys)), viewer.stdin, fast=False)
    return viewer.returncode


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, epilog="Other options are passed to hexrender.",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False)
    parser.add_argument("--demo", action="store_true",
                        help="play by itself, to standard output")
    parser.add_argument("--fast", action="store_true",
                        help="do not wait between the demo's ticks")
    parser.add_argument("--seed", type=int, default=1, help="which burrow")
    arguments, options = parser.parse_known_args()
    game = Game(arguments.seed)
    try:
        if not arguments.demo:
            return play_on_terminal(game, options)
        send(game.play(bot), sys.stdout, arguments.fast)
    except (BrokenPipeError, KeyboardInterrupt):
        os._exit(1)  # the viewer has gone, and there is nowhere to flush to
    return 0


if __name__ == "__main__":
    sys.exit(main())
