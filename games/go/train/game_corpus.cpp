#include "games/go/train/game_corpus.h"

#include <algorithm>
#include <span>
#include <utility>

#include "core/formats/sgf.h"
#include "games/go/game.h"
#include "games/go/records/formats.h"

namespace qiguan::go::train {
namespace {

// Games are identified by the board after this many moves, since two records of one game may differ in
// comments and in their last moves.
constexpr std::size_t fingerprint_moves = 40;

struct Replayable {
    Position start;
    std::vector<std::pair<Stone, Vertex>> moves;

    std::optional<Position> after(std::size_t count) const {
        Position position = start;
        for (const auto& [colour, move] : std::span(moves).first(std::min(count, moves.size()))) {
            position.give_turn(colour);
            if (position.ban_on(move) != Ban::none) return std::nullopt;
            position.play_unchecked(colour, move);
        }
        return position;
    }

    std::uint64_t fingerprint() const {
        const auto position = after(fingerprint_moves);
        return position ? position->board().hash() : 0;
    }
};

std::optional<Replayable> replayable(std::string_view text) {
    const auto record = read_sgf_game(text);
    const auto start = record ? position_of(record->setup) : record.failure();
    if (!start) return std::nullopt;
    Replayable game{*start};
    for (const MoveTree::Id id : record->tree.path_to(record->tree.line_end())) {
        const auto action = read_action(record->tree[id].action, start->size());
        if (!action || action->type != Action::Type::move || action->vertex == pass) break;
        game.moves.emplace_back(stone_of(color_of(record->tree[id].seat)), action->vertex);
    }
    return game;
}

}  // namespace

GameCorpus::GameCorpus(std::string records, std::string_view excluded)
    : text_(std::move(records)), games_(sgf::find_games(text_)) {
    for (const std::string_view text : sgf::find_games(excluded))
        if (const auto game = replayable(text)) excluded_.insert(game->fingerprint());
}

std::optional<Position> GameCorpus::position(Random& random, double share) const {
    const auto game = games_.empty() ? std::nullopt : replayable(random.pick(games_));
    if (!game || excluded_.contains(game->fingerprint())) return std::nullopt;
    return game->after(static_cast<std::size_t>(share * static_cast<double>(game->moves.size())));
}

}  // namespace qiguan::go::train
