#!/bin/sh
# Usage: setup.sh check|install GROUP...
# Finds which packages of the groups are missing. `check` only names them; `install` also installs them
# with apt-get, dnf or pacman. It needs nothing that a minimal Debian lacks.
set -eu
PATH=$PATH:/usr/sbin:/sbin
compiler=${CXX:-g++}
compiler=${compiler%% *}

# Group, Debian or Ubuntu package, and how to tell that it is there: a command, a pkg-config name, a charset
# of iconv, a Fontconfig pattern or a file. Then, for playing and testing, the packages of Fedora and of Arch.
packages="
play       make              command  make          make                make
play       g++               command  ${compiler}   gcc-c++             gcc
play       pkgconf           command  pkg-config    pkgconf-pkg-config  pkgconf
play       gettext           command  msgfmt        gettext             gettext
play       opencc            command  opencc        opencc-tools        opencc
play       libc6             charset  GB18030       glibc-gconv-extra   glibc
play       libncurses-dev    library  ncursesw      ncurses-devel       ncurses
play       libfmt-dev        library  fmt           fmt-devel           fmt
play       libcli11-dev      library  CLI11         cli11-devel         cli11
play       libuchardet-dev   library  uchardet      uchardet-devel      uchardet
play       libutf8proc-dev   library  libutf8proc   utf8proc-devel      libutf8proc
play       libsodium-dev     library  libsodium     libsodium-devel     libsodium
play       libbluetooth-dev  library  bluez         bluez-libs-devel    bluez-libs
play       libsystemd-dev    library  libsystemd    systemd-devel       systemd-libs
play       libasound2-dev    library  alsa          alsa-lib-devel      alsa-lib
play       zlib1g-dev        library  zlib          zlib-devel          zlib
play       libarchive-dev    library  libarchive    libarchive-devel    libarchive
play       libpugixml-dev    library  pugixml       pugixml-devel       pugixml
play       nlohmann-json3-dev library nlohmann_json json-devel          nlohmann-json
play       libsqlite3-dev    library  sqlite3       sqlite-devel        sqlite
play       libseccomp-dev    library  libseccomp    libseccomp-devel    libseccomp
play       libcairo2-dev     library  cairo         cairo-devel         cairo
play       libfontconfig-dev library  fontconfig    fontconfig-devel    fontconfig
play       libsixel-dev      library  libsixel      libsixel-devel      libsixel
fonts      fontconfig        command  fc-list       fontconfig          fontconfig
fonts      fonts-lxgw-wenkai font     lang=zh-cn    lxgw-wenkai-fonts   noto-fonts-cjk
fonts      fonts-dejavu-core font     family=DejaVuSans dejavu-sans-fonts ttf-dejavu
download   curl              command  curl          curl                curl
test       catch2            library  catch2        catch-devel         catch2
test       libvterm-dev      library  vterm         libvterm-devel      libvterm
lint       clang-format-16   command  ${CLANG_FORMAT:-clang-format-16}
lint       clang-tidy-22     command  ${CLANG_TIDY:-clang-tidy-22}
lint       shellcheck        command  shellcheck
lint       mandoc            command  mandoc
lint       flake8            command  flake8
lint       mypy              command  mypy
train      python3-torch     file     /usr/lib/python3/dist-packages/torch
train      libopenblas0-openmp file   /usr/share/doc/libopenblas0-openmp
bench      time              file     /usr/bin/time
fuzz       clang-16          command  ${FUZZ_CXX:-clang++-16}
fuzz       libclang-rt-16-dev file    /usr/share/doc/libclang-rt-16-dev
deb        dpkg-dev          command  dpkg-shlibdeps
photos     xvfb              command  xvfb-run
photos     xauth             command  xauth
photos     xterm             command  xterm
photos     xdotool           command  xdotool
photos     imagemagick       command  montage
photos     fonts-wqy-microhei font    family=WenQuanYiMicroHeiMono
e2e        openssh-client    command  ssh
e2e        openssh-server    command  sshd
e2e        tmux              command  tmux
e2e        zsh               command  zsh
e2e        gnugo             file     /usr/games/gnugo
e2e        fairy-stockfish   file     /usr/games/fairy-stockfish
bluetooth  qemu-system-x86   command  qemu-system-x86_64
bluetooth  busybox-static    file     /usr/share/doc/busybox-static
bluetooth  kmod              command  depmod
bluetooth  dbus              command  dbus-daemon
bluetooth  libglib2.0-0      file     /usr/share/doc/libglib2.0-0
bluetooth  libdw1            file     /usr/share/doc/libdw1
bluetooth  libreadline8      file     /usr/share/doc/libreadline8
"

has_command() { command -v "$1" > /dev/null; }

is_present() {
    case $1 in
        command) has_command "${2%% *}" ;;
        library) has_command pkg-config && pkg-config --exists "$2" ;;
        charset) iconv -f "$2" -t UTF-8 < /dev/null 2> /dev/null ;;
        font) has_command fc-list && [ -n "$(fc-list ":$2")" ] ;;
        file) [ -e "$2" ] ;;
    esac
}

manager=
for each in pacman dnf apt-get; do
    if has_command $each; then manager=$each; fi
done

# Where the system has no name of its own for a package, Debian's is given.
missing_packages() {
    echo "$packages" | while read -r group package kind name fedora arch; do
        case $manager in
            dnf) package=${fedora:-$package} ;;
            pacman) package=${arch:-$package} ;;
        esac
        case " $* " in
            *" $group "*) is_present "$kind" "$name" || printf ' %s' "$package" ;;
        esac
    done
}

give_up() {
    echo "$*" >&2
    exit 1
}

verb=${1:?usage: setup.sh check|install GROUP...}
shift
missing=$(missing_packages "$@")
[ -n "$missing" ] || exit 0

case $manager in
    apt-get) install="apt-get install -y -q --no-install-recommends" ;;
    dnf) install="dnf install -y" ;;
    pacman) install="pacman -S --needed --noconfirm" ;;
    *) give_up "Install your system's counterparts of these Debian packages:$missing" ;;
esac
echo "These packages are missing:$missing" >&2
[ "$verb" = install ] ||
    give_up "Install them with $manager, or let 'make run' (to play) or 'make check' (to test) do it."

as_root="env DEBIAN_FRONTEND=noninteractive"
if [ "$(id -u)" != 0 ]; then
    has_command sudo || give_up "There is no sudo here. As root, run: $install$missing"
    as_root="sudo $as_root"
fi
echo "Installing them." >&2
# The tests start an sshd of their own on loopback. This file keeps Debian from starting one for the world.
case $missing in *openssh-server*) $as_root install -D -m 644 /dev/null /etc/ssh/sshd_not_to_be_run ;; esac
# One unreachable source fails the update, and yet the others may well have all that is needed.
[ $manager != apt-get ] || $as_root apt-get update -qq || true
# shellcheck disable=SC2086 # one word for each package
$as_root $install $missing

missing=$(missing_packages "$@")
[ -z "$missing" ] || give_up "These are installed, but still cannot be found:$missing"
