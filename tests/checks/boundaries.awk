# Checks the layout: includes point one way, between the top folders and within them, and no folder has more
# than 20 units. A unit is a header, a source file, or the two of one name.

# The layer of a path from the top of the tree, or of an include, which leaves out "src/".
function layer_of(path,    parts) {
    sub(/^src\//, "", path)
    if (split(path, parts, "/") > 2 && parts[1] == "games") return "games/" parts[2]
    return parts[1] == "games" ? "catalog" : parts[1]
}

# The two Junqis share a layer, as common/, two/ and four/. Each of those has a game's folders.
function variant_of(path,    parts) {
    return split(path, parts, "/") > 3 && parts[1] == "games" && parts[3] ~ /^(common|two|four)$/ ? parts[3] : ""
}

# The folder of a path within its layer. Empty for a file at the top of the layer, which joins the folders.
function part_of(path,    parts) {
    sub(/^src\//, "", path)
    if (variant_of(path) != "") sub("/" variant_of(path) "/", "/", path)
    return split(substr(path, length(layer_of(path)) + 2), parts, "/") > 1 ? parts[1] : ""
}

# Each folder may include those before it. Folders joined by a comma may include each other.
function order(kind, folders,    levels, count, level, peers, each) {
    ordered[kind] = 1
    count = split(folders, levels, " ")
    for (level = 1; level <= count; level++) {
        split(levels[level], peers, ",")
        for (each in peers) rank[kind, peers[each]] = level
    }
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

    order("core", "base os game formats engines match storage session openings library study puzzles")
    order("net", "crypto transport protocol session club")
    order("game", "rules,counting openings view records network,engine coach solver puzzles protocol train")
    order("tui", "terminal sound painters widgets coach,play,puzzles,study,library,link,screens,club plain")

    owner_of["curses|^term\\.h|^alsa/|^cairo|^fontconfig/|^sixel"] = "tui"
    owner_of["^(bluetooth|systemd|netinet|arpa)/|^sys/(socket|un)\\.h|^netdb\\.h"] = "net"
    opens_files = "^(fstream|filesystem|fcntl\\.h|core/os/files\\.h)$"
    most_units = 20
}

FNR == 1 {
    layer = layer_of(FILENAME)
    kind = layer ~ /^games\// ? "game" : layer
    part = part_of(FILENAME)
    if (kind in ordered && part != "" && !((kind, part) in rank))
        refuse("give the folder " part " its place in tests/checks/boundaries.awk")

    unit = folder = FILENAME
    sub(/\.(cpp|h)$/, "", unit)
    sub(/\/[^\/]*$/, "", folder)
    if (!seen[unit]++ && ++units[folder] == most_units + 1) refuse(folder " has more than " most_units " units")
}

/^#include/ && layer != "tests" {
    header = substr($2, 2, length($2) - 2)
    is_ours = $2 ~ /^"/

    if (is_ours && layer_of(header) != layer && layer_of(header) !~ may_include[kind])
        refuse(layer " may not include " header)
    if (is_ours && layer_of(header) == layer && (kind, part) in rank && (kind, part_of(header)) in rank &&
        rank[kind, part_of(header)] > rank[kind, part])
        refuse(layer "/" part " may not include " header)
    if (variant_of(FILENAME) != "" && variant_of(header) != "" && variant_of(header) !~ "^(common|" variant_of(FILENAME) ")$")
        refuse(layer "/" variant_of(FILENAME) " may not include " header)
    for (pattern in owner_of)
        if (!is_ours && header ~ pattern && layer != owner_of[pattern])
            refuse("only " owner_of[pattern] "/ may include " header)
    if (kind == "game" && part != "train" && header ~ opens_files)
        refuse("a game takes bytes and opens no files, so it may not include " header)
}

# A Match knows every secret, so the screens get only a seat's view of it.
layer == "tui" && /(^|[^A-Za-z_0-9])Match([^A-Za-z_0-9]|$)|core\/match\/match\.h/ {
    refuse("tui may not use Match, which knows every secret")
}

END { exit refused }
