#include "games/go/rules/history.h"

#include <cstdint>
#include <tuple>
#include <vector>

#include "core/base/random.h"
#include "tests/games/go/support.h"

namespace qiguan::go {
namespace {

// Any empty point of a corner, a pass or a set-up. In so little room, positions repeat all the time.
Action random_deed(const Board& board, Random& random) {
    const int column = random.below(3);
    const Vertex vertex = vertex_at(column, random.below(2));
    if (board.at(vertex) == Stone::empty) return {.vertex = vertex};
    if (random.below(2) == 0) return {.vertex = pass};
    Action setup{.type = Action::Type::setup};
    setup.placement.put(vertex, Stone::empty);
    return setup;
}

auto traits_of(const Position& position) {
    return std::tuple(GoGame(position).position(), position.legal_moves(), position.recent_moves().length(),
                      position.marks().has_value(), position.opponent_passed(), position.disputes());
}

TEST_CASE("history: undo restores the position, and the superko history") {
    Random random(GENERATE(1U, 2U, 3U));
    History history(Position(Diagram{.size = smallest_size}, {}));
    std::vector<Position> earlier;
    const auto undo = [&] {
        const std::uint64_t undone = history.position().board().hash();
        REQUIRE(history.undo());
        REQUIRE(traits_of(history.position()) == traits_of(earlier.back()));
        REQUIRE(history.position().occurrences_of(undone) == earlier.back().occurrences_of(undone));
        earlier.pop_back();
    };
    while (earlier.size() < 300) {
        earlier.push_back(history.position());
        const Color side = random.below(2) == 0 ? Color::first : Color::second;
        history.push(side, random_deed(history.position().board(), random));
        if (random.below(3) == 0) undo();
    }
    while (!earlier.empty()) undo();
    CHECK_FALSE(history.undo());
}

}  // namespace
}  // namespace qiguan::go
