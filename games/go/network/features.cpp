#include "games/go/network/features.h"

#include <algorithm>
#include <cmath>

#include "games/go/network/ladders.h"
#include "games/go/network/pass_alive.h"

namespace qiguan::go {
namespace {

// The missing indices are for rules that this program does not offer.
enum Plane : std::uint8_t {
    on_board = 0,
    own_stone = 1,
    opposing_stone = 2,
    one_liberty = 3,  // and then two, and three
    ko_ban = 6,
    latest_move = 9,  // and the four before it
    in_ladder = 14,   // and a move ago, and two
    ladder_start = 17,
    own_area = 18,
    opposing_area = 19,
};

enum Global : std::uint8_t {
    latest_was_pass = 0,  // and the four before it
    own_komi = 5,
    has_superko = 6,
    superko_kind = 7,
    counts_territory = 9,
    sekis_count_nothing = 10,
    pass_ends_play = 14,
    komi_parity = 18,
};

constexpr float komi_unit = 20;
constexpr float komi_beyond_board = 20;
constexpr float positional_superko = 0.5F;

// Area scores change in steps of two. This triangle wave encodes where the komi lies between two steps.
float parity_wave(float komi, int points) {
    const float beyond_draw = komi - static_cast<float>(points % 2);
    const float phase = beyond_draw - 2 * std::floor(beyond_draw / 2);
    return phase < 0.5F ? phase : phase < 1.5F ? 1 - phase : phase - 2;
}

void describe_rules(const Board& board, const Rules& rules, std::array<float, global_count>& globals) {
    const double komi =
        rules.komi + rules.compensation() + (rules.by_territory() ? black_stone_surplus(board) : 0);
    const float limit = static_cast<float>(board.point_count()) + komi_beyond_board;
    const float own = std::clamp(static_cast<float>(-komi * sign_of(board.turn())), -limit, limit);
    globals[own_komi] = own / komi_unit;
    if (rules.by_territory()) {
        globals[counts_territory] = globals[sekis_count_nothing] = 1;
    } else {
        globals[has_superko] = 1;
        globals[superko_kind] = positional_superko;
        globals[komi_parity] = parity_wave(own, board.point_count());
    }
}

void describe_points(const SearchPosition& position, Features& features) {
    const Board& board = position.board;
    const PerVertex<Stone> area = position.rules.by_territory() ? PerVertex<Stone>{} : area_owners(board);
    Planes* cell = features.cells.data();
    for (int y = 0; y < board.size(); ++y) {
        for (Vertex point = vertex_at(0, y); point < vertex_at(board.size(), y); ++point) {
            Planes planes = 1 << on_board;
            if (is_stone(board.at(point))) {
                planes |= 1 << (board.at(point) == board.turn() ? own_stone : opposing_stone);
                if (const int liberties = board.liberty_count(point); liberties >= 1 && liberties <= 3)
                    planes |= 1 << (one_liberty + liberties - 1);
            } else if (position.banned.contains(point)) {
                planes |= 1 << ko_ban;
            } else if (!board.is_suicide(point)) {
                planes |= Features::playable;
            }
            if (is_stone(area[point]))
                planes |= 1 << (area[point] == board.turn() ? own_area : opposing_area);
            *cell++ = planes;
        }
    }
}

}  // namespace

bool Features::allows_no_result() const {
    return globals[has_superko] == 0;
}

Features Features::transformed(int symmetry) const {
    Features seen{.size = size, .globals = globals};
    for_each_transformed_cell(size, symmetry, [&](int cell, int image) { seen.cells[image] = cells[cell]; });
    return seen;
}

SearchPosition search_position(const Position& position) {
    SearchPosition result{position.board(), position.recent_moves(), position.rules()};
    for (const Vertex point : position.board().empty_points())
        if (const Ban ban = position.ban_on(point); ban == Ban::ko || ban == Ban::superko)
            result.banned.insert(point);
    return result;
}

Features FeatureEncoder::encode(const SearchPosition& position) {
    const Board& board = position.board;
    const RecentMoves& recent_moves = position.recent_moves;
    Features features{.size = board.size()};
    const auto mark = [&](const VertexSet& points, int plane) {
        for (const Vertex point : points) features.cells[cell_of(point, board.size())] |= 1 << plane;
    };
    describe_points(position, features);
    describe_rules(board, position.rules, features.globals);

    // KataGo's networks assume that two passes under area rules leave every stone alive. Here the players
    // agree on dead stones, so hide the first pass from the network.
    const bool has_passed = recent_moves.move(1) == pass;
    const int known = has_passed && !position.rules.by_territory() ? 0 : recent_moves.length();
    features.globals[pass_ends_play] = static_cast<float>(has_passed && known > 0);
    for (int ago = 1; ago <= known; ++ago) {
        if (recent_moves.move(ago) == pass)
            features.globals[latest_was_pass + ago - 1] = 1;
        else
            mark(VertexSet(recent_moves.move(ago)), latest_move + ago - 1);
    }

    const Ladders ladders = ladders_on(board);
    const std::uint64_t key = RecentMoves::key_of(board);
    slot_for(key) = {key, ladders.stones};
    mark(ladders.starts, ladder_start);
    VertexSet caught = ladders.stones;
    for (int ago = 0; ago <= 2; ++ago) {
        if (ago > 0 && ago <= known) caught = earlier_ladders(position, ago);
        mark(caught, in_ladder + ago);
    }
    return features;
}

VertexSet FeatureEncoder::earlier_ladders(const SearchPosition& position, int moves_ago) {
    const std::uint64_t key = position.recent_moves.key_before(moves_ago);
    CachedLadders& slot = slot_for(key);
    if (slot.key != key)
        slot = {key,
                ladders_on(Board(position.recent_moves.diagram_before(moves_ago, position.board))).stones};
    return slot.stones;
}

}  // namespace qiguan::go
