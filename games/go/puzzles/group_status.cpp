#include "games/go/puzzles/group_status.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "games/go/game.h"
#include "games/go/rules/notation.h"
#include "games/go/solver/goal.h"
#include "games/go/view/scene.h"

namespace qiguan::go {
namespace {

// For each side that may move first: a few seconds.
constexpr std::uint64_t status_nodes = 2'000'000;

}  // namespace

Message fate_sentence(Fate fate) {
    constexpr std::array sentences{translatable("The group dies."), translatable("It comes to a ko."),
                                   translatable("The group lives in seki."),
                                   translatable("The group lives.")};
    return msg(sentences[static_cast<std::size_t>(fate)]);
}

Result<GroupStatus> group_status(const Game& view, Point stone, const std::stop_token& stop) {
    const Board& board = dynamic_cast<const GoGame&>(view).state().board();
    const Vertex vertex = vertex_at(stone.x, stone.y);
    if (!is_stone(board.at(vertex)))
        return fail("There is no stone on {0}.", vertex_name(vertex, board.size()));
    search::Limiter limiter({}, stop, {}, 1);
    ProofContext context(limiter);
    const auto reader = reader_for({Goal::Kind::live, vertex}, board, context);
    if (!reader) return fail("This group is not shut in, or has too much room to be read out.");

    const std::array sides{reader->owner(), opposite(reader->owner())};
    std::array boards{board, board};
    std::array<std::optional<Fate>, 2> fates;
    for (std::size_t first = 0; first < sides.size(); ++first) {
        boards[first].give_turn(sides[first]);
        context.allow(status_nodes);
        fates[first] = reader->fate(boards[first]);
    }
    if (!fates[0] && !fates[1]) return fail("This group is too hard to read out.");

    GroupStatus status;
    for (const Vertex member : reader->stones()) status.stones.push_back(point_of(member));
    if (fates[0] == fates[1] || fates[0] == Fate::dead || fates[1] == Fate::alive) {
        status.sentences = {
            msg("{0} It does not matter who plays first.", fate_sentence(fates[0] ? *fates[0] : *fates[1]))};
        return status;
    }
    for (std::size_t first = 0; first < sides.size(); ++first) {
        const Message side = side_name(color_of(sides[first]));
        context.allow(status_nodes);
        const auto moves =
            fates[first] ? reader->winning_moves(boards[first], *fates[first], 1) : std::nullopt;
        const Message outcome =
            fates[first] ? fate_sentence(*fates[first]) : msg("It is too hard to read out.");
        if (!moves || moves->empty()) {
            status.sentences.push_back(msg("{0} first: {1}", side, outcome));
            continue;
        }
        status.sentences.push_back(
            msg("{0} first, at {1}: {2}", side, vertex_name(moves->front(), board.size()), outcome));
        status.key_points.push_back(point_of(moves->front()));
    }
    return status;
}

}  // namespace qiguan::go
