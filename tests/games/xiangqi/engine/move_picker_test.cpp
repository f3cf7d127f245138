#include "games/xiangqi/engine/neural/move_picker.h"

#include <algorithm>
#include <functional>
#include <set>
#include <string>
#include <vector>

#include "games/xiangqi/rules/move_writer.h"
#include "search/zeroed_array.h"
#include "tests/games/xiangqi/playing.h"

namespace qiguan::xiangqi {
namespace {

template <class Moves>
std::multiset<std::string> names_of(const Moves& moves) {
    std::multiset<std::string> names;
    for (const Move move : moves) names.insert(write_iccs(move));
    return names;
}

TEST_CASE("a check is foreseen exactly when the move gives it") {
    int checks_seen = 0;
    for (Position position : random_positions(20)) {
        const Position before = position;
        const CheckDetector checks(before);
        for (const Move move : legal_moves(before)) {
            const PlayedMove step = position.play(move);
            if (checks.given_by(move) != position.in_check())
                FAIL(write_fen(before) << " " << write_iccs(move));
            checks_seen += position.in_check() ? 1 : 0;
            position.undo(step);
        }
    }
    CHECK(checks_seen > 1000);
}

TEST_CASE("the picker hands out every legal move once, whatever it is told to try first") {
    search::ZeroedArray<MoveHistory> histories(1);
    Random random(3);
    for (const Position& position : random_positions(4)) {
        const MoveList legal = legal_moves(position);
        const auto any_move = [&] {
            const auto any_point = [&] { return static_cast<Square>(random.below(square_count)); };
            return random.below(2) == 0 ? random.pick(legal) : Move{any_point(), any_point()};
        };
        StagedPicker picker(position, position.checkers(position.turn()), histories[0],
                            histories[0].continuations_of(position, {}), any_move(), any_move());
        std::vector<Move> picked;
        while (const Move move = picker.next()) picked.push_back(move);
        REQUIRE(names_of(picked) == names_of(legal));
    }
}

TEST_CASE("without history, the picker tries a capture first, and then quiet moves in the policy's order") {
    const auto weights = must(read_weights(built_in_weights()));
    search::ZeroedArray<MoveHistory> histories(1);
    const Position position = must(read_fen("5k3/9/9/9/9/p8/R8/9/9/1N1K5 w"));
    Evaluator evaluator({*weights}, position);
    StagedPicker picker(position, 0, histories[0], histories[0].continuations_of(position, {}), {}, {},
                        {&evaluator, 1});
    CHECK(write_iccs(picker.next()) == "a3a4");
    MoveList picked;
    while (const Move move = picker.next()) picked.push_back(move);
    const auto logits = evaluator.rate(position, picked);
    CHECK(std::is_sorted(logits.begin(), &logits[picked.size()], std::greater()));
    CHECK(logits[0] > logits[picked.size() - 1]);
}

}  // namespace
}  // namespace qiguan::xiangqi
