#include "games/go/solver/reader.h"

#include <algorithm>
#include <cstddef>
#include <functional>
#include <utility>

namespace qiguan::go {

Board after_move(Board board, Vertex move) {
    board.play_unchecked(move);
    return board;
}

Proof Reader::prove_for(const Board& board, Stone side, Fate fate) {
    if (side != owner()) return fate == Fate::alive ? Proof{Role::attacker} : prove(board, fate);
    return fate == Fate::dead ? Proof{Role::defender}
                              : prove(board, static_cast<Fate>(static_cast<int>(fate) - 1));
}

std::optional<bool> Reader::reaches(const Board& board, Stone side, Fate fate) {
    const std::optional<Role> winner = prove_for(board, side, fate).winner;
    if (!winner) return std::nullopt;
    return (*winner == Role::defender) == (side == owner());
}

std::optional<Fate> Reader::fate(const Board& board) {
    for (const Fate most : {Fate::dead, Fate::ko, Fate::seki}) {
        const std::optional<Role> winner = prove(board, most).winner;
        if (!winner) return std::nullopt;
        if (*winner == Role::attacker) return most;
    }
    return Fate::alive;
}

std::optional<std::vector<Vertex>> Reader::winning_moves(const Board& board, Fate fate, std::size_t most) {
    std::vector<Vertex> winners;
    for (const Vertex move : moves(board)) {
        const std::optional<bool> wins = reaches(after_move(board, move), board.turn(), fate);
        if (!wins) return std::nullopt;
        if (*wins) winners.push_back(move);
        if (winners.size() == most) break;
    }
    return winners;
}

// Of the replies that took the most work to refute and that need an answer, the one that has the fewest.
std::vector<Vertex> Reader::stubborn_exchange(const Board& board, Fate fate) {
    constexpr std::size_t most_replies = 4;
    constexpr std::size_t most_answers = 3;
    const Stone winner = opposite(board.turn());
    std::vector<std::pair<std::uint32_t, Vertex>> replies;
    for (const Vertex reply : moves(board))
        replies.emplace_back(prove_for(after_move(board, reply), winner, fate).work, reply);
    std::ranges::stable_sort(replies, std::greater{}, [](const auto& reply) { return reply.first; });

    std::vector<Vertex> exchange;
    std::size_t fewest = most_answers + 1;
    std::size_t tried = 0;
    for (const auto& [work, reply] : replies) {
        const Board next = after_move(board, reply);
        if (reaches(after_move(next, pass), winner, fate) != false) continue;
        const auto answers = winning_moves(next, fate, most_answers);
        if (answers && !answers->empty() && answers->size() < fewest) {
            fewest = answers->size();
            // Of several answers, the one that settles the matter soonest.
            exchange = {reply, std::ranges::min(*answers, {}, [&](Vertex answer) {
                            return prove_for(after_move(next, answer), winner, fate).work;
                        })};
        }
        if (fewest == 1 || ++tried == most_replies) break;
    }
    return exchange;
}

std::vector<Vertex> Reader::continuation(Board board, Fate fate, int answers) {
    std::vector<Vertex> line;
    // Once a ko is taken, the rest is a matter of threats.
    for (; answers > 0 && !(fate == Fate::ko && board.ko() != nowhere); --answers) {
        const std::vector<Vertex> exchange = stubborn_exchange(board, fate);
        if (exchange.empty()) break;
        for (const Vertex move : exchange) board.play_unchecked(move);
        line.insert(line.end(), exchange.begin(), exchange.end());
    }
    return line;
}

std::vector<Vertex> Reader::winning_line(const Board& board, Fate fate, int answers) {
    const auto first = winning_moves(board, fate, 1);
    if (!first || first->empty()) return {};
    std::vector<Vertex> line = continuation(after_move(board, first->front()), fate, answers);
    line.insert(line.begin(), first->front());
    return line;
}

}  // namespace qiguan::go
