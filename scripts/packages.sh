#!/bin/sh
# The one list of what the project needs from the system.
#
#   packages.sh check GROUP...     name what is missing and how to get it; install nothing
#   packages.sh install GROUP...   install what is missing from Debian or Ubuntu, and say so
#   packages.sh modules GROUP...   print the groups' pkg-config modules
#   packages.sh libraries GROUP... print the groups' library packages
set -eu

# group, Debian package, how to look for it, what to look for
table() {
    cat <<END
build    make             command   make
build    gcc              command   ${CC:-cc}
build    libc6-dev        header    stdio.h
build    pkg-config       command   ${PKG_CONFIG:-pkg-config}
build    libpng-dev       module    libpng
build    zlib1g-dev       module    zlib
build    libyaml-dev      module    yaml-0.1
build    libjansson-dev   module    jansson
build    libexpat1-dev    module    expat
build    libzstd-dev      module    libzstd
build    libxxhash-dev    header    xxhash.h
serve    libmicrohttpd-dev module   libmicrohttpd
test     curl             command   curl
test     libcmocka-dev    module    cmocka
test     libvterm-dev     module    vterm
test     parallel         command   parallel
test     g++              command   ${CXX:-c++}
test     python3          command   python3
test     python3-jsonschema python  jsonschema
test     python3-yaml     python    yaml
deb      dpkg-dev         command   dpkg-shlibdeps
release  mandoc           command   mandoc
release  zsh              command   zsh
release  fish             command   fish
pages    chromium         command   ${CHROMIUM:-chromium}
test     tmux             command   tmux
lint     clang-format     command   clang-format
lint     clang-tidy       command   clang-tidy
lint     shellcheck       command   shellcheck
lint     flake8           command   flake8
lint     mypy             command   mypy
sanitize clang            command   clang
sanitize lld              command   ld.lld
sanitize llvm             command   llvm-symbolizer
sanitize libclang-rt-dev  runtime   include/sanitizer/asan_interface.h
portable clang            command   clang
portable gcc-aarch64-linux-gnu command aarch64-linux-gnu-gcc
portable libc6-dev-arm64-cross file /usr/aarch64-linux-gnu/lib/libc.a
portable qemu-user        command   qemu-aarch64
bench    libembree-dev    header    embree3/rtcore.h
bench    libchafa-dev     module    chafa
bench    libglib2.0-dev   module    glib-2.0
bench    chafa            command   chafa
bench    hyperfine        command   hyperfine
bench    wrk              command   wrk
bench    time             command   /usr/bin/time
bench    freedoom         file      /usr/share/games/doom/freedoom2.wad
levels   freedoom         file      /usr/share/games/doom/freedoom2.wad
END
}

rows() {
    for group in "$@"; do
        table | grep "^$group "
    done
}

# CC may hold several words, such as "ccache gcc".
# shellcheck disable=SC2086
is_present() {
    case $1 in
    command) command -v "${2%% *}" ;;
    file) test -e "$2" ;;
    header) echo "#include <$2>" | ${CC:-cc} ${CPPFLAGS:-} -E -x c - ;;
    module) "${PKG_CONFIG:-pkg-config}" --exists "$2" ;;
    python) "${PYTHON:-/usr/bin/python3}" -c "import importlib.util as u; exit(not u.find_spec('$2'))" ;;
    runtime) test -e "$(clang -print-resource-dir)/$2" ;;
    esac >/dev/null 2>&1
}

# Prints each missing package after a space.
missing() {
    rows "$@" | while read -r _ package method subject; do
        is_present "$method" "$subject" || printf ' %s' "$package"
    done
}

check() {
    packages=$(missing "$@")
    [ -n "$packages" ] || return 0
    echo "hexrender needs these packages, which were not found:$packages" >&2
    echo "On Debian or Ubuntu:  sudo apt-get install$packages" >&2
    echo "Elsewhere, install their equivalents." >&2
    exit 1
}

as_root() {
    if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

can_install() {
    is_present command apt-get && { [ "$(id -u)" -eq 0 ] || is_present command sudo; }
}

install_missing() {
    packages=$(missing "$@")
    if [ -n "$packages" ] && can_install; then
        echo "Installing missing packages with apt-get, as root:$packages" >&2
        # One unreachable source fails the update, though the others may have all that is needed.
        as_root apt-get update -qq >&2 || true
        # shellcheck disable=SC2086
        as_root env DEBIAN_FRONTEND=noninteractive \
            apt-get install -qq -y -o Dpkg::Use-Pty=0 --no-install-recommends $packages >&2 || true
    fi
    check "$@"
}

action=${1:-}
[ $# -eq 0 ] || shift
case $action in
check) check "$@" ;;
install) install_missing "$@" ;;
modules) rows "$@" | awk '$3 == "module" { print $4 }' ;;
libraries) rows "$@" | awk '$3 != "command" { print $2 }' ;;
*)
    echo "usage: $0 check|install|modules|libraries GROUP..." >&2
    exit 2
    ;;
esac
