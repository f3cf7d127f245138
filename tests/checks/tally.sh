#!/bin/sh
# Usage: tally.sh LOG...
# Shows the logs of the suites that failed, and adds up all test cases in one last line.
# With NO_SKIPS set, a skipped test fails the run.
set -eu

for log in "$@"; do
    if [ "$(tail -n 1 "$log")" = "exit status 0" ]; then
        grep '^SKIPPED: ' "$log" | sort -u
    else
        echo "---- $log"
        cat "$log"
    fi
done

exec awk -v no_skips="${NO_SKIPS:-}" '
    function number_before(word) {
        return match($0, "[0-9]+ " word) ? substr($0, RSTART, RLENGTH) + 0 : 0
    }
    /^All tests passed/ { good = number_before("test case") }
    /^test cases:/      { good = number_before("passed"); bad = number_before("failed") }
    # Catch2 counts a test that skipped itself as passed.
    /^SKIPPED: /        { sub(/ \([^(]*\)$/, ""); if (!seen[$0]++) left_out++ }
    /^exit status /     {
        # A crash, a leak or a suite that ran nothing is a failure that Catch2 has not counted.
        if (!bad && ($3 != 0 || !good)) { bad = 1; print FILENAME ": the suite did not end well" }
        passed += good > left_out ? good - left_out : 0
        failed += bad
        skipped += left_out
        good = bad = left_out = 0
    }
    END {
        if (no_skips && skipped) print "No test may be skipped in this run."
        printf "%d passed, %d failed, %d skipped\n", passed, failed, skipped
        exit failed || (no_skips && skipped)
    }' "$@"
