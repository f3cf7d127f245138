#include "games/go/train/game_corpus.h"

#include "core/formats/sgf.h"
#include "games/go/game.h"
#include "games/go/records/formats.h"

namespace qiguan::go::train {
namespace {

// Two records of one game may differ in their remarks and their last moves, but not in the board after these.
constexpr std::size_t telling_moves = 40;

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
        const auto position = after(telling_moves);
        return position ? position->board().hash() : 0;
    }
};

std::optional<Replayable> replayable(std::string_view text) {
    const auto record = read_sgf_game(text);
    const auto start = record ? position_of(record->setup) : record.failure();
    if (!start) return std::nullopt;
    Replayable game{*start};
    for (const MoveTree::Id id : record->tree.path_to(record->tree.line_end())) {
        const auto deed = read_deed(record->tree[id].action, start->size());
        if (!deed || deed->verb != Deed::Verb::move || deed->vertex == pass) break;
        game.moves.emplace_back(stone_of(color_of(record->tree[id].seat)), deed->vertex);
    }
    return game;
}

}  // namespace

void Archive::add(std::string bytes) {
    for (const std::string_view game : sgf::find_games(texts_.emplace_back(std::move(bytes))))
        games_.push_back(game);
}

void Archive::leave_out(std::string_view bytes) {
    for (const std::string_view text : sgf::find_games(bytes))
        if (const auto game = replayable(text)) left_out_.insert(game->fingerprint());
}

std::optional<Position> Archive::position(Random& random, double share) const {
    const auto game = games_.empty() ? std::nullopt : replayable(random.pick(games_));
    if (!game || left_out_.contains(game->fingerprint())) return std::nullopt;
    return game->after(static_cast<std::size_t>(share * static_cast<double>(game->moves.size())));
}

}  // namespace qiguan::go::train
