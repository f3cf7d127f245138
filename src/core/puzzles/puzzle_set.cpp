#include "core/puzzles/puzzle_set.h"

#include <algorithm>
#include <cstdint>
#include <ctime>
#include <string>
#include <utility>

#include "core/base/random.h"
#include "core/base/text.h"

namespace qiguan {

bool PuzzleSet::Entry::has_theme(std::string_view theme) const {
    return theme.empty() ||
           (themes.find(theme) != themes.npos && std::ranges::count(split(themes, ','), theme) > 0);
}

PuzzleSet::PuzzleSet(std::string_view rows) {
    const auto take = [](std::string_view& text, char end) {
        const std::string_view part = text.substr(0, text.find(end));
        text.remove_prefix(std::min(part.size() + 1, text.size()));
        return part;
    };
    while (!rows.empty()) {
        const std::string_view row = take(rows, '\n');
        std::string_view rest = row;
        const std::string_view id = take(rest, '\t');
        const int rating = parse_int(take(rest, '\t')).value_or(0);
        entries_.push_back({id, rating, take(rest, '\t'), row});
    }
}

const PuzzleSet::Entry* PuzzleSet::find(std::string_view id) const {
    const auto found = std::ranges::find(entries_, id, &Entry::id);
    return found == entries_.end() ? nullptr : &*found;
}

// Each puzzle draws a lot for the day, so adding or removing others seldom changes which is chosen.
const PuzzleSet::Entry* PuzzleSet::daily(int day) const {
    constexpr int easiest = 1000;
    constexpr int hardest = 1700;
    const auto lot = [day](const Entry& entry) {
        auto seed = static_cast<std::uint64_t>(day);
        for (const char letter : entry.id) seed = derive_seed(seed, static_cast<unsigned char>(letter));
        return std::pair(entry.rating < easiest || entry.rating > hardest, seed);
    };
    const auto found = std::ranges::min_element(entries_, {}, lot);
    return found == entries_.end() ? nullptr : &*found;
}

int today() {
    constexpr std::time_t seconds_per_day = 86'400;
    const std::time_t now = std::time(nullptr);
    std::tm local{};
    localtime_r(&now, &local);
    return static_cast<int>((now + local.tm_gmtoff) / seconds_per_day);
}

Result<const Motif*> find_theme(const GameKind& kind, std::string_view id) {
    std::vector<std::string> ids;
    for (const Motif& theme : kind.puzzles->themes) {
        if (theme.id == id) return &theme;
        ids.push_back(theme.id);
    }
    return fail("There is no theme \"{0}\". The themes are: {1}", excerpt(id), join(ids, ", "));
}

}  // namespace qiguan
