#include "games/xiangqi/train/ending_table.h"

#include <algorithm>
#include <numeric>
#include <ranges>
#include <string>
#include <utility>

#include "games/xiangqi/rules/movegen.h"
#include "games/xiangqi/rules/names.h"

namespace qiguan::xiangqi::train {
namespace {

bool is_possible(const Position& position) {
    return position.checkers(other(position.turn())) == 0;
}

}  // namespace

EndingTable::EndingTable(std::string_view material) : slots_(slots_of(material)) {
    std::size_t size = both_colors.size();
    for (const Slot& slot : slots_) size *= slot.squares.size() + 1;
    plies_.assign(size, drawn);
    solve();
}

std::vector<EndingTable::Slot> EndingTable::slots_of(std::string_view material) {
    std::vector<Slot> slots;
    for (const char letter : "Kk" + std::string(material)) {
        Slot slot{{role_from_letter(letter).value(), letter < 'a' ? red : black}, {}, {}};
        for (const Square square : Squares(whole_board)) {
            slot.digits[square] = static_cast<std::uint8_t>(slot.squares.size());
            if (can_stand(slot.piece, square)) slot.squares.push_back(square);
        }
        slots.push_back(std::move(slot));
    }
    return slots;
}

// Like pieces take their slots in the order of their points.
std::uint32_t EndingTable::index_of(const Position& position) const {
    std::uint32_t index = position.turn() == red ? 0 : 1;
    Bitboard left = position.pieces();
    for (const Slot& slot : slots_) {
        const Bitboard candidates = left & position.pieces(slot.piece.side, slot.piece.role);
        index = index * (slot.squares.size() + 1) +
                (candidates == 0 ? slot.squares.size() : slot.digits[lowest(candidates)]);
        if (candidates != 0) left &= ~bit(lowest(candidates));
    }
    return index;
}

std::optional<Position> EndingTable::position_at(std::uint32_t index) const {
    Position position;
    std::uint32_t rest = index;
    for (const Slot& slot : std::views::reverse(slots_)) {
        const auto base = static_cast<std::uint32_t>(slot.squares.size() + 1);
        const std::uint32_t digit = rest % base;
        rest /= base;
        if (digit == slot.squares.size()) {
            if (slot.piece.role == general) return std::nullopt;
            continue;
        }
        if (position.at(slot.squares[digit])) return std::nullopt;
        position.put(slot.squares[digit], slot.piece);
    }
    position.set_turn(rest == 0 ? red : black);
    if (index_of(position) != index || !is_possible(position)) return std::nullopt;
    return position;
}

// Works back from the mates. Red wins a position as soon as one move wins, and Black loses once all moves
// lose.
void EndingTable::solve() {
    std::vector<std::pair<std::uint32_t, std::uint32_t>> moves;  // to and from
    std::vector<std::uint8_t> moves_needed(plies_.size());
    std::vector<std::uint32_t> first_parent(plies_.size() + 1);
    std::vector<std::uint32_t> solved;
    for (std::uint32_t index = 0; index < plies_.size(); ++index) {
        auto position = position_at(index);
        if (!position) continue;
        const MoveList legal = legal_moves(*position);
        moves_needed[index] = position->turn() == red ? 1 : legal.size();
        if (moves_needed[index] == 0) {
            plies_[index] = 0;
            solved.push_back(index);
        }
        for (const Move move : legal) {
            const PlayedMove played = position->play(move);
            ++first_parent[moves.emplace_back(index_of(*position), index).first];
            position->undo(played);
        }
    }

    std::partial_sum(first_parent.begin(), first_parent.end(), first_parent.begin());
    std::vector<std::uint32_t> parents(moves.size());
    for (const auto& [to, from] : moves) parents[--first_parent[to]] = from;

    for (std::size_t next = 0; next < solved.size(); ++next) {
        const std::uint32_t index = solved[next];
        for (std::uint32_t at = first_parent[index]; at < first_parent[index + 1]; ++at) {
            const std::uint32_t parent = parents[at];
            if (plies_[parent] != drawn || --moves_needed[parent] > 0) continue;
            plies_[parent] = plies_[index] + 1;
            solved.push_back(parent);
        }
    }
}

std::optional<int> EndingTable::plies_to_mate(const Position& position) const {
    const int plies = plies_[index_of(position)];
    return plies == drawn ? std::nullopt : std::optional(plies);
}

Move EndingTable::best_move(Position position, Random& random) const {
    MoveList moves = legal_moves(position);
    random.shuffle(moves);
    const int sign = position.turn() == red ? 1 : -1;
    return *std::ranges::min_element(moves, {}, [&](Move move) {
        const PlayedMove played = position.play(move);
        const int plies = plies_[index_of(position)];
        position.undo(played);
        return sign * plies;
    });
}

Position EndingTable::random_position(std::string_view material, Random& random) {
    const std::vector<Slot> slots = slots_of(material);
    for (;;) {
        Position position;
        for (const Slot& slot : slots)
            if (const Square square = random.pick(slot.squares); !position.at(square))
                position.put(square, slot.piece);
        position.set_turn(random.pick(both_colors));
        if (count(position.pieces()) == std::ssize(slots) && is_possible(position) &&
            !legal_moves(position).empty())
            return position;
    }
}

}  // namespace qiguan::xiangqi::train
