#!/bin/sh
# portable.sh FOLDER: builds the program in five ways there. Each must pass the goldens with every
# kernel, and give the same bytes as the first for larger work on 1 to 16 threads.
set -eu
folder=$1
sysroot=$folder/sysroot
doom=/usr/share/games/doom

build() {
    name=$1
    shift
    ${MAKE:-make} --silent --no-print-directory BUILD="$folder/$name" "$@" "$folder/$name/hexrender"
}

# Frames that are large enough to be shared among threads, a line each.
frames() {
    cat <<END
scenes/crypt.snap
scenes/grotto.snap --camera orbit --color 16 --time 1.5
scenes/field.snap --camera tactical --color 256 --glyphs ascii
scenes/rotunda.snap --tracer portal
scenes/bestiary.snap --tracer column --pitch -20
scenes/ambush.snap --display 1bit
scenes/rotunda.snap --display c64
scenes/shaft.snap --path scenes/shaft.path --frames 30:33 --size 60x20
END
    [ ! -e $doom/freedoom2.wad ] || cat <<END
$doom/freedoom1.wad --map E1M1
$doom/freedoom2.wad --map MAP12 --camera orbit
$doom/freedoom2.wad --map MAP01 --display c64
END
}

# $program may start with an emulator, and each frame is several words.
# shellcheck disable=SC2086
hashes() {
    frames | while read -r frame; do
        $program $frame --hash "$@" || exit
    done
}

# shellcheck disable=SC2086
other_outputs() {
    for output in --report '--png -' '--cast -' '--wav -' --narrate; do
        $program scenes/ambush.snap --path scenes/ambush.path --fps 2 --size 40x14 $output
    done
    $program generate --seed 7
    $program convert scenes/rotunda.snap - --to json
    $program audit scenes/unreadable.snap --json 2>&1 || [ $? -eq 1 ]
}

# The first of each kind is what the rest are held to.
agree() {
    kind=$1
    shift
    "$kind" "$@" >"$folder/$kind.found"
    [ -e "$folder/$kind.wanted" ] || cp "$folder/$kind.found" "$folder/$kind.wanted"
    diff "$folder/$kind.wanted" "$folder/$kind.found" || {
        echo "$program $*: $kind differ" >&2
        exit 1
    }
}

# shellcheck disable=SC2086
check() {
    program="${2:-} $folder/$1/hexrender"
    kernels=
    for kernel in scalar baseline avx2; do
        # Which of these runs depends on the processor.
        [ $kernel != avx2 ] || $program scenes/crypt.snap --kernel avx2 >/dev/null 2>&1 || continue
        kernels="$kernels $kernel"
        for threads in 1 16; do
            $program golden check --kernel $kernel --threads $threads >"$folder/goldens" 2>&1 || {
                cat "$folder/goldens"
                echo "$program --kernel $kernel --threads $threads: the goldens differ" >&2
                exit 1
            }
            agree hashes --kernel $kernel --threads $threads
        done
    done
    for threads in $(seq 2 15); do
        agree hashes --threads "$threads"
    done
    agree other_outputs
    echo "$1: the same, on 1 to 16 threads and with the kernels$kernels"
}

mkdir -p "$folder"
rm -f "$folder"/*.wanted
for compiler in gcc clang; do
    for level in O3 O0; do
        build $compiler-$level CC=$compiler CFLAGS=-$level
        check $compiler-$level
    done
done

[ -d "$sysroot/usr" ] || scripts/make-sysroot.sh arm64 "$sysroot"
sysroot=$(cd "$sysroot" && pwd)
export PKG_CONFIG_SYSROOT_DIR="$sysroot" PKG_CONFIG_LIBDIR="$sysroot/usr/lib/aarch64-linux-gnu/pkgconfig"
build aarch64-O3 CC=aarch64-linux-gnu-gcc AR=aarch64-linux-gnu-ar CFLAGS=-O3 LINK=static \
    CPPFLAGS="-isystem $sysroot/usr/include"
check aarch64-O3 qemu-aarch64
