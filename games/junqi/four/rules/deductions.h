// What one copy of the game can prove about each piece, dead or alive. A piece that it sees has just one
// kind.
#pragma once

#include <optional>
#include <vector>

#include "games/junqi/common/rules/kind_set.h"
#include "games/junqi/four/rules/referee.h"

namespace qiguan::junqi::four {

struct PieceHistory {
    KindSet kinds = 0;
    ArmSquare home = junqi::no_square;  // where its layout put it, unless the game began from a position
    bool has_moved = false;
    bool has_attacked = false;
    int battles_won = 0;
    KindSet victims = 0;   // the viewer's own pieces that it has destroyed
    Kind guess = unknown;  // the viewer's, which deduction ignores
};

// A battle between two hidden pieces. Whatever comes out about one of them tells about the other.
struct Duel {
    PieceId attacker;
    PieceId defender;
    Battle battle;
};

class Deductions {
public:
    // `from_layouts` says that no piece has moved yet.
    Deductions(const Position& view, bool from_layouts);

    const PieceHistory& operator[](PieceId piece) const { return pieces_[piece]; }
    const std::vector<Duel>& duels() const { return duels_; }
    // The kinds that a piece can be, given also how many of each kind an army has.
    KindSet candidates(PieceId piece) const;

    void guess(PieceId piece, Kind kind) { pieces_[piece].guess = kind; }
    // Narrows the kinds by the report of a legal move. Returns false if no armies fit it, and this object
    // must then be discarded.
    [[nodiscard]] bool learn(const Position& before, const Report& report, Mode mode,
                             std::optional<Seat> viewer);

private:
    KindSets kinds_of(Seat seat) const;
    bool narrow(const Duel& duel);
    bool learn_of_flag(const Position& before, PieceId fighter, bool falls, std::optional<Square> shown);

    ByPiece<PieceHistory> pieces_;
    std::vector<Duel> duels_;
};

}  // namespace qiguan::junqi::four
