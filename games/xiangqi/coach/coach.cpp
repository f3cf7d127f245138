#include "games/xiangqi/coach/coach.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdlib>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "games/xiangqi/coach/ideas.h"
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
constexpr double least_share_explained = 0.45;
// In soldiers. A larger loss is a mating attack or a rout, whatever its size.
constexpr double largest_loss_to_explain = 6;
// In soldiers. The engine's score for a draw is within this of 0.
constexpr double drawn_lead = 0.25;
// One move there and back by each side.
constexpr std::size_t repetition_plies = 4;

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
        const Message name = piece_name(*piece);
        if (many == 1)
            names.push_back(piece->role == soldier ? msg("xiangqi|a {0}", name)
                                                   : msg("xiangqi|the {0}", name));
        else
            names.push_back(many == 2 ? msg("xiangqi|two {0}s", name) : msg("xiangqi|{1} {0}s", name, many));
    }
    const Message last = names.back();
    names.pop_back();
    return names.empty() ? last : msg("xiangqi|{0} and {1}", joined(names, msg("list|, ")), last);
}

Message winnings(const Spoils& spoils) {
    if (spoils.lost.empty()) return msg("xiangqi|win {0}", piece_list(spoils.won));
    return msg("xiangqi|win {0} for {1}", piece_list(spoils.won), piece_list(spoils.lost));
}

// `opening` is the idea of the first move, which matters if the gain comes later.
Aim aim_of_tactic(const Tactic& tactic, const Spoils& spoils, const Idea& opening) {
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
        case other:
            return {motif, opening.is_pointed ? msg("{0}, and go on to {1}", opening.text, gain)
                                              : msg("{0} within a few moves", gain)};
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
    return {name->id, msg("mate|{0} ({1})", win, msg(name->title))};
}

Idea idea_at(const Line& line, std::size_t ply) {
    return idea_of(line.positions[ply], line.moves[ply]);
}

bool is_taken_back(const Line& line, std::size_t ply) {
    return ply + 1 < line.moves.size() && line.moves[ply + 1].to == line.moves[ply].to;
}

Aim aim(const Game& view, const PrincipalVariation& variation) {
    const Position& position = position_in(view);
    const Line line(position, variation.actions);
    if (line.moves.empty()) return {};
    if (variation.score.mate > 0) return aim_of_mate(line, *variation.score.mate);
    const Spoils spoils = spoils_of(line, position.turn());
    if (spoils.balance >= least_gain && !spoils.won.empty())
        return aim_of_tactic(tactic_of(line, 0, spoils), spoils, idea_at(line, 0));
    return {{}, idea_at(line, 0).text};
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
        if (auto found = repetition()) return *std::move(found);
        // What both lines lose or win is no fault of the move. But the best line may be cut off in the midst
        // of a sacrifice, so a loss also counts alone if the engine's scores differ by as much.
        const double cost = lead_lost(mistake_) * score_unit;
        const double needed = std::max<double>(
            least_gain, least_share_explained * std::min(cost, largest_loss_to_explain * score_unit));
        const bool lines_differ = on_offer_.balance + lost_.balance >= needed;
        if ((lines_differ || (lost_.balance >= needed && cost >= lost_.balance)) &&
            lost_.balance >= std::max(on_offer_.balance, least_gain) && loses_more())
            return lost_material();
        if (lines_differ && on_offer_.balance >= least_gain && !on_offer_.won.empty())
            return missed_material();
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

    // Whether the best piece that the played line loses is one that the best line keeps.
    bool loses_more() const {
        return !lost_.won.empty() && std::ranges::count(on_offer_.lost, lost_.won.front()) <
                                         std::ranges::count(lost_.won, lost_.won.front());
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
        if (tactic.kind == Tactic::Kind::capture && lost_.won.size() == 1 &&
            (!lost_.lost.empty() || !is_taken_back(played_, 1))) {
            const Message victim = piece_name(tactic.victim);
            const Message taker = piece_name(tactic.attacker);
            return saying("hanging-piece",
                          lost_.lost.empty()
                              ? msg("This leaves the {0} to the {1}.", victim, taker)
                              : msg("This leaves the {0} to the {1}, and gets only {2} for it.", victim,
                                    taker, piece_list(lost_.lost)),
                          tactic.points, plies);
        }
        const Aim theirs = aim_of_tactic(tactic, lost_, idea_at(played_, 1));
        return saying(theirs.motif, msg("This lets {0} {1}.", side_name(opponent_), theirs.idea),
                      tactic.points, plies);
    }

    Explanation missed_material() const {
        const Tactic tactic = tactic_of(best_, 0, on_offer_);
        const Aim own = aim_of_tactic(tactic, on_offer_, idea_at(best_, 0));
        const bool is_plain = tactic.kind == Tactic::Kind::capture || tactic.kind == Tactic::Kind::other;
        const std::string motif = is_plain ? "missed-capture" : own.motif;
        // The move may take the very piece that the best line wins, only at a price or with less besides.
        if (start_.at(played_.moves[0].to) != tactic.victim || lost_.plies == 0) {
            const bool is_free =
                tactic.kind == Tactic::Kind::capture && on_offer_.lost.empty() && !is_taken_back(best_, 0);
            return saying(motif,
                          is_free ? msg("The {0} could have taken the {1} for nothing.",
                                        piece_name(tactic.attacker), piece_name(tactic.victim))
                                  : msg("This misses a chance to {0}.", own.idea),
                          tactic.points);
        }
        if (std::ranges::count(lost_.lost, tactic.victim) == 0)
            return saying(motif, msg("This only trades pieces, when there was a way to {0}.", own.idea),
                          tactic.points);
        return saying(motif,
                      msg("This gains less than it could. There was a way to {0}.", winnings(on_offer_)),
                      tactic.points);
    }

    // The engine scores a position that has stood before as the rules would if it came round again.
    std::optional<Explanation> repetition() const {
        const auto earlier = dynamic_cast<const XiangqiGame&>(mistake_.view).history().played_moves();
        const double lead = mistake_.played.score.lead.value_or(0);
        const bool loses = lead < -largest_loss_to_explain && played_.positions[1].in_check();
        if (!loses && std::abs(lead) > drawn_lead) return std::nullopt;
        for (std::size_t ply = 1; ply < std::min(played_.positions.size(), repetition_plies + 1); ++ply)
            if (played_.positions[ply].key() == start_.key() ||
                std::ranges::count(earlier, played_.positions[ply].key(), &PlayedMove::key) > 0)
                return saying("position",
                              loses ? msg("This check leads to a repetition, and perpetual check loses. It "
                                          "was better to {0}.",
                                          idea_at(best_, 0).text)
                                    : msg("This allows a draw by repetition. It was better to {0}.",
                                          idea_at(best_, 0).text));
        return std::nullopt;
    }

    Message cost() const {
        const double lost = lead_lost(mistake_);
        const double left = mistake_.played.score.lead.value_or(0);
        if (lost > largest_loss_to_explain && left < -largest_loss_to_explain)
            return msg("The computer sees no way to recover.");
        if (lost > largest_loss_to_explain && mistake_.best.score.lead > largest_loss_to_explain)
            return msg("Much of a winning lead is gone.");
        if (std::lround(2 * lost) <= 1) return msg("That costs about half a soldier.");
        if (std::lround(lost) == 1) return msg("That costs about a soldier.");
        return msg("That costs about {0} soldiers.", std::lround(lost));
    }

    Explanation worse_position() const {
        if (played_.moves.size() < 2)
            return saying("position", msg("This ends the game, when there was more to play for."));
        const Move best = best_.moves[0];
        const Message better = idea_at(best_, 0).text;
        const Message advice = better != idea_at(played_, 0).text ? msg("It was better to {0}.", better)
                               : best.from == played_.moves[0].from
                                   ? msg("It is right to {0}, but this is the wrong point.", better)
                                   : msg("It is right to {0}, but this is the wrong piece to move.", better);
        const Idea reply = idea_at(played_, 1);
        Message cause = advice;
        if (played_.positions[1].in_check() && !best_.positions[1].in_check())
            cause = msg("This check gains nothing. {0}", advice);
        else if (reply.is_pointed && !start_.at(played_.moves[0].to) &&
                 (best_.moves.size() < 2 || best_.moves[1] != played_.moves[1]))
            cause = msg("This lets {0} {1}. {2}", side_name(opponent_), reply.text, advice);
        return saying("position", msg("sentences|{0} {1}", cause, cost()));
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
            .level_ratings = {500, 670, 870, 1060, 1220, 1630, 2050, 2450, 2810, 3100}};
}

}  // namespace qiguan::xiangqi
