#!/bin/sh
# run.sh BUILD SECONDS LEVELS [READER...]: seeds and runs the fuzzers. What they learn and find stays
# in BUILD; make a finding into a test of its reader.
set -eu
build=$(realpath "$1") seconds=$2 levels=$3
shift 3
[ $# -gt 0 ] || set -- snap snapb vox wad tiled grids streams records requests
program=$build/hexrender

real_levels() {
    [ -z "$levels" ] || find "$levels" -type f -size -64k -iregex ".*\.\($1\)"
}

seed() {
    case $1 in
    snap) cp scenes/*.snap scenes/*.path tests/convert/samples/*.snap "$2" ;;
    vox | wad) real_levels "$1" | xargs -r cp -f -t "$2" ;;
    grids) real_levels 'cub\|map\|txt' | xargs -r cp -f -t "$2" ;;
    tiled)
        real_levels 'tmx\|tmj\|json' | while read -r map; do
            tileset=$(find "$(dirname "$map")" -name '*.tsx' | head -n 1)
            { cat "$map" && printf '\0' && cat "${tileset:-/dev/null}"; } >"$2/$(cksum <"$map" | tr ' ' -)"
        done
        ;;
    records)
        cp golden/suite.yaml golden/walk.* golden/terminal.16.* "$2"
        "$program" audit scenes/unreadable.snap --json="$2/report" --write-baseline "$2/baseline" >/dev/null || true
        "$program" scenes/crypt.snap --size 3x1 --png "$2/picture" --ansi="$2/frame"
        "$program" scenes/crypt.snap --size 2x1 --color 16 --frames 0:1 --png "$2/animation"
        ;;
    requests)
        while read -r request; do
            printf '%b' "$request" >"$2/$(echo "$request" | cksum | tr ' ' -)"
        done <tests/fuzz/requests.txt
        ;;
    esac
    for scene in tests/convert/samples/*.snap scenes/*.snap; do
        case $1 in
        snap) "$program" convert "$scene" - --to json ;;
        snapb) "$program" convert "$scene" - --to snapb ;;
        streams)
            "$program" convert "$scene" - --to snapb
            printf '\033[1;5A\033[<35;4;5M\033[2;1R\033[?2026;2\044y\033P1\044r48:2:1:2:3m\033\134\033[97;1:3u\n{"time":9,"player":{"yaw":9},"lights":[{"id":"a","at":[1,1,1]}]}\n'
            ;;
        esac >"$2/from-$(basename "$scene")"
    done
}

failed=0
for reader; do
    corpus=$build/corpus/$reader
    if [ ! -d "$corpus" ]; then
        mkdir -p "$corpus"
        seed "$reader" "$corpus"
    fi
    READER=$reader "$build/tests/fuzz/readers" "$corpus" -max_total_time="$seconds" -max_len=65536 \
        -timeout=120 -rss_limit_mb=2560 -print_final_stats=1 -artifact_prefix="$build/$reader-" \
        >"$build/$reader.log" 2>&1 || failed=1
    echo "$reader: $(grep -E '^(Done|SUMMARY)' "$build/$reader.log")"
done
exit $failed
