#include "core/storage/layout_library.h"

#include "core/base/text.h"
#include "core/os/files.h"

namespace qiguan {
namespace {

std::string library_path(const GameKind& kind) {
    return data_folder() + "/" + kind.id + "-layouts.txt";
}

Result<void> replace_in_library(const GameKind& kind, std::string_view name, const std::string& new_line) {
    const auto old = read_own_text(library_path(kind));
    if (!old) return old.failure();
    std::string text;
    for (const std::string_view line : Lines(*old))
        if (split_first_word(line).second != name) text.append(line) += '\n';
    if (auto made = make_folder(data_folder()); !made) return made;
    return write_file(library_path(kind), text + new_line);
}

}  // namespace

Result<std::vector<NamedLayout>> own_layouts(const GameKind& kind) {
    const auto text = read_own_text(library_path(kind));
    if (!text) return text.failure();
    std::vector<NamedLayout> layouts;
    for (const std::string_view line : Lines(*text)) {
        const auto [layout, name] = split_first_word(line);
        if (!name.empty() && !layout.starts_with('#'))
            layouts.push_back({Message::verbatim(printable(name)), std::string(layout)});
    }
    return layouts;
}

Result<void> keep_layout(const GameKind& kind, std::string_view name, std::string_view text) {
    const std::string safe(trim(printable(name)));
    if (safe.empty()) return fail("Give it a name.");
    return replace_in_library(kind, safe, std::string(text) + " " + safe + "\n");
}

Result<void> forget_layout(const GameKind& kind, std::string_view name) {
    return replace_in_library(kind, name, "");
}

Result<std::string> find_layout(const GameKind& kind, std::string_view wanted, std::uint64_t seed) {
    const Layouts& layouts = *kind.layouts;
    if (to_lower(wanted) == "random") {
        Random random(seed);
        return layouts.random(random);
    }
    const auto own = own_layouts(kind);
    for (const auto& library : {own ? *own : std::vector<NamedLayout>{}, layouts.shipped})
        for (const NamedLayout& layout : library)
            if (to_lower(layout.name.english()) == to_lower(wanted)) return layouts.read(layout.text);

    const std::string path = expand_home(wanted);
    if (access(path.c_str(), F_OK) != 0 && path.find_first_of("./") == std::string::npos)
        return layouts.read(wanted);
    const auto bytes = read_file(path);
    if (!bytes) return bytes.failure();
    auto text = layouts.read(*bytes);
    if (!text) return fail("{0}: {1}", printable(path), text.error());
    return text;
}

Result<std::string> layout_action(const MatchState& match, std::string_view wanted, std::uint64_t seed) {
    if (!match.kind().layouts || match.status().phase != Phase::setup) {
        if (to_lower(wanted) == "random") return std::string();
        return fail("There are no pieces to arrange now.");
    }
    const auto text = find_layout(match.kind(), wanted, seed);
    if (!text) return text.failure();
    return "layout " + *text;
}

}  // namespace qiguan
