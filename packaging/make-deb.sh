#!/bin/sh
# make-deb.sh ROOT VERSION DIR: makes a Debian package in DIR of what is installed in ROOT/usr.
# DEBFULLNAME and DEBEMAIL name its maintainer, as for Debian's own tools.
set -eu
umask 022

here=$(cd "$(dirname "$0")" && pwd)
root=$(cd "$1" && pwd)
version=$2
out=$(cd "$3" && pwd)
libraries=$("$here/../scripts/packages.sh" libraries build)
cd "$root"

commas() {
    sort -u | paste -s -d , - | sed 's/,/, /g'
}

doc=usr/share/doc/hexrender
{
    cat $doc/LICENSE
    echo
    echo "The preview fonts are from X11's misc-fixed, which is in the public domain."
    echo "The programs hold copies of the libraries whose licences are in licenses/, beside this file."
} >$doc/copyright
gzip -9n <$doc/CHANGELOG.md >$doc/changelog.gz
gzip -9n usr/share/man/man1/hexrender.1

# dpkg-shlibdeps runs only beside a debian/control, and finds a package's root by its DEBIAN.
mkdir DEBIAN debian
touch debian/control
# Whatever the program links, the service does too.
depends=$(dpkg-shlibdeps -O "$root"/usr/libexec/hexrender/* "$root"/usr/lib/*/libhexrender.so)
rm -r debian

soname=$(readlink usr/lib/*/libhexrender.so)
echo "libhexrender ${soname#*.so.} hexrender (>= $version)" >DEBIAN/shlibs
echo "activate-noawait ldconfig" >DEBIAN/triggers
find usr -type f -exec md5sum {} + | LC_ALL=C sort -k 2 >DEBIAN/md5sums

# shellcheck disable=SC2086
cat >DEBIAN/control <<END
Package: hexrender
Version: $version
Architecture: $(dpkg --print-architecture)
Maintainer: ${DEBFULLNAME:-The hexrender authors}${DEBEMAIL:+ <$DEBEMAIL>}
Installed-Size: $(du -sk --apparent-size usr | cut -f 1)
Depends: ${depends#shlibs:Depends=}
Suggests: $(printf '%s\n' pkg-config $libraries | commas)
Built-Using: $(dpkg-query -W -f '${source:Package} (= ${source:Version})\n' $libraries | commas)
Section: graphics
Priority: optional
Description: draw game levels as 3D terminal art
 hexrender reads floor plans, voxel models, Doom maps and Tiled maps, and
 writes ANSI, PNG, frame hashes, contrast reports and lines for a screen
 reader, with the same bytes on every machine. It also audits levels for
 readability and keeps golden frames.
 .
 The C library is included. Building against it takes the suggested packages.
END
chmod 755 .
dpkg-deb --root-owner-group --build . "$out"
