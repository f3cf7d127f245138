#include "games/othello/protocol/gtp.h"

#include <fmt/format.h>

#include <cmath>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/text.h"
#include "core/formats/gtp.h"
#include "games/othello/game.h"
#include "games/othello/rules/notation.h"

namespace qiguan::othello {
namespace {

using gtp::Arguments;
using gtp::Reply;

constexpr Milliseconds usual_think_time{1000};

class Session {
public:
    Session(LineChannel& channel, Engine& engine, const Position& start, const SearchLimits& limits)
        : server_(channel, limits, usual_think_time), engine_(engine), history_{start} {
        server_.add("boardsize", 1, [this](const Arguments& words) { return boardsize(words[0]); });
        server_.add("clear_board", 0, [this](const Arguments&) { return clear_board(); });
        server_.add("komi", 1, [](const Arguments& words) -> Reply {
            if (!parse_decimal(words[0])) return gtp::error("syntax error");
            return "";
        });
        server_.add("play", 2, [this](const Arguments& words) { return play(words[0], words[1]); });
        server_.add("genmove", 1, [this](const Arguments& words) { return genmove(words[0]); });
        server_.add("reg_genmove", 1, [this](const Arguments& words) { return suggest(words[0]); });
        server_.add("undo", 0, [this](const Arguments&) { return undo(); });
        server_.add("final_score", 0, [this](const Arguments&) { return final_score(); });
        server_.add("showboard", 0, [this](const Arguments&) { return showboard(); });
        // Quarry asks for these two before it plays anything but Go.
        server_.add("list_games", 0, [](const Arguments&) -> Reply { return "Othello"; });
        server_.add("set_game", 1, [](const Arguments& words) -> Reply {
            const std::string game = to_lower(words[0]);
            if (game != "othello" && game != "reversi") return gtp::error("unsupported game");
            return "";
        });
    }

    void run() { server_.run(); }

private:
    // The position with this seat to move, if it is its turn or the other side can only pass.
    std::optional<Position> turn_of(Seat seat) const {
        Position position = history_.back();
        if (position.turn == color_of(seat)) return position;
        if (position.board.moves()) return std::nullopt;
        position.pass();
        return position;
    }

    Reply boardsize(std::string_view word) {
        const auto size = parse_int(word);
        if (!size) return gtp::error("syntax error");
        return size == board_side ? clear_board() : gtp::error("unacceptable size");
    }

    Reply clear_board() {
        history_.resize(1);
        server_.restart_clocks();
        return "";
    }

    Reply play(std::string_view colour, std::string_view move) {
        const auto seat = gtp::parse_colour(colour);
        const auto square = parse_square(move);
        if (!seat || (!square && !is_pass(move))) return gtp::error("syntax error");
        auto position = turn_of(*seat);
        if (!position) return gtp::error("illegal move");
        if (!(square ? position->check(color_of(*seat), *square) : position->check_pass()))
            return gtp::error("illegal move");
        if (square)
            position->play(*square);
        else
            position->pass();
        history_.push_back(*position);
        return "";
    }

    Reply suggest(std::string_view colour) {
        const auto seat = gtp::parse_colour(colour);
        if (!seat) return gtp::error("syntax error");
        const auto position = turn_of(*seat);
        if (!position) return gtp::error("not that colour's turn");
        if (!position->board.moves()) return "pass";
        const auto analysis = server_.think(engine_, OthelloGame(*position), *seat);
        if (!analysis) return analysis.failure();
        return to_upper(analysis->lines.front().actions.front());
    }

    Reply genmove(std::string_view colour) {
        Reply move = suggest(colour);
        if (!move) return move;
        const Reply played = play(colour, *move);
        return played ? move : played;
    }

    Reply undo() {
        if (history_.size() == 1) return gtp::error("cannot undo");
        history_.pop_back();
        return "";
    }

    Reply final_score() const {
        if (!history_.back().is_over()) return gtp::error("cannot score");
        const int margin = history_.back().final_score();
        return margin == 0 ? "0" : fmt::format("{}+{}", margin > 0 ? 'B' : 'W', std::abs(margin));
    }

    Reply showboard() const {
        const std::string squares = position_text(history_.back());
        std::string diagram = "\n  A B C D E F G H";
        for (int index = 0; index < square_count; ++index) {
            if (index % board_side == 0) diagram += fmt::format("\n{}", index / board_side + 1);
            diagram += {' ', squares[index]};
        }
        return fmt::format("{}\n{} to move", diagram, squares.back());
    }

    gtp::Server server_;
    Engine& engine_;
    std::vector<Position> history_;  // the start, and the position after each move or spoken pass
};

}  // namespace

void serve_gtp(LineChannel& channel, Engine& engine, const Setup& setup, const SearchLimits& limits) {
    const auto start = parse_position(setup.position);
    if (start)
        Session(channel, engine, *start, limits).run();
    else
        channel.write_line("? " + start.error().english() + "\n");
}

}  // namespace qiguan::othello
