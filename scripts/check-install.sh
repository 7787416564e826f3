#!/bin/sh
# Checks that `make install`, `make dist` and `make deb` each give a program that draws the same
# picture away from the checkout, and that `make uninstall` leaves no file behind. Takes the build
# folder.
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
    for file in "$1"/share/man/man1/hexrender.1* "$1"/share/zsh/*/_hexrender \
        "$1/share/bash-completion/completions/hexrender" "$1/share/hexrender/scene.schema.json"; do
        test -s "$file" || fail "no $file"
    done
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
tests/docs/check-shells.sh "$scratch/unpacked"

make -s BUILD="$build" deb DIST="$scratch/dist"
dpkg-deb --raw-extract "$scratch"/dist/*.deb "$scratch/deb"
check_prefix "$scratch/deb/usr"
(cd "$scratch/deb" && md5sum --quiet -c DEBIAN/md5sums) || fail "the package's checksums are wrong"
grep -q '^Depends:.*libmicrohttpd' "$scratch/deb/DEBIAN/control" || fail "a dependency is missing"
! dpkg-deb --contents "$scratch"/dist/*.deb | grep -v ' root/root ' || fail "root does not own those"
echo "install, uninstall, dist and deb work"
