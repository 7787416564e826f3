#!/bin/sh
# Builds programs against the library under an installed prefix, and compares what they draw with
# what that prefix's hexrender draws.
# pkg-config's output is a list of words.
# shellcheck disable=SC2046,SC2086
set -eu

here=$(cd "$(dirname "$0")" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
ln -s "$(cd "$1" && pwd)" "$scratch/prefix"
cd "$scratch"
export PKG_CONFIG_PATH="$scratch/prefix/lib/pkgconfig${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}"
export LD_LIBRARY_PATH="$scratch/prefix/lib"
strict="-Wall -Wextra -Wpedantic -Werror $(pkg-config --cflags hexrender)"

fail() {
    echo "$0: $1" >&2
    exit 1
}

symbols() {
    nm --defined-only "$@" | awk 'NF == 3 { print $3 }' | sort -u
}

test "$(ls prefix/include)" = hexrender.h || fail "there is not exactly one header"
symbols -g prefix/lib/libhexrender.a >archived
grep -qx hx_renderer_draw archived || fail "nm lists nothing in the archive"
! grep -v '^hx_' archived || fail "the archive has those symbols without the prefix"

# A declaration starts its line, and its name comes before the first bracket.
sed -n '/^\(static\|typedef\|enum\)/!s/^[a-z][^([]*\(hx_[a-z0-9_]*\)[([].*/\1/p' \
    prefix/include/hexrender.h | sort -u >declared
symbols -D prefix/lib/libhexrender.so | diff declared - ||
    fail "the shared library does not export exactly what the header declares"

${CC:-cc} -std=c11 $strict -c prefix/share/doc/hexrender/examples/room.c
${CC:-cc} room.o $(pkg-config --libs hexrender) -o shared
${CC:-cc} room.o -static $(pkg-config --static --libs hexrender) -o static
# Drawing and ANSI need no other library.
${CC:-cc} room.o prefix/lib/libhexrender.a -pthread -lm -o alone
readelf -d shared | grep -q 'NEEDED.*libhexrender\.so\.[0-9]' || fail "no soname was linked"
prefix/bin/hexrender "$here/room.snap" --duration 1 >expected
for program in shared static alone; do
    "./$program" | cmp expected - || fail "the $program example draws other bytes"
done

${CXX:-c++} -std=c++11 $strict "$here/picture.cpp" $(pkg-config --libs hexrender) -o picture
mkdir folder
printf 'VOX \226\0\0\0MAIN\0\0\0\0,\0\0\0SIZE\14\0\0\0\0\0\0\0\1\0\0\0\1\0\0\0\1\0\0\0' >folder/a.vox
printf 'XYZI\10\0\0\0\0\0\0\0\1\0\0\0\0\0\0\11' >>folder/a.vox
printf 'hexrender: 1\nimport: a.vox\n' >folder/a.snap
for scene in prefix/share/hexrender/scenes/crypt.snap folder/a.snap; do
    prefix/bin/hexrender $scene --png expected.png
    ./picture $scene | cmp expected.png - || fail "the C++ program draws another $scene"
done
mkfifo pipe.snap
./picture pipe.snap 2>&1 | grep -q 'pipe.snap: not a regular file' || fail "a pipe was read"
./picture none.snap 2>&1 | grep -q 'none.snap: cannot open' || fail "a missing file was read"
echo "The installed library draws as the program does."
