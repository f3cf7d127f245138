#include "games/junqi/two/view/commentary.h"

#include <bit>
#include <string>

#include "games/junqi/common/rules/names.h"
#include "games/junqi/common/view/pieces.h"
#include "games/junqi/two/rules/notation.h"

namespace qiguan::junqi {
namespace {

constexpr int quiet_alert_plies = 10;

Message list_name(const Position& before, const Report& report) {
    const std::string from = text_of(report.move.from);
    if (const auto unit = report.turned_up) {
        const Message tile = msg(names_of(unit->kind).tile);
        return unit->army == red ? msg("junqi|{0}: red {1}", from, tile)
                                 : msg("junqi|{0}: blue {1}", from, tile);
    }
    if (report.battle == Battle::none) return Message::verbatim(text_of(report.move));
    return attack_name(from + 'x' + text_of(report.move.to), before.kind_at(report.move.from),
                       before.kind_at(report.move.to), report.battle);
}

Message detail_of(const Position& before, const Report& report, bool chose_colours) {
    if (const auto unit = report.turned_up) {
        if (chose_colours)
            return msg("It is a {0}, so that player takes {1}.", name_of(*unit), name_of(unit->army));
        return msg("junqi|It is a {0}.", name_of(*unit));
    }
    if (std::popcount(report.flags_shown) == 2) return msg("Both marshals fall, and both flags are shown.");
    if (report.flags_shown != 0) {
        const Square square = lowest_square(report.flags_shown);
        return msg("{0}'s marshal falls. The flag is on {1}.", name_of(before.army_at(square)),
                   text_of(square));
    }
    if (report.battle != Battle::none)
        return battle_sentence(name_of(before.unit_at(report.move.from)),
                               name_of(before.unit_at(report.move.to)), before.kind_at(report.move.to),
                               report.battle);
    if (has(camps, report.move.to))
        return msg("The {0} enters a camp.", name_of(before.unit_at(report.move.from)));
    return {};
}

}  // namespace

MoveInfo describe(const Position& before, const Report& report, bool chose_colours) {
    const bool fought = report.battle != Battle::none;
    return {.names = {list_name(before, report)},
            .detail = detail_of(before, report, chose_colours),
            .effect = fought ? MoveInfo::Effect::capture : MoveInfo::Effect::quiet,
            .reveals = report.turned_up || (fought && before.rules().mode == Mode::dark)};
}

Message forecast(const Position& position, Move move) {
    const std::string to = text_of(move.to);
    if (!has(position.face_up(), move.to))
        return site_forecast(to, has(camps, move.to), has(headquarters, move.to));
    const Kind defender = position.kind_at(move.to);
    if (defender == unknown) return msg("Attacks the hidden piece on {0}.", to);
    if (defender == flag) return msg("Takes the flag and wins.");
    return battle_forecast(defender, position.battle(move));
}

Message alert_for(const State& state) {
    const int left = state.rules().quiet_limit - state.position().quiet_plies();
    if (left <= quiet_alert_plies) return msg("Plies left without a battle: {0}.", left);
    if (state.repetitions() > 1) return msg("A third time in this position is a draw.");
    return {};
}

Message warning_for(const State& state, Move move) {
    const Position& position = state.position();
    if (move.is_flip() || has(position.face_up(), move.to)) return {};
    if (state.rules().stalling_loses && position.quiet_plies() + 1 == state.rules().quiet_limit)
        return msg("This ply reaches the quiet limit and loses.");
    return {};
}

}  // namespace qiguan::junqi
