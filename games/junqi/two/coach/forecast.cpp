#include "games/junqi/two/coach/forecast.h"

#include <algorithm>
#include <array>

#include "games/junqi/two/coach/odds.h"
#include "games/junqi/two/rules/notation.h"

namespace qiguan::junqi {
namespace {

// A loss later than this is no longer the first move's plain consequence, unless it continues an exchange.
constexpr std::size_t latest_casualty = 6;

}  // namespace

Forecast::Forecast(Position position, const std::vector<std::string>& actions) {
    if (position.rules().mode == Mode::dark) return;
    std::array<Square, square_count> origins{};
    for (const Square square : Squares{all_squares}) origins[square] = square;
    for (const std::string& action : actions) {
        const auto move = read_move(action);
        if (!move || move->is_flip() || !has(position.movers(position.turn()), move->from) ||
            !has(position.targets(move->from), move->to))
            break;
        const Battle battle = position.battle(*move);
        takes_flag_ |= battle != Battle::none && position.kind_at(move->to) == flag;
        if (plies_ < latest_casualty || (!casualties_.empty() && casualties_.back().ply + 1 == plies_)) {
            if (kills_defender(battle))
                casualties_.push_back({position.unit_at(move->to), origins[move->to], plies_});
            if (kills_attacker(battle))
                casualties_.push_back({position.unit_at(move->from), origins[move->from], plies_});
        }
        if (!kills_attacker(battle)) origins[move->to] = origins[move->from];
        position.play(*move, battle);
        ++plies_;
    }
    leaves_no_move_ = !takes_flag_ && !position.can_act();
}

double Forecast::net_loss(Army army) const {
    double loss = 0;
    for (const Casualty& casualty : casualties_)
        loss += (casualty.unit.army == army ? 1 : -1) * rough_values[casualty.unit.kind];
    return loss;
}

bool Forecast::loses(Square square) const {
    return std::ranges::count(casualties_, square, &Casualty::square) > 0;
}

std::optional<Casualty> Forecast::worst_loss(Army army) const {
    const auto fallen = [this](Unit unit) { return std::ranges::count(casualties_, unit, &Casualty::unit); };
    std::optional<Casualty> worst;
    for (const Casualty& casualty : casualties_) {
        const Kind kind = casualty.unit.kind;
        if (casualty.unit.army == army && fallen({army, kind}) > fallen({enemy_of(army), kind}) &&
            (!worst || rough_values[kind] > rough_values[worst->unit.kind]))
            worst = casualty;
    }
    return worst;
}

}  // namespace qiguan::junqi
