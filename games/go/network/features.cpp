#include "games/go/network/features.h"

#include <algorithm>
#include <cmath>

#include "games/go/network/ladders.h"
#include "games/go/network/pass_alive.h"

namespace qiguan::go {
namespace {

// The planes and globals that are left out serve rules that this program does not have.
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

// By area, a score changes in steps of two. This zigzag tells where between two steps the komi lies.
float parity_wave(float komi, int points) {
    const float beyond_draw = komi - static_cast<float>(points % 2);
    const float phase = beyond_draw - 2 * std::floor(beyond_draw / 2);
    return phase < 0.5F ? phase : phase < 1.5F ? 1 - phase : phase - 2;
}

void describe_rules(const Board& board, const Rules& rules, std::array<float, global_count>& globals) {
    const double komi = rules.komi + rules.compensation() + (rules.japanese ? surplus_of_stones(board) : 0);
    const float limit = static_cast<float>(board.point_count()) + komi_beyond_board;
    const float own = std::clamp(static_cast<float>(-komi * sign_of(board.turn())), -limit, limit);
    globals[own_komi] = own / komi_unit;
    if (rules.japanese) {
        globals[counts_territory] = globals[sekis_count_nothing] = 1;
    } else {
        globals[has_superko] = 1;
        globals[superko_kind] = positional_superko;
        globals[komi_parity] = parity_wave(own, board.point_count());
    }
}

void describe_points(const Situation& situation, Features& features) {
    const Board& board = situation.board;
    const PerVertex<Stone> area = situation.rules.japanese ? PerVertex<Stone>{} : area_as_it_stands(board);
    Planes* cell = features.cells.data();
    for (int y = 0; y < board.size(); ++y) {
        for (Vertex point = vertex_at(0, y); point < vertex_at(board.size(), y); ++point) {
            Planes planes = 1 << on_board;
            if (is_stone(board.at(point))) {
                planes |= 1 << (board.at(point) == board.turn() ? own_stone : opposing_stone);
                if (const int liberties = board.liberty_count(point); liberties >= 1 && liberties <= 3)
                    planes |= 1 << (one_liberty + liberties - 1);
            } else if (situation.banned.contains(point)) {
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

bool Features::may_be_endless() const {
    return globals[has_superko] == 0;
}

Features Features::turned(int symmetry) const {
    Features seen{.size = size, .globals = globals};
    for_each_turned_cell(size, symmetry, [&](int cell, int image) { seen.cells[image] = cells[cell]; });
    return seen;
}

Situation situation_of(const Position& position) {
    Situation situation{position.board(), position.trail(), position.rules()};
    for (const Vertex point : position.board().empty_points())
        if (const Ban ban = position.ban_on(point); ban == Ban::ko || ban == Ban::superko)
            situation.banned.insert(point);
    return situation;
}

Features Observer::features_of(const Situation& situation) {
    const Board& board = situation.board;
    const Trail& trail = situation.trail;
    Features features{.size = board.size()};
    const auto mark = [&](const VertexSet& points, int plane) {
        for (const Vertex point : points) features.cells[cell_of(point, board.size())] |= 1 << plane;
    };
    describe_points(situation, features);
    describe_rules(board, situation.rules, features.globals);

    // A network believes that two passes under area rules leave every stone alive. Here the dead ones are
    // agreed on, so it is not told of the first pass.
    const bool has_passed = trail.move(1) == pass;
    const int known = has_passed && !situation.rules.japanese ? 0 : trail.length();
    features.globals[pass_ends_play] = static_cast<float>(has_passed && known > 0);
    for (int ago = 1; ago <= known; ++ago) {
        if (trail.move(ago) == pass)
            features.globals[latest_was_pass + ago - 1] = 1;
        else
            mark(VertexSet(trail.move(ago)), latest_move + ago - 1);
    }

    const Ladders ladders = ladders_on(board);
    const std::uint64_t key = Trail::key_of(board);
    slot_for(key) = {key, ladders.stones};
    mark(ladders.starts, ladder_start);
    VertexSet caught = ladders.stones;
    for (int ago = 0; ago <= 2; ++ago) {
        if (ago > 0 && ago <= known) caught = earlier_ladders(situation, ago);
        mark(caught, in_ladder + ago);
    }
    return features;
}

VertexSet Observer::earlier_ladders(const Situation& situation, int moves_ago) {
    const std::uint64_t key = situation.trail.key_before(moves_ago);
    Remembered& slot = slot_for(key);
    if (slot.key != key)
        slot = {key, ladders_on(Board(situation.trail.diagram_before(moves_ago, situation.board))).stones};
    return slot.stones;
}

}  // namespace qiguan::go
