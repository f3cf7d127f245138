#include "games/othello/protocol/nboard.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>
#include <utility>

#include "core/base/random.h"
#include "core/base/text.h"
#include "core/formats/command_queue.h"
#include "games/othello/game.h"
#include "games/othello/protocol/gtp.h"
#include "games/othello/protocol/nboard_text.h"

namespace qiguan::othello {
namespace {

constexpr Milliseconds usual_nboard_time{1000};

// A channel whose first line has been looked at.
class PeekedChannel final : public LineChannel {
public:
    explicit PeekedChannel(LineChannel& channel) : channel_(channel) {
        do first_ = channel.read_line();
        while (first_ && trim(*first_).empty());
    }

    bool starts_with_word(std::string_view word) const {
        return first_ && to_lower(split_first_word(*first_).first) == word;
    }
    std::optional<std::string> read_line() override {
        return first_ ? std::exchange(first_, std::nullopt) : channel_.read_line();
    }
    void write_line(std::string_view line) override { channel_.write_line(line); }
    Result<std::string> read_file(std::string_view path) override { return channel_.read_file(path); }

private:
    LineChannel& channel_;
    std::optional<std::string> first_;
};

CommandQueue::Urgency nboard_urgency(std::string_view line) {
    using enum CommandQueue::Urgency;
    const std::string word = to_lower(split_first_word(line).first);
    return word == "quit" ? quit : word == "ping" || word == "stop" ? stop : none;
}

class NboardSession {
public:
    NboardSession(LineChannel& channel, Engine& engine, SearchLimits limits)
        : channel_(channel), engine_(engine), limits_(std::move(limits)), queue_(channel, nboard_urgency) {}

    // The protocol says to ignore a line that is not understood.
    void run() {
        while (const auto line = queue_.next()) {
            const auto [first, rest] = split_first_word(*line);
            const std::string word = to_lower(first);
            if (word == "nboard") channel_.write_line("set myname qiguan");
            if (word == "set") set(split_first_word(rest).first, split_first_word(rest).second);
            if (word == "move") play(rest);
            if (word == "hint") hint(std::clamp(parse_int(rest).value_or(1), 1, square_count));
            if (word == "go") go();
            if (word == "ping") channel_.write_line("pong " + printable(rest));
            if (word == "learn") channel_.write_line("learned");
        }
    }

private:
    void complain(const Message& why) { channel_.write_line("status " + printable(why.english())); }

    // A bad game or move leaves no game, so that `go` never answers for the wrong position.
    void set(std::string_view name, std::string_view value) {
        if (const auto depth = parse_int(value); name == "depth" && depth)
            limits_.depth = std::max(*depth, 1);
        if (name != "game") return;
        game_ = read_nboard_game(value);
        if (!game_) complain(game_.error());
    }

    void play(std::string_view move) {
        if (const auto played = game_ ? game_->play(move) : game_.failure(); !played) {
            game_ = played.failure();
            complain(played.error());
        }
    }

    // With a forced pass, the lines are those of the other side's move, after `PA`.
    Result<Analysis> think(SearchLimits limits) {
        if (!game_) return game_.failure();
        if (!limits.level && !limits.move_time && !limits.depth && !limits.clock)
            limits.move_time = usual_nboard_time;
        limits.seed = derive_seed(limits.seed, searches_++);
        const OthelloGame game(game_->position);
        const auto start = std::chrono::steady_clock::now();
        const auto report = [&](const Analysis& analysis) {
            const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start;
            channel_.write_line(fmt::format("nodestats {} {:.2f}", analysis.nodes, spent.count()));
            for (PrincipalVariation line : analysis.lines | std::views::take(limits.lines)) {
                if (game_->position.must_pass()) {
                    line.actions.insert(line.actions.begin(), "pa");
                    line.score.lead = -line.score.lead.value_or(0);
                }
                if (analysis.scored) channel_.write_line(write_nboard_hint(line, analysis.depth));
            }
        };
        auto analysis = queue_.think(engine_, game, game.status().turn, limits, report);
        if (analysis) report(*analysis);
        return analysis;
    }

    void hint(int moves) {
        SearchLimits limits = limits_;
        limits.level.reset();
        limits.lines = game_ && game_->position.must_pass() ? 1 : moves;
        channel_.write_line("status Thinking");
        const auto analysis = think(limits);
        if (!analysis) return complain(analysis.error());
        channel_.write_line("status");
    }

    void go() {
        if (game_ && !game_->position.board.moves()) return channel_.write_line("=== PA");
        SearchLimits limits = limits_;
        if (game_) limits.clock = game_->time_left[game_->position.turn];
        const auto start = std::chrono::steady_clock::now();
        const auto analysis = think(limits);
        if (!analysis) return complain(analysis.error());
        const PrincipalVariation& best = analysis->lines.front();
        const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start;
        channel_.write_line(fmt::format("=== {}/{:.2f}/{:.2f}", to_upper(best.actions.front()),
                                        best.score.lead.value_or(0), spent.count()));
    }

    LineChannel& channel_;
    Engine& engine_;
    SearchLimits limits_;
    Result<NboardGame> game_ = NboardGame{};
    std::uint64_t searches_ = 0;
    CommandQueue queue_;
};

}  // namespace

void serve_protocol(LineChannel& channel, Engine& engine, const Setup& setup, const SearchLimits& limits) {
    PeekedChannel peeked(channel);
    if (peeked.starts_with_word("nboard"))
        NboardSession(peeked, engine, limits).run();
    else
        serve_gtp(peeked, engine, setup, limits);
}

}  // namespace qiguan::othello
