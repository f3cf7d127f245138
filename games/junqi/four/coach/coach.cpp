#include "games/junqi/four/coach/coach.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "games/junqi/common/coach/reasons.h"
#include "games/junqi/common/rules/names.h"
#include "games/junqi/four/engine/beliefs.h"
#include "games/junqi/four/game.h"
#include "games/junqi/four/rules/notation.h"

namespace qiguan::junqi::four {
namespace {

// An attack that an enemy could make before the mover's next turn.
struct Threat {
    Move attack;
    Harm harm;
};

// A position, and what each piece on it is likely to be.
class Situation {
public:
    explicit Situation(const Game& view)
        : position_(dynamic_cast<const FourPlayerGame&>(view).state()->position()),
          beliefs_(beliefs_of(*dynamic_cast<const FourPlayerGame&>(view).state())) {}

    const Position& position() const { return position_; }
    Combatant on(Square square) const {
        return {position_.kind_at(square), beliefs_[position_.piece_at(square)], text_of(square)};
    }

    // With the likeliest result of any battle. It is still the same seat's turn.
    Situation after(Move move) const {
        Situation next = *this;
        next.position_.play(move, position_.is_empty(move.to)
                                      ? Battle::none
                                      : odds_of({}, on(move.from).belief, on(move.to).belief).likeliest());
        return next;
    }

    // The worst that an enemy could do to either army of the team, if any attack would pay.
    std::optional<Threat> threat() const {
        std::optional<Threat> worst;
        for (const Seat enemy : {next_of(position_.turn()), ally_of(next_of(position_.turn()))})
            for (const PieceId piece : pieces_of(enemy)) {
                if (!position_.may_move(piece)) continue;
                const Square from = position_.square_of(piece);
                position_.for_each_target(from, beliefs_[piece][engineer] > 0, [&](Square to) {
                    if (position_.is_empty(to)) return;
                    const Harm harm = harm_of({}, beliefs_[piece], beliefs_[position_.piece_at(to)],
                                              !position_.reaches(from, to, false));
                    if (harm.cost > (worst ? worst->harm.cost : 0)) worst = {{from, to}, harm};
                });
            }
        return worst;
    }
    double danger() const { return threat() ? threat()->harm.cost : 0; }

    bool has_big_enemies() const {
        double expected = 0;
        for (const Square square : all_squares)
            if (!position_.is_empty(square) &&
                team_of(position_.owner_at(square)) != team_of(position_.turn()))
                expected += on(square).is_big();
        return expected > likely;
    }

    Message describe(const Threat& threat) const {
        return describe_attack(on(threat.attack.from), on(threat.attack.to), threat.harm.chance);
    }

private:
    Position position_;
    Beliefs beliefs_;
};

Aim aim_of(const Situation& now, Move move, const Score& score) {
    const Position& position = now.position();
    if (score.mate > 0) return {"flag", msg("junqi|win at once")};
    if (!position.is_empty(move.to) && position.kind_at(move.to) == flag)
        return {"flag", msg("put {0} out", name_of(position.owner_at(move.to)))};
    if (!position.is_empty(move.to))
        return aim_of_attack({}, now.on(move.from), now.on(move.to),
                             std::ranges::any_of(links[move.to].roads, is_headquarters));

    const Message own = name_of(position.kind_at(move.from));
    if (const auto threat = now.threat();
        threat && threat->harm.cost > now.after(move).danger() + telling_cost) {
        if (position.owner_at(threat->attack.to) != position.turn())
            return {{}, msg("shield your ally's piece on {0}", text_of(threat->attack.to))};
        const Kind victim = position.kind_at(threat->attack.to);
        return {{},
                is_mobile(victim) ? msg("get the {0} out of danger", name_of(victim))
                                  : msg("shield the {0} with the {1}", name_of(victim), own)};
    }
    if (is_camp(move.to)) return {{}, msg("take a camp with the {0}", own)};
    if (is_in_arm(move.to, ally_of(position.turn())))
        return {{}, msg("bring the {0} to your ally's aid", own)};
    const auto advance = [&position](Square square) {
        return is_in_arm(square, position.turn()) ? rank_of(arm_square(square)) : rank_count;
    };
    if (advance(move.to) == advance(move.from)) return {{}, msg("move the {0} across", own)};
    return {{},
            advance(move.to) > advance(move.from) ? msg("bring the {0} forward", own)
                                                  : msg("bring the {0} back", own)};
}

Aim aim(const Game& view, const PrincipalVariation& line) {
    const auto move = read_move(line.actions.front());
    return move ? aim_of(Situation(view), *move, line.score) : Aim{};
}

Explanation explain(const Mistake& mistake) {
    const Situation now(mistake.view);
    const Move move = *read_move(mistake.played.actions.front());
    const Move best = *read_move(mistake.best.actions.front());
    const auto saying = [&mistake](Reason reason, const std::vector<Square>& squares) {
        Explanation explanation{reason.motif, std::move(reason.text), {}, replies_to(mistake, 1)};
        for (const Square square : squares) explanation.points.push_back(point_of(square));
        return explanation;
    };
    const Aim better = aim_of(now, best, mistake.best.score);
    const Message missed = msg("This misses a chance to {0}.", better.idea);
    if (better.motif == "flag") return saying({"flag", missed}, {best.to});

    // A threat is the move's fault only if the best move would have spared it.
    const Situation after = now.after(move);
    auto threat = after.threat();
    if (threat && threat->harm.cost <= now.after(best).danger() + telling_cost) threat.reset();
    const auto [raider, victim] = threat ? threat->attack : Move{};
    if (threat && after.on(victim).belief[flag] > 0) {
        const bool is_own = after.position().owner_at(victim) == now.position().turn();
        return saying(
            {"open-flag",
             is_own ? msg("This leaves the flag open to the piece on {0}.", text_of(raider))
                    : msg("This leaves your ally's headquarters open to the piece on {0}.", text_of(raider))},
            {raider, victim});
    }
    if (!now.position().is_empty(move.to))
        if (auto fault = fault_of_attack({}, now.on(move.from), now.on(move.to), now.has_big_enemies()))
            return saying(*std::move(fault), {move.to});
    if (threat)
        return saying({motif_of_losing(after.position().kind_at(victim)), after.describe(*threat)},
                      {raider, victim});
    if (!better.motif.empty()) return saying({"missed-capture", missed}, {best.to});
    const Message fault = is_headquarters(move.to)
                              ? msg("A piece that enters a headquarters can never move again.")
                              : Message{};
    return saying(positional_reason(fault, better, aim_of(now, move, mistake.played.score), mistake), {});
}

// The threat is read off the board, since a search would need an enemy's copy of the game.
Result<std::unique_ptr<Game>> tell_threat(const Game& view) {
    const Situation now(view);
    const auto threat = now.threat();
    return Failure{threat ? now.describe(*threat)
                          : msg("As far as you can tell, no attack would pay the enemy now.")};
}

}  // namespace

Coach coach() {
    return {.motifs = shared_motifs(),
            .explain = explain,
            .aim = aim,
            .after_null_move = tell_threat,
            .level_ratings = {500, 600, 740, 910, 990, 1080, 1230, 1380, 1520, 1680}};
}

}  // namespace qiguan::junqi::four
