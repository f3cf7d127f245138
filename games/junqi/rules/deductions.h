// What one seat of a dark game can prove about each enemy piece, dead or alive.
#pragma once

#include <optional>

#include "games/junqi/rules/move_outcome.h"

namespace qiguan::junqi {

// A bit for each Kind.
using KindSet = std::uint16_t;

constexpr KindSet only(Kind kind) {
    return static_cast<KindSet>(1U << kind);
}

inline constexpr KindSet any_kind = only(unknown) - 1;
inline constexpr KindSet mobile_kinds = any_kind & ~only(mine) & ~only(flag);

struct Suspect {
    KindSet kinds = 0;
    Square at = no_square;    // no_square once it is dead
    Square home = no_square;  // where its layout put it; no_square if the game began from a position
    bool has_attacked = false;
    Kind guess = unknown;  // the player's own note

    bool may_be(Kind kind) const { return (kinds & only(kind)) != 0; }
    bool operator==(const Suspect&) const = default;
};

using Suspects = std::array<Suspect, army_size>;
// A kind for each suspect, which together make one army.
using Identities = std::array<Kind, army_size>;

class Dossier {
public:
    // The position is the seat's view.
    Dossier(const Position& position, Army enemy, bool from_layout);

    Army enemy() const { return enemy_; }
    const Suspects& suspects() const { return suspects_; }
    // For a point with an enemy piece.
    int index_at(Square square) const;
    const Suspect& at(Square square) const { return suspects_[index_at(square)]; }
    void guess(Square square, Kind kind) { suspects_[index_at(square)].guess = kind; }

    // False if no army explains the report, and the dossier is then of no more use.
    [[nodiscard]] bool learn(const Position& before, const Report& report);

    // One army that explains all that was seen.
    std::optional<Identities> explanation() const;
    // What the piece can be, once the counts of the whole army are reckoned with too.
    KindSet candidates(Square square) const;

private:
    void learn_from_battle(Suspect& fighter, const Position& before, const Report& report);

    Suspects suspects_;
    Army enemy_;
};

}  // namespace qiguan::junqi
