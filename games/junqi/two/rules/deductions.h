// What one seat of a dark game can prove about each enemy piece, dead or alive.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "games/junqi/common/rules/kind_set.h"
#include "games/junqi/two/rules/exposure.h"
#include "games/junqi/two/rules/report.h"

namespace qiguan::junqi {

// What an enemy piece did when it faced one of ours.
enum class Act : std::uint8_t { attacked, declined, retreated, approached };

inline constexpr int act_count = 4;

constexpr std::uint64_t conduct_bit(Act act, Look ours) {
    return std::uint64_t{1} << (static_cast<int>(act) * look_count + static_cast<int>(ours));
}

struct HiddenPiece {
    KindSet kinds = 0;
    Square at = no_square;    // no_square once it is dead
    Square home = no_square;  // where its layout put it; no_square if the game began from a position
    bool has_moved = false;
    std::uint64_t conduct = 0;  // it proves nothing, but is a clue
    KindSet victims = 0;        // the seat's own pieces that it has destroyed
    Kind guess = unknown;       // the player's own guess, which deduction ignores

    bool may_be(Kind kind) const { return (kinds & only(kind)) != 0; }
    bool operator==(const HiddenPiece&) const = default;
};

using HiddenPieces = std::array<HiddenPiece, army_size>;

class Deductions {
public:
    // The position is the seat's view.
    Deductions(const Position& position, Army enemy, bool from_layout);

    Army enemy() const { return enemy_; }
    const HiddenPieces& hidden_pieces() const { return pieces_; }
    // These three require an enemy piece on the square.
    int index_at(Square square) const;
    const HiddenPiece& at(Square square) const { return pieces_[index_at(square)]; }
    void guess(Square square, Kind kind) { pieces_[index_at(square)].guess = kind; }

    // Adds a legal move to the conduct of the enemy's pieces. It comes before `learn`.
    void observe(const Position& before, const Exposure& exposure, Move move);
    // Narrows the kinds by a report. Returns false if no army fits it, and this object must then be
    // discarded.
    [[nodiscard]] bool learn(const Position& before, const Report& report);

    // One army that is consistent with every report so far, if there is any.
    std::optional<KindAssignment> consistent_army() const;
    // The kinds that the piece can be, given also how many of each kind an army has.
    KindSet candidates(Square square) const;

private:
    void learn_from_battle(HiddenPiece& fighter, const Position& before, const Report& report);

    HiddenPieces pieces_;
    Army enemy_;
};

}  // namespace qiguan::junqi
