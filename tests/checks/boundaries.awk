# Checks that includes point one way: app -> tui -> net -> core, and app -> games -> search -> core.

# The layer of a path from the top of the tree, or of an include, which leaves out "src/".
function layer_of(path,    parts) {
    sub(/^src\//, "", path)
    if (split(path, parts, "/") > 2 && parts[1] == "games") return "games/" parts[2]
    return parts[1] == "games" ? "catalog" : parts[1]
}

function refuse(why) {
    printf "%s:%d: %s\n", FILENAME, FNR, why
    refused = 1
}

BEGIN {
    may_include["core"] = "^core$"
    may_include["search"] = may_include["train"] = "^(core|search)$"
    may_include["game"] = "^(core|search|train)$"
    may_include["catalog"] = "^(core|games/.*)$"
    may_include["net"] = "^core$"
    may_include["tui"] = "^(core|net)$"
    may_include["app"] = "^(core|search|games/.*|catalog|net|tui)$"

    owner_of["curses|^term\\.h|^alsa/"] = "tui"
    owner_of["^(bluetooth|systemd|netinet|arpa)/|^sys/(socket|un)\\.h|^netdb\\.h"] = "net"
    opens_files = "^(fstream|filesystem|fcntl\\.h|core/os/files\\.h)$"
}

/^#include/ && FILENAME !~ /^tests\// {
    layer = layer_of(FILENAME)
    kind = layer ~ /^games\// ? "game" : layer
    header = substr($2, 2, length($2) - 2)

    if ($2 ~ /^"/ && layer_of(header) != layer && layer_of(header) !~ may_include[kind])
        refuse(layer " may not include " header)
    for (pattern in owner_of)
        if ($2 ~ /^</ && header ~ pattern && layer != owner_of[pattern])
            refuse("only " owner_of[pattern] "/ may include " header)
    if (kind == "game" && FILENAME !~ /\/train\// && header ~ opens_files)
        refuse("a game takes bytes and opens no files, so it may not include " header)
}

END { exit refused }
