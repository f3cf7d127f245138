#include "games/xiangqi/train/opening_book.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <set>
#include <span>
#include <vector>

#include "games/xiangqi/rules/fen.h"
#include "games/xiangqi/rules/move_writer.h"

namespace qiguan::xiangqi::train {
namespace {

// The total score that the moves of one line may lose. An offbeat first move uses it up, and so gets few
// lines.
constexpr int tolerated_loss = 45;
constexpr int tolerated_at_once = 20;  // after the first move
// By ply. The start is symmetric, so half of its moves are mirror images, which are dropped.
constexpr std::array<std::size_t, 3> book_widths{12, 3, 2};

std::uint64_t mirrored_key(const Position& position) {
    Position image;
    for (const Square square : Squares(position.pieces())) image.put(mirrored(square), position.at(square));
    image.set_turn(position.turn());
    return image.key();
}

struct Explorer {
    Player& analyst;
    std::size_t plies;
    std::set<std::uint64_t> seen;
    std::string lines;

    void explore(const History& history, const std::string& line, std::size_t ply, int slack) {
        const Position& position = history.position();
        if (ply == plies || !seen.insert(std::min(position.key(), mirrored_key(position))).second) {
            if (ply > 1) lines += line + "\n";
            return;
        }
        const std::size_t width = book_widths[std::min(ply, book_widths.size() - 1)];
        const std::vector<RootMove> ranked = analyst.rank_moves(history, width);
        for (const RootMove& root : std::span(ranked).first(std::min(width, ranked.size()))) {
            const int loss = ranked.front().score - root.score;
            if (loss > (ply == 0 ? slack : std::min(slack, tolerated_at_once))) break;
            History next = history;
            next.play(root.line.front());
            explore(next, line + (ply == 0 ? "" : " ") + write_iccs(root.line.front()), ply + 1,
                    slack - loss);
        }
    }
};

}  // namespace

std::string explore_openings(Player& analyst, int plies) {
    Explorer explorer{analyst, static_cast<std::size_t>(plies)};
    explorer.explore(History(*read_fen(start_fen)), "", 0, tolerated_loss);
    return explorer.lines;
}

}  // namespace qiguan::xiangqi::train
