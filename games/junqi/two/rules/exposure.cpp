#include "games/junqi/two/rules/exposure.h"

#include <utility>

namespace qiguan::junqi {

void Exposure::advance(const Position& before, Move move, Battle battle) {
    const auto [from, to] = move;
    moved_ |= bit(from);
    if (!has(straight_reach(from, before.occupied()), to)) turned_ |= bit(from);
    for (Bitboard* marks : {&moved_, &turned_, &winners_, &veterans_}) {
        const bool is_marked = battle != Battle::both && has(*marks, battle == Battle::loses ? to : from);
        *marks = (*marks & ~bit(from) & ~bit(to)) | (is_marked ? bit(to) : 0);
    }
    if (battle == Battle::wins || battle == Battle::loses) {
        veterans_ |= winners_ & bit(to);
        winners_ |= bit(to);
    }
    arrival_before_ = std::exchange(last_arrival_, bit(to));
}

Look Exposure::look(Kind kind, Square square) const {
    if (has(turned_, square)) return Look::engineer;
    if (!has(winners_, square)) return has(moved_, square) ? Look::moved : Look::unmoved;
    if (kind == engineer || kind == mine) return kind == mine ? Look::mine : Look::engineer;
    const Look smallest = has(veterans_, square) ? Look::small_veteran : Look::small_winner;
    return static_cast<Look>(static_cast<int>(smallest) + (kind <= general ? 2 : kind <= brigadier ? 1 : 0));
}

}  // namespace qiguan::junqi
