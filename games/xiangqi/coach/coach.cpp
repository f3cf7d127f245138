#include "games/xiangqi/coach/coach.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdlib>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "games/xiangqi/coach/mates.h"
#include "games/xiangqi/coach/tactics.h"
#include "games/xiangqi/engine/material.h"
#include "games/xiangqi/game.h"
#include "games/xiangqi/rules/movegen.h"
#include "games/xiangqi/rules/names.h"
#include "games/xiangqi/view/scene.h"

namespace qiguan::xiangqi {
namespace {

// Where no tactic ends it, a refutation shows this much.
constexpr std::size_t quiet_refutation_plies = 5;
// A line's gain explains a mistake only if it is at least this share of what the engine says was lost.
constexpr double least_share_explained = 0.3;
// In soldiers. A larger loss is a mating attack or a rout, whatever its size.
constexpr double largest_loss_to_explain = 6;

// In the order of Tactic::Kind.
constexpr std::array tactic_motifs{"hanging-piece", "fork",          "discovered-attack",
                                   "pin",           "trapped-piece", "material"};

const Position& position_in(const Game& view) {
    return dynamic_cast<const XiangqiGame&>(view).history().position();
}

// "the horse and the elephant"
Message piece_list(const std::vector<Chessman>& pieces) {
    std::vector<Message> names;
    names.reserve(pieces.size());
    for (auto piece = pieces.begin(); piece != pieces.end(); ++piece) {
        if (std::find(pieces.begin(), piece, *piece) != piece) continue;
        const auto many = std::ranges::count(pieces, *piece);
        names.push_back(many == 1 ? msg("xiangqi|the {0}", piece_name(*piece))
                                  : msg("xiangqi|{1} {0}s", piece_name(*piece), many));
    }
    const Message last = names.back();
    names.pop_back();
    return names.empty() ? last : msg("xiangqi|{0} and {1}", joined(names, msg("list|, ")), last);
}

Message winnings(const Spoils& spoils) {
    if (spoils.lost.empty()) return msg("xiangqi|win {0}", piece_list(spoils.won));
    return msg("xiangqi|win {0} for {1}", piece_list(spoils.won), piece_list(spoils.lost));
}

Aim aim_of_tactic(const Tactic& tactic, const Spoils& spoils) {
    using enum Tactic::Kind;
    const char* motif = tactic_motifs[static_cast<std::size_t>(tactic.kind)];
    const Message gain = winnings(spoils);
    const Message victim = piece_name(tactic.victim);
    switch (tactic.kind) {
        case fork:
            return {motif, tactic.second == tactic.victim ? msg("fork both {0}s, and {1}", victim, gain)
                                                          : msg("fork the {0} and the {1}, and {2}",
                                                                piece_name(tactic.second), victim, gain)};
        case discovered_attack:
            return {motif, tactic.second.role == general
                               ? msg("give check while attacking the {0}, and {1}", victim, gain)
                               : msg("uncover a second attack, and {0}", gain)};
        case pin:
            return {motif, msg("attack the {0}, which is pinned to the {1}, and {2}", victim,
                               piece_name(tactic.second), gain)};
        case trap: return {motif, msg("trap the {0}, and {1}", victim, gain)};
        default: return {motif, gain};
    }
}

// The mate is named only if the line reaches it.
Aim aim_of_mate(const Line& line, int moves) {
    const Position& end = line.positions.back();
    const bool reaches_it = legal_moves(end).empty();
    if (reaches_it) moves = static_cast<int>(line.moves.size() + 1) / 2;
    const NamedMate* name = reaches_it ? name_of_mate(end) : nullptr;
    const Message win = moves == 1 ? msg("xiangqi|mate at once") : msg("xiangqi|mate in {0} moves", moves);
    if (!name) return {"mate", win};
    return {name->id, msg("xiangqi|{0}, with {1}", win, msg(name->title))};
}

// What a move does that wins nothing by force.
Message quiet_idea(const Position& before, Move move) {
    const Color side = before.turn();
    const Chessman piece = before.at(move.from);
    Position after = before;
    after.play(move);
    const Bitboard saved = threatened_by(before, other(side)) & ~threatened_by(after, other(side));
    const Bitboard attacked = threatened_by(after, side) & ~threatened_by(before, side);
    if (before.in_check()) return msg("get out of check");
    if (before.at(move.to))
        return static_exchange(before, move) > 0 ? msg("take the {0}", piece_name(before.at(move.to)))
                                                 : msg("exchange on the {0}", piece_name(before.at(move.to)));
    if (after.in_check()) return msg("give check with the {0}", piece_name(piece));
    if (saved != 0) return msg("save the {0}, which is attacked", piece_name(before.at(lowest(saved))));
    if (attacked != 0) return msg("attack the {0}", piece_name(after.at(lowest(attacked))));
    if (!contains(before.attacking_pieces(), move.from)) return msg("strengthen the palace");
    if (across_river(side, move.to) && !across_river(side, move.from))
        return msg("cross the river with the {0}", piece_name(piece));
    if (piece.role == soldier) return msg("push a soldier");
    if (rank_for(side, move.from) == 0 && count(before.pieces()) > 24)
        return msg("bring out the {0}", piece_name(piece));
    return msg("find the {0} a better post", piece_name(piece));
}

Aim aim(const Game& view, const PrincipalVariation& variation) {
    const Position& position = position_in(view);
    const Line line(position, variation.actions);
    if (line.moves.empty()) return {};
    if (variation.score.mate > 0) return aim_of_mate(line, *variation.score.mate);
    const Spoils spoils = spoils_of(line, position.turn());
    if (spoils.balance >= least_gain && !spoils.won.empty())
        return aim_of_tactic(tactic_of(line, 0, spoils), spoils);
    return {{}, quiet_idea(position, line.moves.front())};
}

class Diagnosis {
public:
    explicit Diagnosis(const Mistake& mistake)
        : mistake_(mistake),
          start_(position_in(mistake.view)),
          played_(start_, mistake.played.actions),
          best_(start_, mistake.best.actions),
          lost_(spoils_of(played_, opponent_)),
          on_offer_(spoils_of(best_, start_.turn())) {}

    Explanation explanation() const {
        if (mistake_.played.score.mate < 0 && mistake_.played.score.mate) return allowed_mate();
        if (mistake_.best.score.mate > 0)
            return saying("missed-mate",
                          msg("This misses a chance to {0}.", aim(mistake_.view, mistake_.best).idea));
        // What both lines lose or win is no fault of the move.
        const int difference = on_offer_.balance + lost_.balance;
        const double needed =
            least_share_explained * std::min(lead_lost(mistake_), largest_loss_to_explain) * score_unit;
        if (difference >= std::max<double>(least_gain, needed)) {
            if (lost_.balance >= std::max(on_offer_.balance, least_gain) && !lost_.won.empty())
                return lost_material();
            if (on_offer_.balance >= least_gain && !on_offer_.won.empty()) return missed_material();
        }
        return worse_position();
    }

private:
    Explanation saying(std::string motif, Message reason, const std::vector<Square>& squares = {},
                       std::size_t plies = quiet_refutation_plies) const {
        Explanation explanation{std::move(motif),
                                std::move(reason),
                                {},
                                replies_to(mistake_, std::min(plies, played_.moves.size() - 1))};
        for (const Square square : squares) explanation.points.push_back(point_of(square));
        return explanation;
    }

    Explanation allowed_mate() const {
        const Line replies(played_.positions[1], replies_to(mistake_, played_.moves.size()));
        return saying("allowed-mate",
                      msg("This lets {0} {1}.", side_name(opponent_),
                          aim_of_mate(replies, -*mistake_.played.score.mate).idea),
                      {played_.positions[1].general_of(start_.turn())}, played_.moves.size());
    }

    Explanation lost_material() const {
        const Tactic tactic = tactic_of(played_, 1, lost_);
        const std::size_t plies = lost_.plies - 1;
        const Move move = played_.moves[0];
        if (start_.at(move.to) && tactic.points.front() == move.to && tactic.kind == Tactic::Kind::capture &&
            !lost_.lost.empty())
            return saying(
                "bad-trade",
                msg("This gives up {0} for only {1}.", piece_list(lost_.won), piece_list(lost_.lost)),
                tactic.points, plies);
        if (tactic.kind == Tactic::Kind::capture && lost_.won.size() == 1) {
            const Message victim = piece_name(tactic.victim);
            const Message taker = piece_name(tactic.attacker);
            return saying("hanging-piece",
                          lost_.lost.empty()
                              ? msg("This leaves the {0} to the {1}.", victim, taker)
                              : msg("This leaves the {0} to the {1}, and gets only {2} for it.", victim,
                                    taker, piece_list(lost_.lost)),
                          tactic.points, plies);
        }
        const Aim theirs = aim_of_tactic(tactic, lost_);
        return saying(theirs.motif, msg("This lets {0} {1}.", side_name(opponent_), theirs.idea),
                      tactic.points, plies);
    }

    Explanation missed_material() const {
        const Tactic tactic = tactic_of(best_, 0, on_offer_);
        const Aim own = aim_of_tactic(tactic, on_offer_);
        const bool is_plain = tactic.kind == Tactic::Kind::capture || tactic.kind == Tactic::Kind::other;
        return saying(is_plain ? "missed-capture" : own.motif, msg("This misses a chance to {0}.", own.idea),
                      tactic.points);
    }

    Explanation worse_position() const {
        if (played_.moves.size() < 2)
            return saying("position", msg("This ends the game, when there was more to play for."));
        const Message cost = lead_lost(mistake_) > largest_loss_to_explain
                                 ? msg("The computer sees no way to recover.")
                                 : msg("The position is worse by about {0} soldiers.", lead_lost(mistake_));
        if (played_.positions[1].in_check())
            return saying("position", msg("This check is easily answered. It was time to {0}. {1}",
                                          quiet_idea(start_, best_.moves[0]), cost));
        return saying("position",
                      msg("It was time to {0}. Now {1} can {2}. {3}", quiet_idea(start_, best_.moves[0]),
                          side_name(opponent_), quiet_idea(played_.positions[1], played_.moves[1]), cost));
    }

    const Mistake& mistake_;
    const Position& start_;
    Color opponent_ = other(start_.turn());
    Line played_;
    Line best_;
    Spoils lost_;      // the opponent's, after the played move
    Spoils on_offer_;  // the mover's, after the best
};

Result<std::unique_ptr<Game>> after_null_move(const Game& view) {
    Position position = position_in(view);
    if (position.in_check()) return fail("xiangqi|You are in check.");
    position.set_turn(other(position.turn()));
    return std::make_unique<XiangqiGame>(position);
}

std::vector<Motif> motifs() {
    std::vector<Motif> all{{"hanging-piece", msg("motif|Hanging piece")},
                           {"bad-trade", msg("motif|Bad trade")},
                           {"fork", msg("motif|Fork")},
                           {"pin", msg("motif|Pin")},
                           {"discovered-attack", msg("motif|Discovered attack")},
                           {"trapped-piece", msg("motif|Trapped piece")},
                           {"material", msg("motif|Combination")},
                           {"missed-capture", msg("motif|Missed capture")},
                           {"allowed-mate", msg("motif|Allowed mate")},
                           {"missed-mate", msg("motif|Missed mate")},
                           {"position", msg("motif|Positional play")},
                           {"mate", msg("motif|Mate")}};
    for (const NamedMate& mate : named_mates()) all.push_back({mate.id, msg(mate.title)});
    return all;
}

}  // namespace

Coach coach() {
    return {.motifs = motifs(),
            .explain = [](const Mistake& mistake) { return Diagnosis(mistake).explanation(); },
            .aim = aim,
            .after_null_move = after_null_move,
            .level_ratings = {500, 800, 1040, 1310, 1590, 1940, 2290, 2560, 2850, 3200}};
}

}  // namespace qiguan::xiangqi
