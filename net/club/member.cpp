#include "net/club/member.h"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <ctime>

#include "core/base/text.h"

namespace qiguan::club {
namespace {

// How fast a rating grows uncertain without games.
constexpr double rating_period_seconds = 7 * 24 * 3600;

bool belongs_in_name(char32_t character) {
    const auto category = utf8proc_category(static_cast<utf8proc_int32_t>(character));
    const bool is_letter = category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO;
    return is_letter || category == UTF8PROC_CATEGORY_ND || std::u32string_view(U"._-").find(character) < 3;
}

Rating team_average(const GameKind& kind, const PerSeat<Member*>& players, Team team) {
    double count = 0;
    double values = 0;
    double variances = 0;
    for (const Seat seat : kind.seats()) {
        if (kind.team_of(seat) != team) continue;
        const Rating rating = players[seat]->rating(kind.id);
        ++count;
        values += rating.value;
        variances += rating.deviation * rating.deviation;
    }
    return {values / count, std::sqrt(variances / count)};
}

}  // namespace

Rating Member::rating(const std::string& game) const {
    const auto found = standings.find(game);
    if (found == standings.end()) return {};
    const auto idle = static_cast<double>(std::time(nullptr) - found->second.rated_at);
    return after_idle_periods(found->second.rating, idle / rating_period_seconds);
}

int Member::points(const std::string& game) const {
    return std::max(static_cast<int>(std::lround(rating(game).value)), 0);
}

void rate_players(const GameKind& kind, const PerSeat<Member*>& players, const Outcome& outcome) {
    const PerTeam<Rating> teams{team_average(kind, players, Team::first),
                                team_average(kind, players, Team::second)};
    for (const Seat seat : kind.seats()) {
        const Team team = kind.team_of(seat);
        const double score = !outcome.winner ? 0.5 : outcome.winner == team ? 1 : 0;
        const Rating rating = rate(players[seat]->rating(kind.id), {{{teams[other(team)], score}}});
        Standing& standing = players[seat]->standings[kind.id];
        standing = {rating, standing.games + 1, std::time(nullptr)};
    }
}

Result<std::string> guest_name(std::string_view name) {
    const std::u32string characters = to_code_points(name);
    if (name.empty() || characters.size() > longest_name || !std::ranges::all_of(characters, belongs_in_name))
        return fail(
            "A guest's name has up to {0} letters, digits, dots, hyphens and underscores, unlike \"{1}\".",
            longest_name, excerpt(name));
    return guest_mark + std::string(name);
}

std::string local_date() {
    const std::time_t now = std::time(nullptr);
    std::tm parts{};
    std::array<char, sizeof "YYYY-MM-DD"> text{};
    return {text.data(), std::strftime(text.data(), text.size(), "%F", localtime_r(&now, &parts))};
}

}  // namespace qiguan::club
