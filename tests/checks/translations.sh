#!/bin/sh
# Checks the Chinese catalogue against the sources, and reports as a Catch2 suite does.
set -eu
export LC_ALL=C.UTF-8

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
msgcat --use-first --no-wrap tui/translations/*.po > "$scratch/zh.po"

every_message_is_translated() {
    find src games net tui -name '*.cpp' -o -name '*.h' | sort |
        xgettext -C --from-code=UTF-8 -k -kmsg -kfail -ktranslatable -f - -o "$scratch/ids.pot" &&
        msgcmp --no-fuzzy-matching "$scratch/zh.po" "$scratch/ids.pot" 2> /dev/null && return
    msgmerge --quiet --no-fuzzy-matching "$scratch/zh.po" "$scratch/ids.pot" |
        msgattrib --untranslated --no-obsolete --no-wrap | grep -E '^(#:|msgid ".+")'
    return 1
}

# An id with the context "either" or "point" is given its own argument for each language.
every_translation_keeps_its_arguments() {
    awk '
        function arguments(text,    digit, found) {
            for (digit = 0; digit < 10; digit++)
                if (index(text, "{" digit "}")) found = found digit
            return found
        }
        function compare() {
            if (text["msgid"] ~ /^msgid "(either|point)[|]/) return
            if (arguments(text["msgid"]) == arguments(text["msgstr"])) return
            print "The arguments differ: " text["msgid"]
            differ = 1
        }
        /^msg(id|str) / { part = $1; text[part] = "" }
        /^("|msg)/      { text[part] = text[part] $0 }
        /^$/            { compare() }
        END             { compare(); exit differ }' "$scratch/zh.po"
}

# Many Chinese terminals draw these two cells wide, which pushes the rest of the line out of place.
no_translation_has_a_character_of_ambiguous_width() {
    ! grep -nP '^(msgstr|").*[\x{b7}\x{d7}\x{2013}-\x{2026}\x{2190}-\x{2193}]' tui/translations/*.po
}

# OpenCC converts a whole catalogue, and would change such an id.
no_id_has_a_chinese_character() {
    ! grep -nP '^msgid.*\p{Han}' "$scratch/zh.po"
}

# Only small letters before a bar are a context. Anything else would be shown.
every_context_is_a_plain_word() {
    ! grep -nP '^msgid "(?![a-z]+[|])\S+[|]' "$scratch/zh.po"
}

passed=0
failed=0
for check in every_message_is_translated every_translation_keeps_its_arguments \
    no_translation_has_a_character_of_ambiguous_width no_id_has_a_chinese_character every_context_is_a_plain_word; do
    if "$check"; then
        passed=$((passed + 1))
    else
        echo "FAILED: $check"
        failed=$((failed + 1))
    fi
done
echo "test cases: $((passed + failed)) | $passed passed | $failed failed"
[ "$failed" = 0 ]
