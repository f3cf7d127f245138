#include "core/storage/layout_library.h"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>

#include "core/base/text.h"
#include "core/os/files.h"
#include "core/storage/text_lines.h"

namespace qiguan {
namespace {

std::string library_path(const GameKind& kind) {
    return data_folder() + "/" + kind.layouts->library + "-layouts.txt";
}

// A line pasted from a web page may have a no-break space after the layout.
std::pair<std::string_view, std::string_view> layout_and_name(std::string_view line) {
    constexpr std::string_view no_break_space = "\u00a0";
    line = trim(line);
    const std::size_t at = line.find(no_break_space);
    if (at >= line.find_first_of(" \t")) return split_first_word(line);
    return {line.substr(0, at), trim(line.substr(at + no_break_space.size()))};
}

// Neither letter case nor width tells two names apart.
bool is_same_name(std::string_view one, std::string_view other) {
    return to_lower(fold_width(one_line(one))) == to_lower(fold_width(one_line(other)));
}

bool is_named(std::string_view line, std::string_view name) {
    const auto [layout, written] = layout_and_name(line);
    return !layout.starts_with('#') && is_same_name(written, name);
}

std::string without_layout(std::string_view library, std::string_view name) {
    return with_lines_edited(library, [name](std::string_view line) {
        return is_named(line, name) ? std::optional(std::string()) : std::nullopt;
    });
}

}  // namespace

Result<std::vector<NamedLayout>> own_layouts(const GameKind& kind) {
    const auto text = read_own_text(library_path(kind));
    if (!text) return text.failure();
    std::vector<NamedLayout> layouts;
    for (const std::string_view line : Lines(*text)) {
        const auto [layout, name] = layout_and_name(line);
        if (!name.empty() && !layout.starts_with('#'))
            layouts.push_back({Message::verbatim(one_line(name)), std::string(layout)});
    }
    return layouts;
}

bool has_own_layout(const GameKind& kind, std::string_view name) {
    const auto text = read_own_text(library_path(kind));
    const std::string wanted(trim(one_line(name)));
    return text && !wanted.empty() &&
           std::ranges::any_of(Lines(*text), [&](std::string_view line) { return is_named(line, wanted); });
}

Result<void> keep_layout(const GameKind& kind, std::string_view name, std::string_view text,
                         NameInUse in_use) {
    const std::string kept(trim(one_line(name)));
    if (kept.empty()) return fail("Give it a name.");
    return update_file(library_path(kind), [&](const std::string& old) -> Result<std::string> {
        const std::string others = without_layout(old, kept);
        if (others != old && in_use == NameInUse::refuse)
            return fail("You have a layout called \"{0}\" already.", kept);
        return with_line_added(others, std::string(text) + " " + kept);
    });
}

Result<void> forget_layout(const GameKind& kind, std::string_view name, std::string_view text) {
    return update_file(library_path(kind), [&](const std::string& old) {
        return with_lines_edited(old, [&](std::string_view line) {
            const bool is_it = is_named(line, name) && layout_and_name(line).first == text;
            return is_it ? std::optional(std::string()) : std::nullopt;
        });
    });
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
            if (is_same_name(layout.name.english(), wanted)) return layouts.read(layout.text);

    const std::string path = expand_home(wanted);
    if (access(path.c_str(), F_OK) != 0 && path.find_first_of("./") == std::string::npos) {
        auto text = layouts.read(wanted);
        if (!text) return fail("No layout or file has this name. {0}", text.error());
        return text;
    }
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
