#include "games/junqi/coach/coach.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "games/junqi/coach/odds.h"
#include "games/junqi/game.h"
#include "games/junqi/rules/names.h"
#include "games/junqi/rules/notation.h"

namespace qiguan::junqi {
namespace {

constexpr std::size_t open_refutation_plies = 5;
constexpr double likely = 0.5;
constexpr double all_but_sure = 0.995;
// A danger is the move's fault if it is this much greater than after the best move, in the engine's points.
constexpr double telling_cost = 4;

const State& state_in(const Game& view) {
    return *dynamic_cast<const JunqiGame&>(view).state();
}

long percent(double chance) {
    return std::lround(100 * chance);
}

Message describe_danger(const Outlook& outlook, const Danger& danger) {
    const auto [from, to] = danger.attack;
    const Message victim = name_of(outlook.position().kind_at(to));
    if (const Kind attacker = outlook.position().kind_at(from); attacker != unknown)
        return msg("The {0} on {1} can take the {2} on {3}.", name_of(attacker), text_of(from), victim,
                   text_of(to));
    return msg("The piece on {0} can reach the {1} on {2}, and has a {3}% chance to destroy it.",
               text_of(from), victim, text_of(to), percent(danger.chance));
}

Aim aim_of(const Outlook& outlook, Move move, const Score& score) {
    const Position& position = outlook.position();
    if (score.mate > 0)
        return {"flag", *score.mate == 1 ? msg("junqi|win at once")
                                         : msg("junqi|win by force in {0} moves", *score.mate)};
    if (move.is_flip()) return {{}, msg("turn up a piece")};
    const Message own = name_of(position.kind_at(move.from));
    if (has(position.face_up(), move.to)) {
        const Kind defender = position.kind_at(move.to);
        const Odds odds = outlook.odds(move);
        if (defender == unknown && odds.wins > likely)
            return {"odds", msg("attack with the {0}, with a {1}% chance to win", own, percent(odds.wins))};
        if (defender == unknown) return {{}, msg("test an enemy piece with the {0}", own)};
        return {odds.wins > likely ? "hanging-piece" : "",
                odds.wins > likely ? msg("junqi|take the {0}", name_of(defender))
                                   : msg("give the {0} for the {1}", own, name_of(defender))};
    }
    const Army army = position.army_at(move.from);
    const Outlook next = outlook.after(move);
    const auto now = outlook.danger_to(army);
    if (const auto then = next.danger_to(army); now && now->cost > (then ? then->cost : 0) + telling_cost)
        return {{}, msg("get the {0} out of danger", name_of(position.kind_at(now->attack.to)))};
    if (has(camps, move.to)) return {{}, msg("take a camp with the {0}", own)};
    const bool advances = advance_of(army, move.to) > advance_of(army, move.from);
    return {{}, advances ? msg("bring the {0} forward", own) : msg("regroup the {0}", own)};
}

Aim aim(const Game& view, const PrincipalVariation& line) {
    const auto move = read_move(line.actions.front());
    return move ? aim_of(Outlook(state_in(view)), *move, line.score) : Aim{};
}

class Diagnosis {
public:
    explicit Diagnosis(const Mistake& mistake)
        : mistake_(mistake),
          outlook_(state_in(mistake.view)),
          move_(*read_move(mistake.played.actions.front())),
          best_(*read_move(mistake.best.actions.front())) {}

    Explanation explanation() const {
        for (const auto test : {&Diagnosis::missed_win, &Diagnosis::open_flag, &Diagnosis::wasted_bomb,
                                &Diagnosis::wasted_engineer, &Diagnosis::bad_attack, &Diagnosis::piece_left,
                                &Diagnosis::risky_flip})
            if (auto found = (this->*test)()) return *std::move(found);
        const Aim better = aim_of(outlook_, best_, mistake_.best.score);
        if (!better.motif.empty())
            return saying("missed-capture", msg("This misses a chance to {0}.", better.idea), {best_.to});
        return saying("position",
                      msg("It was time to {0}. The position is worse by about {1} points, of which a Marshal "
                          "is worth 60.",
                          better.idea, std::lround(lead_lost(mistake_))),
                      {});
    }

private:
    const Position& position() const { return outlook_.position(); }
    bool is_attack() const { return !move_.is_flip() && has(position().face_up(), move_.to); }
    bool is_attack_by(Kind kind) const { return is_attack() && position().kind_at(move_.from) == kind; }
    Kind defender() const { return position().kind_at(move_.to); }

    // With hidden pieces, all after the opponent's reply is a guess.
    Explanation saying(const char* motif, Message reason, const std::vector<Square>& squares) const {
        const bool is_open = position().rules().mode == Mode::open;
        const bool has_reply = is_open || (!move_.is_flip() && position().rules().mode == Mode::flip) ||
                               mistake_.reply_was_searched;
        Explanation explanation{motif,
                                std::move(reason),
                                {},
                                replies_to(mistake_, is_open     ? open_refutation_plies
                                                     : has_reply ? 1
                                                                 : 0)};
        for (const Square square : squares) explanation.points.push_back(point_of(square));
        return explanation;
    }

    // The worst that the enemy can do after the move, if the best move would have spared it.
    std::optional<Danger> new_danger() const {
        if (move_.is_flip()) return std::nullopt;
        const Army army = position().army_at(move_.from);
        const auto danger = outlook_.after(move_).danger_to(army);
        const auto anyway = (best_.is_flip() ? outlook_ : outlook_.after(best_)).danger_to(army);
        return danger && danger->cost > (anyway ? anyway->cost : 0) + telling_cost ? danger : std::nullopt;
    }

    std::optional<Explanation> missed_win() const {
        if (!(mistake_.best.score.mate > 0)) return std::nullopt;
        return saying("flag",
                      msg("This misses a chance to {0}.", aim_of(outlook_, best_, mistake_.best.score).idea),
                      {best_.to});
    }

    std::optional<Explanation> open_flag() const {
        if (const auto danger = new_danger(); danger && position().kind_at(danger->attack.to) == flag &&
                                              has(position().face_up(), danger->attack.to))
            return saying("open-flag",
                          msg("This leaves the flag open to the piece on {0}.", text_of(danger->attack.from)),
                          {danger->attack.from, danger->attack.to});
        if (const auto mate = mistake_.played.score.mate; mate && *mate < 0)
            return saying("open-flag",
                          msg("After this the game cannot be saved: the enemy wins by force in {0}.", -*mate),
                          {});
        return std::nullopt;
    }

    std::optional<Explanation> wasted_bomb() const {
        const double big = outlook_.chance_of(move_.to, marshal, major_general);
        if (!is_attack_by(bomb) || big >= likely) return std::nullopt;
        return saying("wasted-bomb",
                      defender() == unknown
                          ? msg("This spends a bomb on a piece that has only a {0}% chance to be a Major "
                                "General or better.",
                                percent(big))
                          : msg("This spends a bomb on a mere {0}. Keep it for a Major General or better.",
                                name_of(defender())),
                      {move_.to});
    }

    std::optional<Explanation> wasted_engineer() const {
        if (!is_attack_by(engineer) || outlook_.odds(move_).loses <= likely) return std::nullopt;
        return saying(
            "wasted-engineer",
            defender() == unknown
                ? msg("This throws an engineer at a piece that has only a {0}% chance to be a mine.",
                      percent(outlook_.chance_of(move_.to, mine, mine)))
                : msg("This throws an engineer at the {0}. Keep it for the mines.", name_of(defender())),
            {move_.to});
    }

    std::optional<Explanation> bad_attack() const {
        if (!is_attack()) return std::nullopt;
        const Odds odds = outlook_.odds(move_);
        const Message own = name_of(position().kind_at(move_.from));
        if (odds.loses > all_but_sure)
            return saying("odds", msg("The {0} cannot win this battle, and is lost for nothing.", own),
                          {move_.to});
        if (defender() != unknown || odds.wins >= odds.loses + odds.both) return std::nullopt;
        return saying("odds",
                      msg("From what could be known, the {0} had only a {1}% chance to survive this attack.",
                          own, percent(odds.wins)),
                      {move_.to});
    }

    std::optional<Explanation> piece_left() const {
        const auto danger = new_danger();
        if (!danger) return std::nullopt;
        const Outlook after = outlook_.after(move_);
        const Kind victim = after.position().kind_at(danger->attack.to);
        return saying(victim == bomb       ? "wasted-bomb"
                      : victim == engineer ? "wasted-engineer"
                                           : "hanging-piece",
                      describe_danger(after, *danger), {danger->attack.from, danger->attack.to});
    }

    // The piece turned up may be an enemy that takes a neighbour at once.
    std::optional<Explanation> risky_flip() const {
        if (!move_.is_flip()) return std::nullopt;
        const auto army = state_in(mistake_.view).army_of(state_in(mistake_.view).turn());
        if (!army) return std::nullopt;
        if (const auto danger = outlook_.danger_to(*army);
            danger && !best_.is_flip() && danger->cost > telling_cost)
            return saying("hanging-piece", describe_danger(outlook_, *danger),
                          {danger->attack.from, danger->attack.to});
        for (const Square beside :
             Squares{straight_reach(move_.to, position().occupied()) & position().pieces(*army) & ~camps}) {
            int hidden = 0;
            int stronger = 0;
            for (const Kind kind : all_kinds) {
                hidden += position().hidden({red, kind}) + position().hidden({blue, kind});
                if (is_mobile(kind) &&
                    position().rules().battle(kind, position().kind_at(beside)) == Battle::wins)
                    stronger += position().hidden({enemy_of(*army), kind});
            }
            if (stronger > 0 && is_soldier(position().kind_at(beside)))
                return saying("risky-flip",
                              msg("Of the {0} pieces face down, {1} would be an enemy that takes the {2} on "
                                  "{3} at once.",
                                  hidden, stronger, name_of(position().kind_at(beside)), text_of(beside)),
                              {beside});
        }
        return std::nullopt;
    }

    const Mistake& mistake_;
    Outlook outlook_;
    Move move_;
    Move best_;
};

Result<std::unique_ptr<Game>> after_null_move(const Game& view) {
    const State& state = state_in(view);
    if (state.rules().mode == Mode::open) {
        Diagram diagram = state.diagram();
        diagram.position.pass();
        return std::make_unique<JunqiGame>(State(diagram, std::nullopt, false), std::nullopt);
    }
    const Outlook outlook(state);
    const auto army = state.army_of(state.turn());
    const auto danger = army ? outlook.danger_to(*army) : std::nullopt;
    return Failure{danger ? describe_danger(outlook, *danger)
                          : msg("As far as you can tell, no attack would pay the enemy now.")};
}

}  // namespace

Coach coach() {
    return {.motifs = {{"odds", msg("motif|Attack against the odds")},
                       {"open-flag", msg("motif|Open flag")},
                       {"flag", msg("motif|Missed win")},
                       {"wasted-bomb", msg("motif|Wasted bomb")},
                       {"wasted-engineer", msg("motif|Wasted engineer")},
                       {"hanging-piece", msg("motif|Hanging piece")},
                       {"missed-capture", msg("motif|Missed capture")},
                       {"risky-flip", msg("motif|Risky flip")},
                       {"position", msg("motif|Positional play")}},
            .explain = [](const Mistake& mistake) { return Diagnosis(mistake).explanation(); },
            .aim = aim,
            .after_null_move = after_null_move};
}

}  // namespace qiguan::junqi
