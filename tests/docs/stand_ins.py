"""Small files, under the names that the documents give to a reader's own."""
import json
import shutil
import struct

from manual import CHECKOUT

PLAN = ["#######", "#*.>.*#", "#.....#", "#.....#", "#..@..#", "#######"]
SNAPSHOT = {"hexrender": 1, "grid": {"map": PLAN}}
PATH = "hexrender-path: 1\nkeys: [{time: 0, yaw: 0}, {time: 0.1, yaw: 20}]\n"
TICKS = '{"time": 0.1, "player": {"yaw": 10}}\n'
SQUARE = [(0, 0), (0, 256), (256, 256), (256, 0)]


def vox():
    chunks = b"SIZE" + struct.pack("<5i", 12, 0, 1, 1, 1) + b"XYZI" + struct.pack("<3i4B", 8, 0, 1, 0, 0, 0, 9)
    return b"VOX " + struct.pack("<i4s2i", 150, b"MAIN", 0, len(chunks)) + chunks


def wad():
    room = 'namespace="doom"; sector{heightceiling=128; texturefloor="NUKAGE1"; textureceiling="FLAT1";}'
    room += 'sidedef{sector=0; texturemiddle="STARTAN3";} thing{x=128.0; y=64.0; type=1; single=true;}'
    for i, (x, y) in enumerate(SQUARE):
        room += f"vertex{{x={x}.0; y={y}.0;}} linedef{{v1={i}; v2={(i + 1) % 4}; sidefront=0;}}"
    lumps = [(b"PLAYPAL", bytes(range(256)) * 3)]
    for name in b"MAP01", b"MAP03":
        lumps += [(name, b""), (b"TEXTMAP", room.encode()), (b"ENDMAP", b"")]
    body = directory = b""
    for name, data in lumps:
        directory += struct.pack("<2i8s", 12 + len(body), len(data), name)
        body += data
    return struct.pack("<4s2i", b"IWAD", len(lumps), 12 + len(body)) + body + directory


def tiled(side=16):
    """The same map as XML and as JSON."""
    fences = [21 * (x in (0, side - 1) or y in (0, side - 1)) for y in range(side) for x in range(side)]
    layers = {"Ground": [1] * side * side, "Fences": fences}
    size = {"width": side, "height": side}
    head = {"orientation": "orthogonal", **size, "tilewidth": 8, "tileheight": 8}
    tiles = {"firstgid": 1, "name": "town", "tilecount": 32, "columns": 8, "tilewidth": 8, "tileheight": 8}

    def attributes(values):
        return " ".join(f'{key}="{value}"' for key, value in values.items())

    xml = f"<map {attributes(head)}><tileset {attributes(tiles)}/>"
    for name, data in layers.items():
        xml += f'<layer name="{name}" {attributes(size)}><data encoding="csv">{str(data)[1:-1]}</data></layer>'
    listed = [{"type": "tilelayer", "name": name, **size, "data": data} for name, data in layers.items()]
    return xml + "</map>", json.dumps({"type": "map", **head, "tilesets": [tiles], "layers": listed})


def furnish(folder):
    scene = json.dumps(SNAPSHOT) + "\n"
    files = {
        **dict.fromkeys(["room.snap", "crypt.snap", "my.snap", "level.snap", "levels/a.snap"], scene),
        **dict.fromkeys(["room.txt", "maps/a.txt"], "\n".join(PLAN) + "\n"),
        **dict.fromkeys(["walk.path", "turn.path", "tour.path"], PATH),
        **dict.fromkeys(["castle.vox", "tower.vox"], vox()),
        **dict.fromkeys(["freedoom2.wad", "mymap.wad"], wad()),
        **dict(zip(["town.tmx", "town.tmj"], tiled())),
        "boxoban.txt": "; 17\n######\n#@$ .#\n######\n",
        "run.jsonl": scene + TICKS,
        "bin/game": f"#!/bin/sh\ncat <<END\n{scene}{TICKS}END\n",
        "bin/espeak": "#!/bin/sh\ngrep -q Exit\n",
    }
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        path.chmod(0o755 if name.startswith("bin/") else 0o644)
    for name in "scenes", "examples":
        shutil.copytree(CHECKOUT / name, folder / name)
