#include "games/go/rules/board.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/random.h"

namespace qiguan::go {
namespace {

// Zobrist keys, by vertex and Stone. Empty points and the border have the key 0.
constexpr auto zobrist_keys = [] {
    PerVertex<std::array<std::uint64_t, 4>> keys{};
    Random random(most_points);
    for (auto& key : keys) key = {0, random.next(), random.next(), 0};
    return keys;
}();

std::uint64_t zobrist_key(Vertex vertex, Stone colour) {
    return zobrist_keys[vertex][static_cast<int>(colour)];
}

}  // namespace

void Diagram::put(Vertex vertex, Stone colour) {
    for (const Color side : both_colors) stones[side].erase(vertex);
    if (is_stone(colour)) stones[color_of(colour)].insert(vertex);
}

void Board::Chain::gain(Vertex liberty, bool is_new) {
    const int times = static_cast<int>(is_new);
    liberties += times;
    sum += times * liberty;
    squares += times * liberty * liberty;
}

void Board::Chain::lose(Vertex liberty) {
    --liberties;
    sum -= liberty;
    squares -= liberty * liberty;
}

Board::Board(const Diagram& diagram)
    : size_(diagram.size), turn_(diagram.turn), ko_(diagram.ko), captures_(diagram.captures) {
    colours_.fill(Stone::border);
    patterns_.fill(UINT16_MAX);
    for (int y = 0; y < size_; ++y)
        for (int x = 0; x < size_; ++x) add_empty(vertex_at(x, y));
    for (const Color side : both_colors)
        for (const Vertex stone : diagram.stones[side]) add_stone(stone, stone_of(side));
}

Diagram Board::diagram() const {
    Diagram diagram{.size = size_, .turn = turn_, .ko = ko_, .captures = captures_};
    for (Vertex vertex = 0; vertex < vertex_count; ++vertex)
        if (is_stone(at(vertex))) diagram.stones[color_of(at(vertex))].insert(vertex);
    return diagram;
}

int Board::line_of(Vertex vertex) const {
    const int x = column_of(vertex);
    const int y = row_of(vertex);
    return std::min({x + 1, y + 1, size_ - x, size_ - y});
}

std::array<Vertex, 2> Board::both_liberties(Vertex stone) const {
    const Chain& chain = chains_[heads_[stone]];
    const auto gap =
        static_cast<int>(std::sqrt(static_cast<float>(2 * chain.squares - chain.sum * chain.sum)));
    return {Vertex((chain.sum - gap) / 2), Vertex((chain.sum + gap) / 2)};
}

VertexSet Board::chain_stones(Vertex stone) const {
    VertexSet stones;
    for_each_stone(stone, [&](Vertex member) { stones.insert(member); });
    return stones;
}

bool Board::has_liberty_through_chains(Vertex vertex) const {
    bool has_liberty = false;
    for (const Vertex next : neighbours(vertex))
        has_liberty |= liberty_count(next) > 0 && (at(next) == turn_) == (liberty_count(next) > 1);
    return has_liberty;
}

int Board::stones_taken_by(Vertex vertex) const {
    int taken = 0;
    for (const Vertex chain : chains_around(vertex))
        if (at(chain) != turn_ && liberty_count(chain) == 1) taken += stone_count(chain);
    return taken;
}

std::uint64_t Board::hash_after(Vertex vertex) const {
    std::uint64_t hash = hash_ ^ zobrist_key(vertex, turn_);
    for (const Vertex chain : chains_around(vertex))
        if (at(chain) != turn_ && liberty_count(chain) == 1)
            for_each_stone(chain, [&](Vertex stone) { hash ^= zobrist_key(stone, at(stone)); });
    return hash;
}

void Board::play_unchecked(Vertex move) {
    const Stone mover = turn_;
    turn_ = opposite(mover);
    move_before_last_ = last_move_;
    last_move_ = move;
    ko_ = nowhere;
    if (move == pass) return;

    const Chains surrounded = add_stone(move, mover);
    int taken = 0;
    for (const Vertex chain : surrounded) taken += remove_chain(chain);
    captures_[color_of(mover)] += taken;
    if (taken == 1 && stone_count(move) == 1 && liberty_count(move) == 1) ko_ = surrounded[0];
    if (liberty_count(move) == 0) captures_[color_of(turn_)] += remove_chain(heads_[move]);
}

void Board::give_turn(Stone colour) {
    if (colour != turn_) ko_ = nowhere;
    turn_ = colour;
}

inline void Board::set_stone(Vertex vertex, Stone colour) {
    const int change = static_cast<int>(colours_[vertex]) ^ static_cast<int>(colour);
    hash_ ^= zobrist_key(vertex, colours_[vertex]) ^ zobrist_key(vertex, colour);
    colours_[vertex] = colour;
#pragma GCC unroll 8
    for (int place = 0; place < 8; ++place) patterns_[vertex - ring[place]] ^= change << 2 * place;
}

void Board::add_empty(Vertex vertex) {
    set_stone(vertex, Stone::empty);
    heads_[vertex] = nowhere;
    empty_slots_[vertex] = empty_count_;
    empties_[empty_count_++] = vertex;
}

Board::Chains Board::add_stone(Vertex vertex, Stone colour) {
    set_stone(vertex, colour);
    const Vertex moved = empties_[--empty_count_];
    empties_[empty_slots_[vertex]] = moved;
    empty_slots_[moved] = empty_slots_[vertex];

    heads_[vertex] = next_stones_[vertex] = vertex;
    Chain lone{.stones = 1};
    for (const Vertex next : neighbours(vertex)) lone.gain(next, at(next) == Stone::empty);
    chains_[vertex] = lone;

    Chains surrounded;
    for (const Vertex chain : chains_around(vertex)) {
        chains_[chain].lose(vertex);
        if (at(chain) == colour)
            merge(chain, heads_[vertex]);
        else if (chains_[chain].liberties == 0)
            surrounded.push_back(chain);
    }
    return surrounded;
}

void Board::merge(Vertex one, Vertex another) {
    const bool keep_one = chains_[one].stones >= chains_[another].stones;
    const Vertex kept = keep_one ? one : another;
    const Vertex absorbed = keep_one ? another : one;
    for_each_stone(absorbed, [&](Vertex stone) {
        for (const Vertex next : neighbours(stone))
            if (at(next) == Stone::empty) chains_[kept].gain(next, !touches(next, kept));
        heads_[stone] = kept;
    });
    chains_[kept].stones += chains_[absorbed].stones;
    std::swap(next_stones_[kept], next_stones_[absorbed]);
}

int Board::remove_chain(Vertex chain) {
    for_each_stone(chain, [&](Vertex stone) {
        add_empty(stone);
        for (const Vertex freed : chains_around(stone))
            if (freed != chain) chains_[freed].gain(stone, true);
    });
    return chains_[chain].stones;
}

}  // namespace qiguan::go
