#!/bin/sh
# make-sysroot.sh ARCHITECTURE FOLDER
# Unpacks Debian's builds of our libraries for another processor. apt keeps its lists in the folder,
# so the machine's own packages are not touched and root is not needed.
set -eu

architecture=$1
mkdir -p "$2/apt/lists/partial" "$2/apt/debs"
folder=$(cd "$2" && pwd)
: >"$folder/apt/status"

foreign_apt() {
    apt-get -qq -o "APT::Architecture=$architecture" -o "APT::Architectures=$architecture" \
        -o "Dir::State=$folder/apt" -o "Dir::State::status=$folder/apt/status" \
        -o "Dir::Cache=$folder/apt" -o "APT::Sandbox::User=$(id -un)" "$@"
}

# The cross compiler brings its own C library.
packages=$("$(dirname "$0")/packages.sh" libraries build | grep -v '^libc6')
# One unreachable source fails the update, though the others may have all that is needed.
foreign_apt update || true
cd "$folder/apt/debs"
# shellcheck disable=SC2086
foreign_apt download $packages
for package in *.deb; do
    dpkg-deb --extract "$package" "$folder"
done
cd "$folder"
rm -r apt
