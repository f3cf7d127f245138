#include "games/xiangqi/coach/ideas.h"

#include <algorithm>
#include <cstdlib>
#include <optional>

#include "games/xiangqi/coach/tactics.h"
#include "games/xiangqi/engine/material.h"
#include "games/xiangqi/rules/movegen.h"
#include "games/xiangqi/rules/names.h"

namespace qiguan::xiangqi {
namespace {

constexpr int middle_file = 4;
// A piece has more room if it gains this many moves.
constexpr int telling_room = 3;
// A piece this many steps from a general takes part in its attack or its defence.
constexpr int near_general = 4;
constexpr int opening_pieces = 24;

Position with_move(Position position, Move move) {
    position.play(move);
    return position;
}

// Whether `side`, which must not be giving check, could mate if it were to move.
bool could_mate(Position position, Color side) {
    position.set_turn(side);
    return std::ranges::any_of(legal_moves(position),
                               [&](Move move) { return legal_moves(with_move(position, move)).empty(); });
}

int steps_between(Square one, Square another) {
    return std::abs(file_of(one) - file_of(another)) + std::abs(rank_of(one) - rank_of(another));
}

class IdeaReader {
public:
    IdeaReader(const Position& before, Move move) : before_(before), move_(move) {}

    Idea idea() const {
        if (auto text = trading()) return {*text, false};
        if (auto text = forcing()) return {*text};
        if (auto text = saving()) return {*text, false};
        if (auto text = pressing()) return {*text};
        return {improving(), false};
    }

private:
    std::optional<Message> trading() const {
        const Chessman taken = before_.at(move_.to);
        if (!taken || static_exchange(before_, move_) > 0) return std::nullopt;
        return taken.role == piece_.role ? msg("exchange {0}s", piece_name(taken))
                                         : msg("give the {0} for the {1}", name_, piece_name(taken));
    }

    std::optional<Message> forcing() const {
        if (const Chessman taken = before_.at(move_.to))
            return after_.in_check() ? msg("take the {0} with check", piece_name(taken))
                                     : msg("take the {0}", piece_name(taken));
        if (after_.in_check())
            return contains(after_.checkers(enemy_), move_.to) ? msg("give check with the {0}", name_)
                                                               : msg("uncover a check");
        if (!before_.in_check() && could_mate(after_, side_)) return msg("threaten mate with the {0}", name_);
        return std::nullopt;
    }

    std::optional<Message> saving() const {
        if (before_.in_check()) return msg("answer the check with the {0}", name_);
        if (could_mate(before_, enemy_) && !could_mate(after_, enemy_)) return msg("stop the threat of mate");
        const Bitboard still = threatened_by(after_, enemy_);
        const Bitboard saved =
            threatened_by(before_, enemy_) & ~still & ~(contains(still, move_.to) ? bit(move_.from) : 0);
        if (saved == 0) return std::nullopt;
        return msg("save the threatened {0}", piece_name(before_.at(most_valuable(before_, saved))));
    }

    std::optional<Message> pressing() const {
        if (const Bitboard attacked = threatened_by(after_, side_) & ~threatened_by(before_, side_))
            return attack_on(most_valuable(after_, attacked));
        for (const Square square : Squares(after_.pieces(enemy_) & after_.major_pieces()))
            if (const Bitboard behind = shielded_by(after_, square) & ~shielded_by(before_, square))
                return msg("pin the {0} to the {1}", piece_name(after_.at(square)),
                           piece_name(after_.at(most_valuable(after_, behind))));
        for (const Square square : Squares(after_.pieces(enemy_, horse)))
            if (steps_between(square, move_.to) == 1 && room_gained(square) < 0)
                return msg("block the horse's leg");
        if (piece_.role == cannon && file_of(move_.to) == middle_file && file_of(move_.from) != middle_file)
            return msg("put a cannon on the centre file");
        if (piece_.role == soldier && crosses_river()) return msg("cross the river with the {0}", name_);
        return std::nullopt;
    }

    Message improving() const {
        if (piece_.role == general) return msg("move the {0} to a safer point", name_);
        if (!contains(before_.attacking_pieces(), move_.from))
            return file_of(move_.to) == middle_file ? msg("guard the centre with the {0}", name_)
                                                    : msg("rearrange the defence with the {0}", name_);
        if (piece_.role != soldier && rank_for(side_, move_.from) == 0 &&
            count(before_.pieces()) > opening_pieces)
            return msg("bring out the {0}", name_);
        if (piece_.role == soldier)
            for (const Square square :
                 Squares(before_.pieces(side_, horse) & file_points(file_of(move_.from))))
                if (steps_between(square, move_.from) == 1 && room_gained(square) > 0)
                    return msg("clear the way for the horse");
        if (const Bitboard targets = after_.occupancy().attacks(piece_, move_.to) & after_.pieces(enemy_) &
                                     after_.major_pieces() & ~before_.occupancy().attacks(piece_, move_.from))
            return msg("put pressure on the {0} with the {1}",
                       piece_name(after_.at(most_valuable(after_, targets))), name_);
        for (const Square square : Squares(before_.pieces(side_, chariot) & ~bit(move_.from)))
            if (room_gained(square) >= telling_room) return msg("open a line for the chariot");
        if (crosses_river()) return msg("cross the river with the {0}", name_);
        if (nears(before_.general_of(enemy_), piece_.role == soldier ? near_general + 1 : near_general))
            return msg("bring the {0} closer to the enemy general", name_);
        if (piece_.role == soldier)
            return file_of(move_.to) == middle_file ? msg("push the centre {0}", name_)
                                                    : msg("push a {0}", name_);
        if (piece_.role == chariot && std::abs(file_of(move_.to) - middle_file) == 1 &&
            file_of(move_.to) != file_of(move_.from))
            return msg("put the chariot on a file that leads into the palace");
        if (count(destinations(after_, move_.to)) - count(destinations(before_, move_.from)) >= telling_room)
            return msg("give the {0} more room", name_);
        if (across_river(side_, move_.from) && !across_river(side_, move_.to))
            return msg("bring the {0} back across the river", name_);
        if (piece_.role == horse && rank_for(side_, move_.to) > rank_for(side_, move_.from))
            return msg("bring the horse forward");
        return msg("find the {0} a better post", name_);
    }

    Message attack_on(Square target) const {
        const Message victim = piece_name(after_.at(target));
        return contains(after_.occupancy().attacks(piece_, move_.to), target)
                   ? msg("attack the {0} with the {1}", victim, name_)
                   : msg("set up an attack on the {0}", victim);
    }

    int room_gained(Square square) const {
        return count(destinations(after_, square)) - count(destinations(before_, square));
    }
    bool crosses_river() const { return across_river(side_, move_.to) && !across_river(side_, move_.from); }
    bool nears(Square square, int within) const {
        const int steps = steps_between(move_.to, square);
        return steps <= within && steps < steps_between(move_.from, square);
    }

    const Position& before_;
    Move move_;
    Position after_ = with_move(before_, move_);
    Color side_ = before_.turn();
    Color enemy_ = other(side_);
    Chessman piece_ = before_.at(move_.from);
    Message name_ = piece_name(piece_);
};

}  // namespace

Idea idea_of(const Position& before, Move move) {
    return IdeaReader(before, move).idea();
}

}  // namespace qiguan::xiangqi
