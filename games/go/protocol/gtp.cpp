#include "games/go/protocol/gtp.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "core/formats/gtp.h"
#include "core/formats/sgf.h"
#include "games/go/counting/territory.h"
#include "games/go/game.h"
#include "games/go/protocol/analysis_line.h"
#include "games/go/protocol/analysis_request.h"
#include "games/go/records/formats.h"
#include "games/go/rules/history.h"
#include "games/go/rules/notation.h"

namespace qiguan::go {
namespace {

using gtp::Arguments;
using gtp::Reply;

constexpr Milliseconds default_move_time{3000};

std::optional<Color> parse_side(std::string_view word) {
    const auto seat = gtp::parse_colour(word);
    return seat ? std::optional(color_of(*seat)) : std::nullopt;
}

// A liberty of the dead enemy stones, where the new stone has the most liberties of its own. A pass if there
// is none that may be played.
Vertex capturing_move(const Position& position, const VertexSet& dead) {
    const Board& board = position.board();
    const FinalBoard stones = final_board_of(board, dead);
    Vertex best = pass;
    int most_liberties = 0;
    for (const Vertex move : stones.grid.adjacent(dead & stones.stones[other(color_of(board.turn()))])) {
        if (position.ban_on(move) != Ban::none) continue;
        Board after = board;
        after.play_unchecked(move);
        if (const int liberties = after.liberty_count(move); liberties > most_liberties) {
            most_liberties = liberties;
            best = move;
        }
    }
    return best;
}

class GtpSession {
public:
    GtpSession(LineChannel& channel, Engine& engine, const Position& start, const SearchLimits& limits)
        : channel_(channel), engine_(engine), server_(channel, limits, default_move_time), history_(start) {
        const auto add = [this](const char* name, std::size_t arguments, auto handler) {
            server_.add(name, arguments, std::bind_front(handler, this));
        };
        add("boardsize", 1, &GtpSession::boardsize);
        add("clear_board", 0, &GtpSession::clear_board);
        add("komi", 1, &GtpSession::komi);
        add("kgs-rules", 1, &GtpSession::kgs_rules);
        add("fixed_handicap", 1, &GtpSession::fixed_handicap);
        add("place_free_handicap", 1, &GtpSession::place_free_handicap);
        add("set_free_handicap", 0, &GtpSession::set_free_handicap);
        add("play", 2, &GtpSession::play);
        add("genmove", 1, &GtpSession::genmove);
        add("reg_genmove", 1, &GtpSession::reg_genmove);
        add("kgs-genmove_cleanup", 1, &GtpSession::genmove_cleanup);
        for (const auto dialect : {AnalysisDialect::leela, AnalysisDialect::katago}) {
            const std::string prefix = dialect == AnalysisDialect::leela ? "lz-" : "kata-";
            server_.add(prefix + "analyze", 0, std::bind_front(&GtpSession::analyse, this, dialect, false));
            server_.add(prefix + "genmove_analyze", 0,
                        std::bind_front(&GtpSession::analyse, this, dialect, true));
        }
        add("undo", 0, &GtpSession::undo);
        add("final_score", 0, &GtpSession::final_score);
        add("final_status_list", 1, &GtpSession::final_status_list);
        add("loadsgf", 1, &GtpSession::loadsgf);
        add("showboard", 0, &GtpSession::showboard);
        add("captures", 1, &GtpSession::captures);
    }

    void run() { server_.run(std::bind_front(&GtpSession::ponder, this)); }

private:
    const Position& position() const { return history_.position(); }
    int size() const { return position().size(); }

    void ponder(const std::stop_token& stop) {
        if (position().board().diagram() != after_own_move_) return;
        const Color own = other(color_of(position().board().turn()));
        engine_.ponder(GoGame(position()), server_.limits(seat_of(own)), stop, {});
    }

    void restart(const Diagram& start, int handicap) {
        Rules rules = position().rules();
        rules.handicap = handicap;
        history_ = History(Position(start, rules));
    }

    Reply boardsize(const Arguments& arguments) {
        const auto size = parse_int(arguments[0]);
        if (!size) return gtp::error("syntax error");
        if (*size < smallest_size || *size > largest_size) return gtp::error("unacceptable size");
        restart({.size = *size}, 0);
        return "";
    }

    Reply clear_board(const Arguments& /*arguments*/) {
        server_.restart_clocks();
        restart({.size = size()}, 0);
        return "";
    }

    Reply komi(const Arguments& arguments) {
        const auto komi = parse_decimal(arguments[0]);
        if (!komi) return gtp::error("syntax error");
        // GTP does not allow refusing a komi. Clamping is harmless, as any larger value decides the
        // game too.
        constexpr double hopeless = 10.0 * largest_komi;
        history_.set_rules(
            {position().rules().set, std::clamp(*komi, -hopeless, hopeless), position().rules().handicap});
        return "";
    }

    Reply kgs_rules(const Arguments& arguments) {
        const auto named = rules_named(arguments[0], position().rules().handicap);
        if (!named || !named->is_exact) return gtp::error("unknown rules");
        history_.set_rules({named->set, position().rules().komi, position().rules().handicap});
        return "";
    }

    Reply place_handicap(const VertexSet& stones) {
        if (std::ssize(position().board().empty_points()) != size() * size())
            return gtp::error("board not empty");
        restart(handicap_start(size(), stones), stones.size());
        return vertex_names(stones, size());
    }

    Reply fixed_handicap(const Arguments& arguments) {
        const auto stones = parse_int(arguments[0]);
        if (!stones) return gtp::error("syntax error");
        if (*stones < 2 || *stones > largest_handicap(size())) return gtp::error("invalid number of stones");
        return place_handicap(handicap_stones(size(), *stones));
    }

    // The protocol lets an engine place fewer stones than it is offered.
    Reply place_free_handicap(const Arguments& arguments) {
        const auto stones = parse_int(arguments[0]);
        if (!stones) return gtp::error("syntax error");
        if (*stones < 2 || *stones >= size() * size()) return gtp::error("invalid number of stones");
        return place_handicap(
            handicap_stones(size(), std::min(*stones, std::max(largest_handicap(size()), 4))));
    }

    Reply set_free_handicap(const Arguments& arguments) {
        VertexSet stones;
        for (const std::string_view name : arguments)
            if (const auto point = read_point(name, size())) stones.insert(*point);
        if (stones.size() != std::ssize(arguments) || stones.size() < 2 || stones.size() >= size() * size())
            return gtp::error("bad vertex list");
        const Reply placed = place_handicap(stones);
        return placed ? Reply("") : placed;
    }

    // Either colour may move at any time, even after two passes.
    Position position_for(Color side) const {
        Position transformed = position();
        if (transformed.marks()) transformed.resume();
        transformed.give_turn(stone_of(side));
        return transformed;
    }

    // The controller is the judge of superko, whose kinds differ.
    bool may_play(Color side, Vertex move) const {
        // Copying a position takes time proportional to the game's length, so avoid it for a move in
        // turn.
        const bool in_turn = stone_of(side) == position().board().turn();
        const Ban ban = in_turn ? position().ban_on(move) : position_for(side).ban_on(move);
        return ban == Ban::none || ban == Ban::superko;
    }

    Reply play(const Arguments& arguments) {
        const auto side = parse_side(arguments[0]);
        if (!side || !read_move(arguments[1], largest_size)) return gtp::error("syntax error");
        const auto move = read_move(arguments[1], size());
        if (!move || !may_play(*side, *move)) return gtp::error("illegal move");
        history_.push(*side, {.vertex = *move});
        return "";
    }

    Reply reg_genmove(const Arguments& arguments) {
        const auto side = parse_side(arguments[0]);
        if (!side) return gtp::error("syntax error");
        const auto analysis = server_.think(engine_, GoGame(position_for(*side)), seat_of(*side));
        if (!analysis) return analysis.failure();
        return analysis->resigns ? "resign" : analysis->lines.front().actions.front();
    }

    Reply genmove(const Arguments& arguments) {
        const Reply reply = reg_genmove(arguments);
        return reply ? play_own(*parse_side(arguments[0]), *reply) : reply;
    }

    std::string play_own(Color side, const std::string& answer) {
        if (const auto move = read_move(answer, size())) {
            history_.push(side, {.vertex = *move});
            after_own_move_ = position().board().diagram();
        }
        return answer;
    }

    // For a disputed count: it may not pass while it can play next to an enemy stone that it holds to be
    // dead.
    Reply genmove_cleanup(const Arguments& arguments) {
        const auto side = parse_side(arguments[0]);
        if (!side) return gtp::error("syntax error");
        const Position turned = position_for(*side);
        const auto analysis = server_.think(engine_, GoGame(turned), seat_of(*side));
        if (!analysis) return analysis.failure();
        const std::string& best = analysis->lines.front().actions.front();
        if (best != "pass") return play_own(*side, best);
        const auto dead = dead_stones();
        if (!dead) return dead.failure();
        return play_own(*side, vertex_name(capturing_move(turned, *dead), size()));
    }

    Reply analyse(AnalysisDialect dialect, bool plays, const Arguments& arguments) {
        const auto request = read_analysis_request(arguments, color_of(position().board().turn()));
        if (!request) return gtp::error("syntax error");
        const Seat seat = seat_of(request->side);
        auto next_report = std::chrono::steady_clock::now();
        const auto write = [&](const Analysis& analysis) {
            if (const Analysis shown = request->filtered(analysis); !shown.lines.empty())
                server_.stream(write_analysis_line(shown, dialect, seat));
        };
        const auto report = [&](const Analysis& so_far) {
            const auto now = std::chrono::steady_clock::now();
            if (!request->interval || now < next_report || so_far.lines.empty()) return;
            next_report = now + *request->interval;
            write(so_far);
        };
        const GoGame game(position_for(request->side));
        server_.stream();
        const auto analysis = plays ? server_.think(engine_, game, seat, 1, report)
                                    : server_.analyse(engine_, game, seat, request->lines, report);
        if (!analysis || !plays) return analysis ? Reply("") : analysis.failure();
        write(*analysis);
        return "play " + play_own(request->side,
                                  analysis->resigns ? "resign" : analysis->lines.front().actions.front());
    }

    Reply undo(const Arguments& /*arguments*/) {
        return history_.undo() ? Reply("") : gtp::error("cannot undo");
    }

    // What the engine would propose if both sides passed now.
    Result<VertexSet> dead_stones() {
        Position ended = position();
        while (!ended.marks()) ended.play_unchecked(ended.board().turn(), pass);
        const auto analysis = server_.think_off_the_clock(engine_, GoGame(ended), Seat::first);
        if (!analysis) return analysis.failure();
        const auto proposal = read_action(analysis->lines.front().actions.front(), size());
        if (!proposal) return proposal.failure();
        return proposal->stones;
    }

    Reply final_score(const Arguments& /*arguments*/) {
        const auto dead = dead_stones();
        if (!dead) return gtp::error("cannot score");
        return margin_text(count(position().board(), *dead, position().rules()).margin());
    }

    Reply final_status_list(const Arguments& arguments) {
        const std::string status = to_lower(arguments[0]);
        if (status != "alive" && status != "dead" && status != "seki") return gtp::error("syntax error");
        const auto dead = dead_stones();
        if (!dead) return dead.failure();
        const FinalBoard board = final_board_of(position().board(), *dead);
        const VertexSet seki = territory_of(board).seki;
        const VertexSet stones = status == "dead" ? *dead
                                 : status == "seki"
                                     ? seki
                                     : (board.stones.first | board.stones.second) - *dead - seki;
        std::vector<std::string> chains;
        for (const Color side : both_colors)
            for (const VertexSet& chain : board.grid.components(stones & board.stones[side]))
                chains.push_back(vertex_names(chain, size()));
        return join(chains, "\n");
    }

    // Replays the main line, stopping before the given move number.
    Reply loadsgf(const Arguments& arguments) {
        const auto until = arguments.size() > 1 ? parse_int(arguments[1]) : INT32_MAX;
        if (!until) return gtp::error("syntax error");
        auto bytes = channel_.read_file(arguments[0]);
        const std::string text = bytes ? sgf::decode({*std::move(bytes)}) : "";
        const auto games = sgf::find_games(text);
        const auto record = games.empty() ? Failure{} : read_sgf_game(games.front());
        const auto start = record && record->fault.empty() ? position_of(record->setup) : Failure{};
        if (!start) return gtp::error("cannot load file");

        history_ = History(*start);
        int number = 0;
        for (const MoveTree::Id id : record->tree.path_to(record->tree.line_end())) {
            const Action action = *read_action(record->tree[id].action, size());
            if (action.type == Action::Type::move && ++number >= *until) break;
            if (action.type == Action::Type::move || action.type == Action::Type::setup)
                history_.push(color_of(record->tree[id].seat), action);
        }
        return position().board().turn() == Stone::black ? "black" : "white";
    }

    Reply showboard(const Arguments& /*arguments*/) {
        std::string text = "\n  ";
        for (int x = 0; x < size(); ++x)
            text += fmt::format(" {}", vertex_name(vertex_at(x, 0), size()).front());
        for (int y = 0; y < size(); ++y) {
            text += fmt::format("\n{:2}", size() - y);
            for (int x = 0; x < size(); ++x)
                text += fmt::format(" {}", ".XO"[static_cast<int>(position().board().at(vertex_at(x, y)))]);
        }
        return text;
    }

    Reply captures(const Arguments& arguments) {
        const auto side = parse_side(arguments[0]);
        if (!side) return gtp::error("syntax error");
        return std::to_string(position().board().captures_by(*side));
    }

    LineChannel& channel_;
    Engine& engine_;
    gtp::Server server_;
    History history_;
    std::optional<Diagram> after_own_move_;  // while the board is this one, it awaits the reply
};

}  // namespace

void serve_gtp(LineChannel& channel, Engine& engine, const Setup& setup, const SearchLimits& limits) {
    const auto start = position_of(setup);
    if (!start) return channel.write_line("? " + start.error().english() + "\n");
    GtpSession(channel, engine, *start, limits).run();
}

}  // namespace qiguan::go
