#!/bin/sh
# Usage: xvfb-run screenshots.sh PROGRAM FOLDER
# Photographs the real program in xterm, for the README and the manual.
set -eu

program=$(realpath "$1")
folder=$(realpath "$2")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export HOME="$scratch" XDG_DATA_HOME="$scratch" XDG_CONFIG_HOME="$scratch" LC_ALL=C.UTF-8
unset TMUX STY NO_COLOR LANGUAGE

# shoot NAME 'KEY...' ARGUMENT...
shoot() {
    name=$1 keys=$2
    shift 2
    xterm -ti vt340 -tn xterm-256color -xrm 'XTerm*numColorRegisters: 256' -geometry 80x24+0+0 -b 8 \
        -bg '#16161a' -fg '#dcdcdc' -fa 'DejaVu Sans Mono' -fd 'WenQuanYi Micro Hei Mono' -fs 12 \
        -e "$program" "$@" &
    terminal=$!
    window=$(xdotool search --sync --onlyvisible --pid "$terminal")
    sleep 2
    xdotool windowfocus "$window"
    # shellcheck disable=SC2086
    xdotool key --delay 400 $keys
    sleep 4
    import -window "$window" "$name.png"
    kill "$terminal"
    wait "$terminal" || true
}

# arrange NAME COLUMNS FILE...
arrange() {
    name=$1 columns=$2
    shift 2
    montage "$@" -tile "${columns}x" -geometry +3+3 -background '#808080' png:- |
        convert png:- +dither -colors 256 -strip "png8:$folder/$name.png"
}

xiangqi='h2e2 h9g7 h0g2 i9h9 i0h0 b9c7 c3c4 g6g5'
go='Q16 D4 Q3 D16 R5 O17 R14 K16 C6 F3 C10 C12 D8 J3 F17 D14 C17 D17 D18 E18 C18 E17 B15 B14'
printf 'quit\n' | "$program" go --size 19 --opponent human --moves "$go" --save go.sgf > /dev/null

hint='i Shift_L Shift_L Shift_L Shift_L i i' # Shift alone leaves the computer time to think
shoot xiangqi "$hint" xiangqi --lang zh --level 6 --clock 10 --moves "$xiangqi"
shoot go 'End a' open go.sgf
shoot othello n othello --level 5 --moves f5d6c3d3c4f4c5b3c2e6c6b4b5d2e3a6
turn='n n n n n Return n Return Shift_L Shift_L'
shoot junqi "$turn $turn $turn $turn n Return" junqi --lang zh --mode dark --layout random --seed 1
arrange games 2 xiangqi.png go.png othello.png junqi.png

for look in pictures lines ascii; do
    shoot "$look" "$hint" xiangqi --boards "$look" --moves "$xiangqi"
    mogrify -crop '52%x84%+0+28' +repage "$look.png"
done
arrange looks 3 pictures.png lines.png ascii.png
