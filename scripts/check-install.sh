#!/bin/sh
# Checks that `make install` and `make dist` each give a program that draws the same picture away
# from the checkout, and that `make uninstall` leaves no file behind. Takes the build folder.
set -eu

build=${1:-build}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

fail() {
    echo "$0: $1" >&2
    exit 1
}

# Runs the program under a prefix, with nothing from the environment.
check_prefix() {
    test -f "$1/share/doc/hexrender/README.md" || fail "no README under $1"
    test -f "$1/share/doc/hexrender/docs/vox.md" || fail "no manual under $1"
    (cd "$1/share/hexrender" && env -i "$1/bin/hexrender" scenes/crypt.snap --ansi) >"$scratch/got"
    cmp "$scratch/expected" "$scratch/got" || fail "the program under $1 draws another picture"
    mkfifo "$scratch/address"
    env -i "$1/bin/hexrender" serve --root "$1/share/hexrender" --port 0 >"$scratch/address" &
    read -r address <"$scratch/address" || fail "the service under $1 does not start"
    curl -sS --noproxy '*' "${address}render/scenes/crypt.snap" >"$scratch/got" || true
    kill $!
    wait $!
    rm "$scratch/address"
    cmp "$scratch/expected" "$scratch/got" || fail "the service under $1 draws another picture"
}

make -s BUILD="$build" install DESTDIR="$scratch/staged root" PREFIX=/opt/hexrender
"$build/hexrender" scenes/crypt.snap --ansi >"$scratch/expected"
check_prefix "$scratch/staged root/opt/hexrender"

make -s BUILD="$build" uninstall DESTDIR="$scratch/staged root" PREFIX=/opt/hexrender
left=$(find "$scratch/staged root" ! -type d)
test -z "$left" || fail "uninstall left $left"

make -s BUILD="$build" dist DIST="$scratch/dist"
mkdir "$scratch/unpacked"
tar -xzf "$scratch"/dist/*.tar.gz -C "$scratch/unpacked" --strip-components=1
check_prefix "$scratch/unpacked"
tests/library/check.sh "$scratch/unpacked"
echo "install, uninstall and dist work"
