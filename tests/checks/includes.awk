# Checks that each file includes what it uses: the standard header of every std:: name, fmt's header, and the
# headers of the project's utility functions. A .cpp file may rely on the includes of its own header.
# Run it from the top of the tree.

# A line without its comment and the contents of its literals.
function code_of(line) {
    gsub(/'(\\.|[^'\\])'/, "", line)
    gsub(/"(\\.|[^"\\])*"/, "", line)
    sub(/\/\/.*/, "", line)
    return line
}

function add_provider(name, header) {
    providers[name] = name in providers ? providers[name] " " header : header
}

function read_standard_headers(path,    line, words, count, at) {
    while ((getline line < path) > 0) {
        count = line ~ /^#/ ? 0 : split(line, words, " ")
        for (at = 2; at <= count; at++)
            add_provider((words[at] ~ /^(errno|[A-Z0-9]+_[A-Z]+)$/ ? "" : "std::") words[at], "<" words[1] ">")
    }
}

# The functions that a header declares outside any class.
function read_utility_header(path,    line, header) {
    header = path
    sub(/^src\//, "", header)
    while ((getline line < path) > 0)
        if (line ~ /^[A-Za-z]/ && match(line, / [a-z_0-9]+\(/))
            providers[substr(line, RSTART + 1, RLENGTH - 1)] = "\"" header "\""
    close(path)
}

function read_includes(path,    line, words) {
    while ((getline line < path) > 0)
        if (split(line, words, " ") > 1 && words[1] == "#include") included[words[2]] = 1
    close(path)
}

function start_file(    own_header) {
    split("", included)
    split("", reported)
    read_includes(FILENAME)
    own_header = FILENAME
    sub(/\.cpp$/, ".h", own_header)
    read_includes(own_header)
    sub(/^src\//, "", own_header)
    included["\"" own_header "\""] = 1
}

function refuse(why) {
    if (!reported[why]++) printf "%s:%d: %s\n", FILENAME, FNR, why
    refused = 1
}

function check_name(name,    headers, count, at) {
    if (!(name in providers)) sub(/^std::ranges::/, "std::", name)
    if (!(name in providers)) {
        if (name ~ /^std::/) refuse("add " name " to " table)
        return
    }
    count = split(providers[name], headers, " ")
    for (at = 1; at <= count; at++)
        if (headers[at] in included) return
    refuse(name (name ~ /\($/ ? ")" : "") " needs " headers[1])
}

BEGIN {
    table = "tests/checks/standard_headers.txt"
    read_standard_headers(table)
    providers["fmt::"] = "<fmt/format.h>"
    split("src/core/base/encoding.h src/core/base/fields.h src/core/base/random.h src/core/base/text.h", utilities)
    for (each in utilities) read_utility_header(utilities[each])
    providers["tr("] = "\"tui/translation.h\""
}

FNR == 1 { start_file() }

/^#include <fmt\/core\.h>/ { refuse("include <fmt/format.h>, since newer fmt deprecates <fmt/core.h>") }

!/^#include/ {
    # A member's name matches together with its dot or arrow, and so is never taken for a utility.
    for (rest = code_of($0); match(rest, /std::(ranges::)?[A-Za-z_0-9]+|fmt::|(\.|->|::)?[A-Za-z_][A-Za-z_0-9]*\(?/);) {
        name = substr(rest, RSTART, RLENGTH)
        rest = substr(rest, RSTART + RLENGTH)
        check_name(name)
    }
}

END { exit refused }
