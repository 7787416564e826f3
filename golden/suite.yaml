# Every shipped scene, camera and palette. `make test` checks it; `make golden-update` rewrites it.
# The frames are small so that the files are.
hexrender-suite: 1
options: [--size, 40x14, --fps, 10]

x-cameras: &cameras {camera: [first, orbit, tactical]}
cases:
  - {name: ambush, scene: ../scenes/ambush.snap, matrix: *cameras}
  - {name: bestiary, scene: ../scenes/bestiary.snap, matrix: *cameras}
  - {name: crypt, scene: ../scenes/crypt.snap, matrix: *cameras}
  - {name: field, scene: ../scenes/field.snap, matrix: *cameras}
  - {name: grotto, scene: ../scenes/grotto.snap, matrix: *cameras}
  - {name: rotunda, scene: ../scenes/rotunda.snap, matrix: *cameras}
  - {name: shaft, scene: ../scenes/shaft.snap, matrix: *cameras}
  - {name: unreadable, scene: ../scenes/unreadable.snap}

  - {name: opening, scene: ../scenes/crypt.snap, options: [--size, 120x36]}
  - name: palette
    scene: ../scenes/bestiary.snap
    matrix: {palette: [protan, deutan, tritan, high-contrast]}
  - name: vision
    scene: ../scenes/bestiary.snap
    options: [--color, 256]
    matrix: {vision: [protan, deutan, tritan]}
  - name: terminal
    scene: ../scenes/crypt.snap
    matrix: {color: [256, 16, none], glyphs: [unicode, ascii]}

  - {name: pixels/ambush, scene: ../scenes/ambush.snap, matrix: {display: [1bit, c64], camera: [first, tactical]}}
  - {name: pixels/field, scene: ../scenes/field.snap, matrix: {display: [1bit, c64]}}
  - name: pixels/amortised
    scene: ../scenes/crypt.snap
    options: [--display, 1bit, --amortise, --path, ../scenes/crypt.path, --fps, 60, --frames, "0:30"]

  - {name: walk/ambush, scene: ../scenes/ambush.snap, options: [--size, 24x8, --path, ../scenes/ambush.path]}
  - {name: walk/bestiary, scene: ../scenes/bestiary.snap, options: [--size, 24x8, --path, ../scenes/bestiary.path]}
  - {name: walk/crypt, scene: ../scenes/crypt.snap, options: [--size, 24x8, --path, ../scenes/crypt.path]}
  - {name: walk/field, scene: ../scenes/field.snap, options: [--size, 24x8, --path, ../scenes/field.path]}
  - {name: walk/grotto, scene: ../scenes/grotto.snap, options: [--size, 24x8, --path, ../scenes/grotto.path]}
  - {name: walk/rotunda, scene: ../scenes/rotunda.snap, options: [--size, 24x8, --path, ../scenes/rotunda.path]}
  - {name: walk/shaft, scene: ../scenes/shaft.snap, options: [--size, 24x8, --path, ../scenes/shaft.path]}

  - {name: tracer/column, scene: ../scenes/bestiary.snap, options: [--size, 40x14, --tracer, column, --pitch, -20]}
  - {name: tracer/budget, scene: ../scenes/rotunda.snap, options: [--size, 40x14, "--budget=commands=20,work=100", --duration, 1, --frame, 2]}
