#!/bin/sh
# Opens pages that $HEXRENDER made in headless Chromium ($CHROMIUM), each with a test script added.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# test_page PAGE TEST: runs the function TEST of results.js in PAGE.
test_page() {
    { cat "$1"; echo '<script>'; cat "$here/results.js"; echo "report($2);</script>"; } >tested.html
    sandbox=
    [ "$(id -u)" -ne 0 ] || sandbox=--no-sandbox
    timeout 120 "${CHROMIUM:-chromium}" --headless $sandbox --disable-gpu --disable-quic --no-first-run \
        --disable-background-networking --disable-component-update --disable-sync \
        --user-data-dir="$scratch/profile" --window-size=1400,900 --virtual-time-budget=20000 \
        --dump-dom "file://$scratch/tested.html" >dom.html 2>chromium.log || cat chromium.log >&2
    verdict=$(sed -n 's/.*<html[^>]* data-verdict="\([^"]*\)".*/\1/p' dom.html)
    echo "$2: ${verdict:-the test did not finish}"
    [ "$verdict" = passed ]
}

cp "$here/../../scenes/crypt.snap" .
cat >suite.yaml <<'END'
hexrender-suite: 1
options: [--size, 60x20]
cases:
  - {name: away, scene: crypt.snap, options: [--yaw, 180]}
  - {name: "</script><img src=x onerror=\"window.ran=1\">&amp;'\e[2J", scene: crypt.snap}
END
"$HEXRENDER" golden update suite.yaml >/dev/null
sed -i '/id: rat/d' crypt.snap
"$HEXRENDER" golden check suite.yaml --html goldens.html >/dev/null || [ $? -eq 1 ]
test_page goldens.html testGoldens

# Goldens have no variants, so a shard's report is given two.
"$HEXRENDER" golden check suite.yaml --shard 1/1 --json=shard.json >/dev/null || [ $? -eq 1 ]
sed 's/"expected", "variant": null/"a", "variant": "normal"/
    s/"actual", "variant": null/"b", "variant": "<protan>"/' shard.json |
    "$HEXRENDER" merge - --html variants.html >/dev/null || [ $? -eq 1 ]
test_page variants.html testVariants

cp "$here/../../scenes/unreadable.snap" "<b>.snap"
"$HEXRENDER" audit "<b>.snap" crypt.snap --html audit.html >/dev/null || [ $? -eq 1 ]
test_page audit.html testAudit

python3 -B "$here/workbench.py"
