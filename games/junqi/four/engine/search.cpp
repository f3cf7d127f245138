#include "games/junqi/four/engine/search.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <functional>
#include <utility>

#include "core/base/random.h"
#include "games/junqi/four/engine/attraction.h"
#include "games/junqi/four/engine/params.h"

namespace qiguan::junqi::four {
namespace {

// The plies after the root's, iteration by iteration: the next enemy's reply, the whole round, and the
// mover's follow-up.
constexpr std::array reply_depths{1, 3, 4};
constexpr std::size_t replies_tried = 2;
// A line that is less likely is not followed.
constexpr float least_reach = 0.02F;

// A forcing move, by a piece of any kind that would make it. The gains are the mover's, and are expectations.
struct Reply {
    Move move;
    float wins = 0;  // for a quiet move, the chance that it is made
    float both = 0;
    float loses = 0;
    float gain = 0;
};

using Replies = std::array<Reply, replies_tried>;

class ReplySearch {
public:
    ReplySearch(const Outlook& outlook, search::Limiter& limiter)
        : outlook_(outlook),
          limiter_(limiter),
          fighters_(outlook.fighters),
          mover_(outlook.state.position().turn()) {}

    std::uint64_t nodes() const { return nodes_; }

    // What the replies to a move of the root are expected to bring the mover's team.
    float value_after(const Position& root, Move move, int depth) {
        depth_ = depth;
        if (root.is_empty(move.to)) return after(root, move, Battle::none, 0);
        const Fighter& defender = fighters_[root.piece_at(move.to)];
        const float wins = defender.beaten_by[root.kind_at(move.from)];
        const float both = defender.traded_with[root.kind_at(move.from)];
        return after_battle(root, {move, wins, both, 1 - wins - both}, 0);
    }

private:
    float after_battle(const Position& position, const Reply& reply, int ply) {
        const float reach = reach_;
        float value = 0;
        for (const auto& [chance, result] : {std::pair{reply.wins, Battle::wins},
                                             {reply.both, Battle::both},
                                             {reply.loses, Battle::loses}}) {
            reach_ = reach * chance;
            if (reach_ > least_reach) value += chance * after(position, reply.move, result, ply);
        }
        reach_ = reach;
        return value;
    }

    float after(const Position& position, Move move, Battle result, int ply) {
        const PieceId attacker = position.piece_at(move.from);
        const PieceId defender = position.piece_at(move.to);
        Position next = position;
        next.play(move, result);
        if (kills_defender(result) && fighters_[defender].kind == flag) next.remove_army(owner_of(defender));
        if (next.is_decided()) return 0;

        const PieceId survivor = result == Battle::loses ? defender : attacker;
        const bool was_committed = std::exchange(is_committed_[survivor], true);
        float value = 0;
        if (result == Battle::none || result == Battle::both || fighters_[survivor].kind != unknown) {
            value = search(next, ply + 1);
        } else {
            const Fighter before = fighters_[survivor];
            fighters_[survivor].believe(belief_after_win(fighters_[attacker], fighters_[defender], result));
            value = search(next, ply + 1);
            fighters_[survivor] = before;
        }
        is_committed_[survivor] = was_committed;
        return value;
    }

    // Bayes' rule for the piece that survives.
    static Belief belief_after_win(const Fighter& attacker, const Fighter& defender, Battle result) {
        Belief belief{};
        float total = 0;
        for (const Kind kind : all_kinds) {
            if (result == Battle::wins) belief[kind] = attacker.belief[kind] * defender.beaten_by[kind];
            // Only the root's mover, whose kind is known, makes an attack that may lose.
            if (result == Battle::loses && battle_between(attacker.kind, kind) == Battle::loses)
                belief[kind] = defender.belief[kind];
            total += belief[kind];
        }
        for (float& chance : belief) chance /= total;
        return belief;
    }

    float search(const Position& position, int ply) {
        if (ply > depth_ || limiter_.spent(++nodes_, 64)) return 0;
        const Seat seat = all_seats[(index_of(mover_) + ply) % all_seats.size()];
        const float passed = search(position, ply + 1);
        const float sign = team_of(seat) == outlook_.team ? 1 : -1;
        float best = passed;
        for (const Reply& reply : best_replies(position, seat)) {
            if (reply.gain <= 0) break;
            const float onward = position.is_empty(reply.move.to)
                                     ? reply.wins * after(position, reply.move, Battle::none, ply)
                                     : after_battle(position, reply, ply);
            const float value =
                sign * reply.gain + onward + (1 - reply.wins - reply.both - reply.loses) * passed;
            if (sign * value > sign * best) best = value;
        }
        return best;
    }

    Replies best_replies(const Position& position, Seat seat) const {
        Replies best;
        const auto consider = [&best](Reply reply) {
            for (Reply& kept : best)
                if (reply.gain > kept.gain) std::swap(reply, kept);
        };
        for (const PieceId piece : pieces_of(seat)) {
            if (!position.may_move(piece) || fighters_[piece].mobility < 0.01F) continue;
            const Square from = position.square_of(piece);
            const bool may_raid = outlook_.is_enemy(piece);
            position.for_each_target(from, fighters_[piece].kind == engineer, [&](Square to) {
                if (!position.is_empty(to)) {
                    consider(attack(position, {from, to}));
                } else if (const float raid = outlook_.siege[to] - outlook_.siege[from];
                           may_raid && raid > params::least_raid) {
                    consider({.move = {from, to},
                              .wins = fighters_[piece].mobility,
                              .gain = raid * fighters_[piece].mobility});
                }
            });
        }
        return best;
    }

    // The attacker's owner knows its kind, and attacks only with a kind for which that pays.
    Reply attack(const Position& position, Move move) const {
        const PieceId attacker = position.piece_at(move.from);
        const PieceId defender = position.piece_at(move.to);
        const Fighter& fighter = fighters_[attacker];
        Reply reply{move};
        for (const Kind kind : all_kinds) {
            if (fighter.belief[kind] == 0 || !is_mobile(kind)) continue;
            const Prospect prospect = outlook_.prospect(kind, fighter.worth[kind], fighters_[defender],
                                                        move.to, outlook_.menace(defender, move.to));
            const float gain = prospect.gain + prospect.wins * outlook_.menace(attacker, move.to) -
                               outlook_.menace(attacker, move.from);
            if (gain <= 0) continue;
            const float chance = fighter.belief[kind] * will_to_attack(attacker, kind, defender);
            reply.wins += chance * prospect.wins;
            reply.both += chance * prospect.both;
            reply.gain += chance * gain;
        }
        return reply;
    }

    float will_to_attack(PieceId attacker, Kind kind, PieceId defender) const {
        if (owner_of(attacker) == mover_) return is_committed_[defender] ? 1 : params::follow_up_will;
        if (!outlook_.is_enemy(attacker)) return params::ally_will;
        if (outlook_.state.sight().mode == Mode::open) return 1;
        if (fighters_[defender].belief[flag] > 0) return params::flag_will;
        if (kind == bomb)
            return outlook_.state.deductions()[defender].battles_won > 0 ? params::bomb_will
                                                                         : attack_probability(bomb);
        return std::max(attack_probability(kind), params::blind_will);
    }

    const Outlook& outlook_;
    search::Limiter& limiter_;
    ByPiece<Fighter> fighters_;
    ByPiece<bool> is_committed_{};  // it has moved or fought in the line that is being searched
    Seat mover_;
    int depth_ = 0;
    float reach_ = 1;  // the chance of the results of the battles in that line
    std::uint64_t nodes_ = 0;
};

RootMove judge_without_replies(const Outlook& outlook, const Attraction& attraction, Move move) {
    const Position& position = outlook.state.position();
    const Kind kind = position.kind_at(move.from);
    const float worth = outlook.fighters[position.piece_at(move.from)].worth[kind];
    const float arrived = attraction[move.to][kind];
    const float left = attraction[move.from][kind];
    if (position.is_empty(move.to)) return {move, arrived - left - (is_headquarters(move.to) ? worth : 0)};

    const Fighter& defender = outlook.fighters[position.piece_at(move.to)];
    const Prospect prospect = outlook.prospect(kind, worth, defender, move.to, outlook.siege[move.to]);
    return {move, prospect.gain + attack_bonus(outlook, defender) + prospect.wins * arrived - left,
            position.kind_at(move.to) == flag && position.is_out(ally_of(position.owner_at(move.to)))};
}

}  // namespace

SearchResult search_moves(const Outlook& outlook, search::Limiter& limiter, std::uint64_t seed) {
    const Position& root = outlook.state.position();
    const Attraction attraction = attraction_of(outlook);
    std::vector<Move> moves = root.moves();
    Random(seed).shuffle(moves);
    SearchResult result{.depth = 1, .nodes = moves.size()};
    for (const Move move : moves) result.moves.push_back(judge_without_replies(outlook, attraction, move));

    const std::vector<RootMove> unanswered = result.moves;
    ReplySearch replies(outlook, limiter);
    for (const int depth : reply_depths) {
        if (!limiter.may_deepen(depth + 1, replies.nodes())) break;
        std::vector<RootMove> deeper = unanswered;
        for (RootMove& root_move : deeper) root_move.gain += replies.value_after(root, root_move.move, depth);
        if (limiter.spent(replies.nodes())) break;
        result.moves = std::move(deeper);
        result.depth = depth + 1;
    }
    result.nodes += replies.nodes();
    std::ranges::stable_sort(result.moves, std::ranges::greater(), [](const RootMove& root_move) {
        return std::pair{root_move.wins_game, root_move.gain};
    });
    return result;
}

}  // namespace qiguan::junqi::four
