#include "games/junqi/four/view/commentary.h"

#include <algorithm>
#include <numeric>
#include <string>
#include <vector>

#include "games/junqi/common/rules/names.h"
#include "games/junqi/common/view/pieces.h"
#include "games/junqi/four/rules/notation.h"

namespace qiguan::junqi::four {
namespace {

// "East Marshal", or "East piece".
Message name_at(const Position& position, Square square) {
    return msg("four|{0} {1}", name_of(position.owner_at(square)), name_of(position.kind_at(square)));
}

Message name_in_list(const Position& before, const Report& report) {
    if (!report.move) return msg("junqi|out");
    const auto [from, to] = *report.move;
    if (report.battle == Battle::none) return Message::verbatim(text_of(*report.move));
    return attack_name(text_of(from) + 'x' + text_of(to), before.kind_at(from), before.kind_at(to),
                       report.battle);
}

// Only the gravest news, since the status line has room for little more.
Message news_of(const Position& before, const Report& report) {
    std::vector<Message> news;
    for (const Seat seat : all_seats)
        if (report.exits[seat] != Exit::none) news.push_back(describe_exit(seat, report.exits[seat]));
    for (const Seat seat : all_seats)
        if (const auto shown = report.flags_shown[seat]; shown && report.exits[seat] == Exit::none)
            news.push_back(msg("{0}'s marshal falls. The flag is on {1}.", name_of(seat), text_of(*shown)));
    if (!news.empty())
        return std::accumulate(
            news.begin() + 1, news.end(), news.front(),
            [](const Message& told, const Message& more) { return msg("sentences|{0} {1}", told, more); });
    const auto [from, to] = *report.move;
    if (report.battle == Battle::none) return {};
    return battle_sentence(name_at(before, from), name_at(before, to), before.kind_at(to), report.battle);
}

}  // namespace

MoveInfo describe(const Position& before, const Report& report, Mode mode) {
    const bool fought = report.battle != Battle::none;
    const bool has_exit = report.exits != PerSeat<Exit>();
    return {.names = {name_in_list(before, report)},
            .detail = news_of(before, report),
            .effect = has_exit ? MoveInfo::Effect::check
                      : fought ? MoveInfo::Effect::capture
                               : MoveInfo::Effect::quiet,
            .is_move = report.move.has_value(),
            .reveals = fought && mode != Mode::open};
}

Message forecast(const Position& position, Move move) {
    const std::string to = text_of(move.to);
    if (position.is_empty(move.to)) return site_forecast(to, is_camp(move.to), is_headquarters(move.to));
    const Kind defender = position.kind_at(move.to);
    if (defender == flag) return msg("Takes the flag, and {0} is out.", name_of(position.owner_at(move.to)));
    return defender == unknown ? msg("Attacks the hidden piece on {0}.", to)
                               : battle_forecast(defender, position.battle(move));
}

Message alert_for(const Position& position) {
    constexpr int warning_plies = 16;
    const int left = quiet_limit - position.quiet_plies();
    return left <= warning_plies ? msg("Plies left without a battle: {0}.", left) : Message{};
}

}  // namespace qiguan::junqi::four
