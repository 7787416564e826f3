"""A real validator, given the schema, agrees with the program's reader."""
import json
import subprocess
import unittest

import jsonschema
import yaml

from manual import CHECKOUT, PROGRAM, SHARE, scenes_shown

SCHEMA = json.loads((SHARE / "scene.schema.json").read_text())
VALIDATOR = jsonschema.Draft7Validator(SCHEMA)
ROOM = {"hexrender": 1, "grid": {"map": ["####", "#@r#", "####"]}}

# Each is laid over ROOM, where a null removes a key of ROOM's.
SOUND = """
x-editor: {anything: [1]}
held: wand
held: null
paused: true
player: null
player: {eye: 1.2, status: [burning, cursed]}
hints: [press z, {text: zap, key: 1, x-mine: 0}]
events: [damage, {kind: title, name: 1984}]
actors: [{species: warden, at: [1.5, 1.5, 0], visible: null, status: blessed}]
legend: {T: {loot: true}, w: {actor: warden}, g: {light: 12}, d: {door: {open: true}}, x-note: hello}
materials: {slime: {reflectance: 0.5}, stone: {reflectance: [0, 1, 0], blocks: sight, image: null}}
ticks: [{time: 1, actors: [{id: cable-rat-1, dying: true}], player: {yaw: 3}, held: null}, {time: 2, remove: [cable-rat-1]}]
{grid: null, voxels: {size: [2, 2, 2], outside: solid, chunks: [{at: [0, 0, 0], size: [1, 1, 1], light: AA==}]}}
"""
MISTAKEN = """
hexrender: null
hexrender: 2
grid: null
voxels: {size: [1, 1, 1]}
lines: []
actor: []
stratum: shallow
ambient: 24
ambient: 1.5
grid: {height: 3}
grid: {map: ["#@#"], hieght: 3}
player: {at: [1, 1]}
player: {pitch: 91}
player: {eye: 0}
player: {status: [burning, wet]}
actors: [warden]
actors: [{species: warden}]
actors: {species: warden, at: [1, 1, 0]}
lights: [{at: [1, 1, 1], color: red}]
lights: [{at: [1, 1, 1], colour: "#ff0000"}]
doors: [{at: [1, 1, 0], open: ajar}]
ropes: [{from: [1, 1, 1]}]
events: [explosion]
species: {imp: {glyph: imp}}
species: {imp: {role: loot}}
legend: {TT: {material: wood}}
legend: {T: wood}
legend: {T: {loot: {at: [1, 1, 0]}}}
materials: {slime: {color: "#00ff00", reflectance: 0.5}}
materials: {slime: {image: {columns: 1, rows: 1}}}
ticks: [{paused: true}]
ticks: [{time: -1}]
ticks: [{time: 1, player: {eye: 1}}]
ticks: [{time: 1, loot: [{name: gold}]}]
views: {top: {time: 0}}
{grid: null, voxels: {size: [2, 2.5, 2]}}
{grid: null, voxels: {size: [2, 2, 2], kind: sectors}}
{grid: null, voxels: {size: [2, 2, 2], boxes: [{from: [0, 0, 0], to: [1, 1, 1]}]}}
{grid: null, voxels: {size: [2, 2, 2], chunks: [{at: [0, 0, 0], size: [1, 1, 1]}]}}
{grid: null, sectors: [{polygon: [[0, 0], [4, 0]]}]}
{grid: null, import: {unit: 2}}
"""


def parse(text):
    return yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))


def run(*words, text=None):
    return subprocess.run([PROGRAM, *words], input=text, capture_output=True, text=True)


class Schema(unittest.TestCase):
    def test_it_is_a_schema(self):
        VALIDATOR.check_schema(SCHEMA)

    def test_shipped_and_documented_scenes_are_valid(self):
        shipped = [path.read_text() for path in (CHECKOUT / "scenes").glob("*.snap")]
        for text in shipped + scenes_shown():
            VALIDATOR.validate(parse(text))

    def test_what_the_program_writes_is_valid(self):
        VALIDATOR.validate(parse(run("generate", "--seed", "7").stdout))
        for name in "ambush", "rotunda":
            VALIDATOR.validate(json.loads(run("convert", CHECKOUT / f"scenes/{name}.snap", "-", "--to=json").stdout))

    def test_it_judges_as_the_reader_does(self):
        for lines, is_sound in (SOUND, True), (MISTAKEN, False):
            for line in lines.strip().splitlines():
                with self.subTest(line):
                    scene = {k: v for k, v in {**ROOM, **parse(line)}.items() if v is not None or k not in ROOM}
                    self.assertEqual(run("info", "-", text=json.dumps(scene)).returncode, 0 if is_sound else 2)
                    self.assertEqual(VALIDATOR.is_valid(scene), is_sound)
