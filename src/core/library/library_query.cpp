#include "core/library/library_query.h"

#include <algorithm>
#include <array>
#include <cstddef>

#include "core/base/text.h"
#include "core/formats/dates.h"

namespace qiguan {
namespace {

// In the order of Winner.
constexpr std::array<std::string_view, 4> winner_ids{"unknown", "first", "draw", "second"};

bool is_in_range(std::string_view date, const DateRange& range) {
    if (range.from.empty() && range.to.empty()) return true;
    return !date.empty() && date >= range.from && date.substr(0, range.to.size()) <= range.to;
}

}  // namespace

Result<DateRange> read_date_range(std::string_view typed) {
    const std::string text = fold_width(typed);
    std::string_view from = trim(text);
    std::string_view to = from;
    for (const std::string_view separator : {"..", "~"})
        if (const std::size_t at = from.find(separator); at != from.npos) {
            to = trim(from.substr(at + separator.size()));
            from = trim(from.substr(0, at));
        }
    constexpr std::size_t year = 4;
    if (from.size() == 2 * year + 1 && from[year] == '-' && from.rfind('-') == year) {
        to = from.substr(year + 1);
        from = from.substr(0, year);
    }
    DateRange range{sortable_date(from), sortable_date(to)};
    if (range.from.empty() != from.empty() || range.to.empty() != to.empty())
        return fail("\"{0}\" is not a date such as 1996 or 1996-04-17, or a range such as 1990..1999.",
                    excerpt(typed));
    return range;
}

std::string_view winner_id(Winner winner) {
    return winner_ids[static_cast<std::size_t>(winner)];
}

std::optional<Winner> winner_from_id(std::string_view id) {
    const auto* found = std::ranges::find(winner_ids, id);
    return found == winner_ids.end() ? std::nullopt
                                     : std::optional(static_cast<Winner>(found - winner_ids.begin()));
}

bool LibraryQuery::matches(const LibraryGame& game) const {
    const Message& name = game.opening.name;
    return (!kind || kind == game.kind) && (!winner || winner == game.winner) &&
           is_in_range(game.date, dates) && (event.empty() || holds_words(game.event, event)) &&
           (player.empty() || holds_words(join({game.players.begin(), game.players.end()}, " "), player)) &&
           (opening.empty() ||
            holds_words(join({game.opening.ecco, name.english(), name.render(dictionary)}, " "), opening));
}

}  // namespace qiguan
