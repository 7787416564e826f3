#!/bin/sh
# Draws docs/gallery/ and writes docs/gallery.md. Takes the program; run it as `make gallery`.
set -eu
program=$1
cd "$(dirname "$0")/.."
rm -rf docs/gallery
mkdir -p docs/gallery

# Draws one picture, and prints the table cell that shows it with its options.
cell() {
    scene=$1 name=$2
    shift 2
    "$program" "scenes/$scene.snap" "$@" --png "docs/gallery/$name.png"
    printf '| ![%s](gallery/%s.png)%s ' "$name" "$name" "${1:+ \`$*\`}"
}

row_of() {
    option=$1
    shift
    for value in "$@"; do
        cell crypt "crypt-$value" "$option" "$value"
    done
    echo '|'
}

{
    cat <<'END'
# Gallery

`make gallery` draws this page. Each scene has a path beside it, so
`hexrender scenes/NAME.snap --path scenes/NAME.path` plays it in a terminal.
END
    for scene in crypt ambush grotto shaft field rotunda bestiary; do
        printf '\n## %s\n\n' "$scene"
        sed -n '/^#/!q; s/^# //p' "scenes/$scene.snap"
        "$program" "scenes/$scene.snap" --png "docs/gallery/$scene.png"
        printf '\n![%s](gallery/%s.png)\n\n| Chase | Plan |\n|---|---|\n' "$scene" "$scene"
        cell "$scene" "$scene-orbit" --camera orbit
        cell "$scene" "$scene-tactical" --camera tactical
        echo '|'
    done
    printf '\n## Pixel displays\n\n| | |\n|---|---|\n'
    for scene in ambush crypt bestiary; do
        cell "$scene" "$scene-1bit" --display 1bit
        cell "$scene" "$scene-c64" --display c64
        echo '|'
    done
    printf '\n## Smaller terminals\n\n| | |\n|---|---|\n'
    row_of --color 256 16
    cell crypt crypt-none --color none
    row_of --glyphs ascii
    printf '\n## Palettes\n\n| | |\n|---|---|\n'
    row_of --palette protan deutan
    row_of --palette tritan high-contrast
} >docs/gallery.md

"$program" scenes/crypt.snap --path scenes/crypt.path --fps 12 --png docs/gallery/walk.png
