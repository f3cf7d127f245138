#include "games/junqi/two/coach/coach.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "games/junqi/common/rules/names.h"
#include "games/junqi/two/coach/forecast.h"
#include "games/junqi/two/coach/ideas.h"
#include "games/junqi/two/coach/odds.h"
#include "games/junqi/two/game.h"
#include "games/junqi/two/rules/notation.h"

namespace qiguan::junqi {
namespace {

constexpr std::size_t open_refutation_plies = 5;
// Pieces explain a mistake only if they are worth this share of it. A loss beyond a General's counts as that,
// since the engine values the last few pieces far above their rough values.
constexpr double least_share_explained = 0.15;

const State& state_in(const Game& view) {
    return *dynamic_cast<const JunqiGame&>(view).state();
}

Message describe_danger(const Outlook& outlook, const Danger& danger) {
    return describe_attack(outlook.on(danger.attack.from), outlook.on(danger.attack.to), danger.chance);
}

Aim aim(const Game& view, const PrincipalVariation& line) {
    return aim_of(state_in(view), Outlook(state_in(view)), line);
}

class Diagnosis {
public:
    explicit Diagnosis(const Mistake& mistake) : mistake_(mistake) {}

    Explanation explanation() const {
        for (const auto test : {&Diagnosis::missed_win, &Diagnosis::open_flag, &Diagnosis::bad_attack,
                                &Diagnosis::repetition, &Diagnosis::piece_left, &Diagnosis::piece_lost_later,
                                &Diagnosis::missed_capture, &Diagnosis::risky_flip})
            if (auto found = (this->*test)()) return *std::move(found);
        const Reason reason =
            positional_reason(fault(), better_, aim_of(state_, outlook_, mistake_.played), mistake_);
        return saying(reason.motif, reason.text, {});
    }

private:
    const Position& position() const { return outlook_.position(); }
    bool is_dark() const { return position().rules().mode == Mode::dark; }
    bool is_attack() const { return !move_.is_flip() && has(position().face_up(), move_.to); }
    bool explains_it(double points) const {
        return points > std::max(telling_cost, least_share_explained *
                                                   std::min(lead_lost(mistake_), rough_values[general]));
    }

    std::optional<Move> reply() const {
        if (mistake_.played.actions.size() < 2) return std::nullopt;
        const auto move = read_move(mistake_.played.actions[1]);
        return move ? std::optional(*move) : std::nullopt;
    }

    // With hidden pieces, all after the opponent's reply or after a flip is a guess.
    Explanation saying(const char* motif, Message reason, const std::vector<Square>& squares,
                       std::size_t plies = open_refutation_plies) const {
        const std::size_t sure = played_.plies() > 1                                   ? played_.plies() - 1
                                 : played_.plies() == 1 || mistake_.reply_was_searched ? 1
                                                                                       : 0;
        Explanation explanation{motif, std::move(reason), {}, replies_to(mistake_, std::min(plies, sure))};
        for (const Square square : squares) explanation.points.push_back(point_of(square));
        return explanation;
    }

    // What is wrong with a move that loses no piece. Empty if nothing shows.
    Message fault() const {
        if (!move_.is_flip() && has(headquarters, move_.to))
            return msg("A piece that enters a headquarters can never move again.");
        const auto answer = reply();
        if (!answer || answer->is_flip() || !has(camps, answer->to) || is_dark()) return {};
        const bool was_own = !move_.is_flip() && answer->to == move_.from;
        if (!was_own && answer->to != best_.to) return {};
        return msg("This lets the enemy take the camp on {0}.", text_of(answer->to));
    }

    // The worst that the enemy can do after the move, if the best move would have spared it.
    std::optional<Danger> new_danger() const {
        if (!army_) return std::nullopt;
        const auto danger = after_.danger_to(*army_);
        const auto anyway = (best_.is_flip() ? outlook_ : outlook_.after(best_)).danger_to(*army_);
        return explains_it(cost_of(danger) - cost_of(anyway)) ? danger : std::nullopt;
    }

    std::optional<Explanation> missed_win() const {
        if (!(mistake_.best.score.mate > 0)) return std::nullopt;
        return saying("flag", msg("This misses a chance to {0}.", better_.idea), {best_.to});
    }

    std::optional<Explanation> open_flag() const {
        if (const auto danger = new_danger(); danger && after_.position().kind_at(danger->attack.to) == flag)
            return saying("open-flag",
                          msg("This leaves the flag open to the piece on {0}.", text_of(danger->attack.from)),
                          {danger->attack.from, danger->attack.to});
        const auto mate = mistake_.played.score.mate;
        if (!mate || *mate >= 0) return std::nullopt;
        const std::size_t whole = mistake_.played.actions.size();
        const Message moves = *mate == -1 ? msg("junqi|next move") : msg("junqi|in {0} moves", -*mate);
        if (played_.takes_flag())
            return saying("open-flag", msg("This lets the enemy take the flag {0}.", moves), {}, whole);
        if (played_.leaves_no_move())
            return saying(
                "hanging-piece",
                msg("This lets the enemy hunt down the last piece that can move, and win {0}.", moves), {},
                whole);
        return saying("open-flag", msg("This lets the enemy win by force {0}.", moves), {}, whole);
    }

    // Whether a bomb has anything better to wait for.
    bool has_big_enemies() const {
        double expected = 0;
        for (const Square square : Squares{position().pieces(enemy_of(*army_))})
            expected += outlook_.chance_of(square, marshal, major_general);
        for (const Kind kind : {marshal, general, major_general})
            expected += position().hidden({enemy_of(*army_), kind});
        return expected > likely;
    }

    std::optional<Explanation> bad_attack() const {
        if (!is_attack()) return std::nullopt;
        const auto reason = fault_of_attack(position().rules(), outlook_.on(move_.from),
                                            outlook_.on(move_.to), army_ && has_big_enemies());
        return reason ? std::optional(saying(reason->motif, reason->text, {move_.to})) : std::nullopt;
    }

    // The engine scores a position that has stood before as a draw, since it can be brought round again.
    std::optional<Explanation> repetition() const {
        if (move_.is_flip() || is_attack() || !(mistake_.best.score.lead > 0) ||
            mistake_.played.score.lead > 0)
            return std::nullopt;
        const auto has_stood = [this](const Position& next) {
            return std::ranges::count(state_.history(), next.key()) > 0;
        };
        bool repeats = has_stood(after_.position());
        if (const auto answer = reply(); answer && played_.plies() > 1 && !repeats)
            repeats = has_stood(after_.after(*answer).position());
        if (!repeats) return std::nullopt;
        return saying("position",
                      msg("This allows a draw by repetition. It was better to {0}.", better_.idea), {});
    }

    // Where the pieces are known, the enemy's best line must bear the danger out.
    std::optional<Explanation> piece_left() const {
        const auto danger = new_danger();
        if (!danger) return std::nullopt;
        const auto answer = reply();
        if (!is_dark() && answer && (answer->is_flip() || answer->to != danger->attack.to))
            return std::nullopt;
        const Danger shown = is_dark() || !answer ? *danger : Danger{*answer, danger->chance};
        const Kind victim = after_.position().kind_at(danger->attack.to);
        return saying(motif_of_losing(victim), describe_danger(after_, shown),
                      {shown.attack.from, shown.attack.to}, 1);
    }

    // What the played line loses, beyond what the best line does.
    double pieces_lost() const { return army_ ? played_.net_loss(*army_) - on_offer_.net_loss(*army_) : 0; }

    std::optional<Explanation> piece_lost_later() const {
        if (!explains_it(pieces_lost()) || !explains_it(played_.net_loss(*army_))) return std::nullopt;
        const auto lost = played_.worst_loss(*army_);
        if (!lost || on_offer_.loses(lost->square)) return std::nullopt;
        return saying("hanging-piece",
                      msg("This loses the {0} from {1} within a few moves. It was better to {2}.",
                          name_of(lost->unit.kind), text_of(lost->square), better_.idea),
                      {lost->square}, std::max<std::size_t>(lost->ply, 1));
    }

    std::optional<Explanation> missed_capture() const {
        if (!better_.motif.empty())
            return saying("missed-capture", msg("This misses a chance to {0}.", better_.idea), {best_.to});
        if (!explains_it(pieces_lost()) || !explains_it(-on_offer_.net_loss(*army_))) return std::nullopt;
        const auto won = on_offer_.worst_loss(enemy_of(*army_));
        if (!won || won->ply == 0 || played_.loses(won->square)) return std::nullopt;
        return saying("missed-capture",
                      msg("It was better to {0}, and go on to win the {1} on {2}.", better_.idea,
                          name_of(won->unit.kind), text_of(won->square)),
                      {won->square});
    }

    // The piece turned up may be an enemy that takes a neighbour at once, or one's own that a neighbour
    // takes.
    std::optional<Explanation> risky_flip() const {
        if (!move_.is_flip() || !army_) return std::nullopt;
        const Bitboard beside = straight_reach(move_.to, position().occupied());
        const Bitboard exposed = beside & position().movers(*army_) & ~camps;
        const Bitboard hunters = beside & position().movers(enemy_of(*army_));
        std::optional<Explanation> worst;
        double worst_cost = 0;
        for (const Square square : Squares{exposed | hunters}) {
            const Kind neighbour = position().kind_at(square);
            const bool is_own = has(exposed, square);
            int pieces = 0;
            double at_stake = 0;
            for (const Kind kind : all_kinds) {
                if (!is_soldier(kind) || !is_soldier(neighbour) ||
                    (is_own ? kind >= neighbour : kind <= neighbour))
                    continue;
                const int hidden = position().hidden({is_own ? enemy_of(*army_) : *army_, kind});
                pieces += hidden;
                at_stake += hidden * rough_values[is_own ? neighbour : kind];
            }
            if (at_stake <= worst_cost) continue;
            worst_cost = at_stake;
            const long chance = percent(static_cast<double>(pieces) / std::popcount(position().face_down()));
            worst =
                saying("risky-flip",
                       is_own ? msg("This may turn up an enemy that takes the {0} on {1} at once: the risk "
                                    "is {2}%.",
                                    name_of(neighbour), text_of(square), chance)
                              : msg("This may turn up a friend that the {0} on {1} takes at once: the risk "
                                    "is {2}%.",
                                    name_of(neighbour), text_of(square), chance),
                       {square});
        }
        return worst;
    }

    const Mistake& mistake_;
    const State& state_ = state_in(mistake_.view);
    std::optional<Army> army_ = state_.army_of(state_.turn());
    Move move_ = *read_move(mistake_.played.actions.front());
    Move best_ = *read_move(mistake_.best.actions.front());
    Outlook outlook_{state_};
    Outlook after_ = move_.is_flip() ? outlook_ : outlook_.after(move_);
    Forecast played_{position(), mistake_.played.actions};
    Forecast on_offer_{position(), mistake_.best.actions};
    Aim better_ = aim_of(state_, outlook_, mistake_.best);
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
    std::vector<Motif> motifs = shared_motifs();
    motifs.insert(motifs.end() - 1, {"risky-flip", msg("motif|Risky flip")});
    return {.motifs = std::move(motifs),
            .explain = [](const Mistake& mistake) { return Diagnosis(mistake).explanation(); },
            .aim = aim,
            .after_null_move = after_null_move,
            .level_ratings = {500, 550, 640, 740, 830, 930, 1000, 1060, 1130, 1180}};
}

}  // namespace qiguan::junqi
