#include "games/go/engine/tree_engine.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <utility>

#include "games/go/game.h"
#include "search/headroom.h"

namespace qiguan::go {
namespace {

// A tree is smaller where memory is short, and is then pruned more often.
std::size_t affordable_nodes(std::size_t bytes) {
    constexpr std::size_t least_bytes = std::size_t{1} << 20;
    while (bytes > least_bytes && !search::has_room_for(bytes)) bytes /= 2;
    return bytes / sizeof(Node);
}

Analysis counting_analysis(const Position& position, Seat seat, const Ownership& ownership) {
    const Board& board = position.board();
    const VertexSet dead = ownership.dead_stones(board);
    const double lead = count(board, dead, position.rules()).lead_of(stone_of(color_of(seat)));
    return {.lines = {{{action_text(counting_action(position, color_of(seat), dead), board.size())},
                       {result_of(lead), lead}}},
            .ownership = ownership.by_cell(board.size())};
}

}  // namespace

search::Limiter SearchRequest::limiter(int visits) const {
    const int moves_left = std::max(static_cast<int>(position.board().empty_points().size()) / 3, 12);
    return {limits, stop, visits, moves_left};
}

Result<Analysis> TreeEngine::think(const Game& view, Seat seat, const SearchLimits& limits,
                                   std::stop_token stop, const Progress& progress) {
    const auto* game = dynamic_cast<const GoGame*>(&view);
    if (!game) return fail("This engine plays only Go.");
    Position position = game->state();
    if (position.is_counted()) return fail("go|The game is over.");
    if (position.marks()) return counting_analysis(position, seat, estimate_ownership(position, stop));
    position.give_turn(stone_of(color_of(seat)));
    return search({position, limits.at_speed(nominal_visits_per_second(position.board())), stop, progress});
}

std::optional<float> TreeEngine::last_target_lead(const SearchRequest& request) const {
    const bool fits = tree_ && may_reuse_tree(request.limits) && request.position.rules() == rules_;
    return fits ? std::optional(target_lead_) : std::nullopt;
}

Tree& TreeEngine::new_tree(const SearchRequest& request, const Priors& root_moves, float target_lead) {
    const Board& board = request.position.board();
    const Node* known = last_target_lead(request) == target_lead ? node_for(board) : nullptr;
    auto tree = std::make_unique<Tree>(
        affordable_nodes(known ? tree_->capacity() * sizeof(Node) : params_.tree_bytes), root_moves);
    if (known) tree->inherit(*tree_, *known);
    tree_ = std::move(tree);
    start_ = board.diagram();
    rules_ = request.position.rules();
    target_lead_ = target_lead;
    return *tree_;
}

void TreeEngine::make_room() {
    Priors root_moves;
    for (const Node& child : tree_->children(tree_->root())) root_moves.push_back(child.prior);
    auto tree = std::make_unique<Tree>(
        affordable_nodes(std::min(2 * tree_->capacity() * sizeof(Node), params_.most_tree_bytes)),
        root_moves);
    tree->inherit(*tree_, tree_->root());
    tree_ = std::move(tree);
}

// The root, or the node that the board's last move or two lead to. Null if the board is none of these.
const Node* TreeEngine::node_for(const Board& target) const {
    const std::array recent{target.move_before_last(), target.last_move()};
    for (const std::size_t plies : {0, 1, 2}) {
        Board board(start_);
        const Node* node = &tree_->root();
        for (const Vertex move : std::span(recent).last(plies)) {
            node = node ? tree_->child(*node, move) : nullptr;
            if (node) board.play_unchecked(move);
        }
        if (node && board.diagram() == target.diagram()) return node;
    }
    return nullptr;
}

}  // namespace qiguan::go
