#!/bin/sh
# Usage: deb.sh FOLDER VERSION
# Packs what `make install` has put under FOLDER/root, and leaves the package beside FOLDER.
set -eu
umask 022
version=$2
maintainer="${DEBFULLNAME:-qiguan} <${DEBEMAIL:-root@localhost}>"
cd "$1"

strip --remove-section=.comment --remove-section=.note root/usr/bin/qiguan
find root/usr/share/man -type f -exec gzip -9n {} +

gzip -9n > root/usr/share/doc/qiguan/changelog.gz << END
qiguan ($version) unstable; urgency=medium

  * Built from the source of version $version.

 -- $maintainer  $(date -R)
END

cat > root/usr/share/doc/qiguan/copyright << END
Format: https://www.debian.org/doc/packaging-manuals/copyright-format/1.0/
Upstream-Name: qiguan

Files: *
Copyright: the contributors to qiguan
License: GPL-2.0-or-later
 qiguan may be shared and changed under the GNU General Public License, either
 version 2 or, at your option, any later version. It comes with no warranty.
 .
 On Debian, version 2 is in /usr/share/common-licenses/GPL-2.
END

# dpkg-shlibdeps only works in a folder that looks like a source package.
mkdir debian root/DEBIAN
touch debian/control
depends=$(dpkg-shlibdeps -O root/usr/bin/qiguan)

(cd root && find usr -type f -exec md5sum {} + | sort -k 2 > DEBIAN/md5sums)
cat > root/DEBIAN/control << END
Package: qiguan
Version: $version
Architecture: $(dpkg --print-architecture)
Maintainer: $maintainer
Installed-Size: $(du -sk root/usr | cut -f 1)
Depends: ${depends#shlibs:Depends=}
Recommends: curl, fonts-lxgw-wenkai
Suggests: bluez
Section: games
Priority: optional
Description: Xiangqi, Go, Othello and Junqi in the terminal
 Five board games in English and Chinese, against the computer, at one
 keyboard, or between two machines over Bluetooth or a network. Games are saved
 after every move, and the common record formats can be replayed and reviewed.
END

chmod -R go=rX root
dpkg-deb --root-owner-group --build root ..
