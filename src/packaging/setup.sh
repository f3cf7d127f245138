#!/bin/sh
# Usage: setup.sh check|install GROUP...
# Finds which packages of the groups are missing. `check` only names them; `install` also installs them
# where there is apt-get. It needs nothing that a minimal Debian lacks.
set -eu
PATH=$PATH:/usr/sbin:/sbin

# Group, Debian package, and how to tell that it is there: a command, a pkg-config name or a file.
packages="
play       make              command  make
play       g++               command  ${CXX:-g++}
play       pkgconf           command  pkg-config
play       gettext           command  msgfmt
play       libncurses-dev    library  ncursesw
play       libfmt-dev        library  fmt
play       libcli11-dev      library  CLI11
play       libuchardet-dev   library  uchardet
play       libutf8proc-dev   library  libutf8proc
play       libsodium-dev     library  libsodium
play       libbluetooth-dev  library  bluez
play       libsystemd-dev    library  libsystemd
play       libasound2-dev    library  alsa
play       zlib1g-dev        library  zlib
test       catch2            library  catch2
test       libvterm-dev      library  vterm
lint       clang-format-16   command  ${CLANG_FORMAT:-clang-format-16}
lint       clang-tidy-16     command  ${CLANG_TIDY:-clang-tidy-16}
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
e2e        openssh-client    command  ssh
e2e        openssh-server    command  sshd
e2e        tmux              command  tmux
e2e        zsh               command  zsh
e2e        gnugo             file     /usr/games/gnugo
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
        file) [ -e "$2" ] ;;
    esac
}

missing_packages() {
    echo "$packages" | while read -r group package kind name; do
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

has_command apt-get || give_up "Install your system's counterparts of these Debian packages:$missing"
echo "These Debian packages are missing:$missing" >&2
[ "$verb" = install ] ||
    give_up "Install them with apt-get, or let 'make run' (to play) or 'make check' (to test) do it."

as_root="env DEBIAN_FRONTEND=noninteractive"
if [ "$(id -u)" != 0 ]; then
    has_command sudo || give_up "There is no sudo here. As root, run: apt-get install$missing"
    as_root="sudo $as_root"
fi
echo "Installing them." >&2
# The tests start an sshd of their own on loopback. This file keeps Debian from starting one for the world.
case $missing in *openssh-server*) $as_root install -D -m 644 /dev/null /etc/ssh/sshd_not_to_be_run ;; esac
# One unreachable source fails the update, and yet the others may well have all that is needed.
$as_root apt-get update -qq || true
# shellcheck disable=SC2086 # one word for each package
$as_root apt-get install -y -q --no-install-recommends $missing

missing=$(missing_packages "$@")
[ -z "$missing" ] || give_up "These are installed, but still cannot be found:$missing"
