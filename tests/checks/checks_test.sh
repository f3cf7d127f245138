#!/bin/sh
# Shows that the checks of the layout and the includes refuse what they should, on a small tree made for
# each case. It reports as a Catch2 suite does.
set -eu

checks=$PWD/tests/checks
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
passed=0
failed=0

new_tree() {
    cd "$(mktemp -d "$scratch/tree.XXXXXX")"
    mkdir -p tests/checks
    cp "$checks/standard_headers.txt" tests/checks
}

# Usage: write PATH LINE...
write() {
    path=$1
    shift
    mkdir -p "$(dirname "$path")"
    printf '%s\n' "$@" > "$path"
}

# Usage: expect CHECK COMPLAINT. An empty complaint means that the tree is accepted. Starts the next tree.
expect() {
    status=0
    said=$(find ./* -name '*.h' -o -name '*.cpp' | cut -c 3- | sort | xargs awk -f "$checks/$1.awk") || status=$?
    if { [ -z "$2$said" ] && [ $status = 0 ]; } ||
        { [ -n "$2" ] && [ $status != 0 ] && echo "$said" | grep -qF "$2"; }; then
        passed=$((passed + 1))
    else
        echo "FAILED: $1 should say \"$2\", but said \"$said\""
        failed=$((failed + 1))
    fi
    new_tree
}

# Usage: expect_refused FILE HEADER
expect_refused() {
    write "$1" "#include $2"
    expect boundaries "$1:1: "
}

write_units() {
    for number in $(seq "$1"); do
        write "net/crypto/unit$number.h" '// A header.'
        write "net/crypto/unit$number.cpp" '// Its source.'
    done
}

new_tree
write src/core/match/a.h '#include "core/game/game.h"'
write net/session/a.h '#include "net/protocol/messages.h"' '#include <netdb.h>'
write games/go/engine/a.h '#include "games/go/rules/board.h"' '#include "games/go/game.h"'
write tui/play/a.h '#include "tui/study/viewer.h"' '#include "core/match/match_config.h"' 'MatchConfig config;'
expect boundaries ''

expect_refused src/core/base/a.h '"tui/shell.h"'
expect_refused games/junqi/four/rules/a.h '"games/junqi/two/rules/state.h"'
expect_refused games/junqi/common/rules/a.h '"games/junqi/four/game.h"'
expect_refused games/junqi/four/rules/a.h '"games/junqi/common/view/pieces.h"'
expect_refused games/go/rules/a.h '"games/othello/rules/board.h"'
expect_refused src/core/game/a.h '"core/match/match.h"'
expect_refused net/transport/bluetooth/a.h '"net/protocol/messages.h"'
expect_refused games/go/rules/a.h '"games/go/engine/search.h"'
expect_refused tui/widgets/a.h '"tui/play/screen.h"'
expect_refused net/crypto/a.h '<ncurses.h>'
expect_refused games/go/records/a.h '<fstream>'
expect_refused src/core/unranked/a.h '<string>'
expect_refused tui/play/a.h '"core/match/match.h"'
write tui/play/a.h 'void draw(const Match& match);'
expect boundaries 'tui may not use Match'

write_units 20
expect boundaries ''
write_units 21
expect boundaries 'net/crypto has more than 20 units'

write net/a.h '#include <vector>' 'std::vector<int> list;  // not std::map'
write net/a.cpp '#include <algorithm>' 'std::ranges::sort(std::vector{"std::set"});'
expect includes ''

write net/a.h '#include <vector>'
write net/b.cpp '#include "net/a.h"' 'std::vector<int> list;'
expect includes 'net/b.cpp:2: std::vector needs <vector>'

write net/a.h 'std::unheard_of thing;'
expect includes 'add std::unheard_of to'

write net/a.h '#include <fmt/core.h>'
expect includes 'include <fmt/format.h>'

write src/core/base/text.h 'int trim(int text);'
write net/a.cpp 'int length = line.trim();' 'int other = trim(1);'
expect includes 'net/a.cpp:2: trim() needs "core/base/text.h"'

echo "test cases: $((passed + failed)) | $passed passed | $failed failed"
[ "$failed" = 0 ]
