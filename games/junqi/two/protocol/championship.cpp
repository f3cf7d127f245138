#include "games/junqi/two/protocol/championship.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/random.h"
#include "core/base/text.h"
#include "core/formats/command_queue.h"
#include "games/junqi/common/rules/names.h"
#include "games/junqi/two/game.h"
#include "games/junqi/two/rules/notation.h"
#include "games/junqi/two/rules/options.h"

namespace qiguan::junqi {
namespace {

using Words = std::vector<std::string_view>;

constexpr Milliseconds usual_move_time{1000};
constexpr std::string_view first_go = "0000";
constexpr std::string_view no_flag = "00";
constexpr std::array battles_by_code{Battle::loses, Battle::wins, Battle::both, Battle::none};

CommandQueue::Urgency urgency_of(std::string_view line) {
    using enum CommandQueue::Urgency;
    const std::string command = to_upper(split_first_word(fold_width(line)).first);
    return command == "END" || command == "QUIT" ? quit : command == "STOP" ? stop : none;
}

class Championship {
public:
    Championship(LineChannel& channel, CommandQueue& queue, Engine& engine, const Setup& setup,
                 const SearchLimits& limits)
        : channel_(channel), queue_(queue), engine_(engine), setup_(setup), limits_(limits) {
        if (!limits.level && !limits.move_time && !limits.nodes && !limits.depth)
            limits_.move_time = usual_move_time;
    }

    Result<void> handle_command(const Words& words) {
        const std::string_view command = words.front();
        if (command == "INFO") {
            channel_.write_line("NAME qiguan");
            return {};
        }
        if (command == "START") return start(words);
        if (command != "GO" && command != "RESULT")
            return fail("junqi|\"{0}\" is not a command.", excerpt(command));
        if (!view_ || !view_->state()) return fail("START must come first.");
        return command == "GO" ? go(words) : take_result(words);
    }

private:
    Result<void> start(const Words& words) {
        const auto number = [&](std::size_t index) {
            return index < words.size() ? parse_int(words[index]).value_or(-1) : -1;
        };
        if (words.size() != 4 || number(1) < 0 || number(1) > 1 || number(2) <= 0 ||
            number(3) < shortest_quiet_limit)
            return fail("Expected: {0}", "START 0|1 SECONDS PLIES");
        if (!setup_.position.empty()) return fail("This protocol starts from layouts, not from a position.");
        seat_ = number(1) == 0 ? Seat::first : Seat::second;
        limits_.clock = std::chrono::seconds(number(2));
        Rules rules = rules_of(setup_.options);
        rules.mode = Mode::dark;
        rules.stalling_loses = true;
        rules.quiet_limit = std::min(number(3), longest_quiet_limit);
        view_.emplace(SetupPhase(rules, seat_), seat_);
        own_move_.reset();

        const auto layout = think();
        if (!layout) return layout.failure();
        if (const auto done = view_->apply(seat_, *layout); !done) return done.failure();
        if (const auto done = view_->apply(opponent_of(seat_), "ready"); !done) return done.failure();
        channel_.write_line("ARRAY " + std::string(split_first_word(*layout).second));
        return {};
    }

    Result<void> go(const Words& words) {
        if (words.size() != 4 || words[1].size() != first_go.size())
            return fail("Expected: {0}", "GO MOVE OUTCOME FLAG");
        if (words[1] != first_go) {
            const auto from = read_point(words[1].substr(0, 2));
            const auto to = read_point(words[1].substr(2));
            if (!from || !to)
                return fail("\"{0}\" is not a point from A0 to L4.",
                            excerpt(from ? words[1].substr(2) : words[1].substr(0, 2)));
            if (auto applied = apply_report(opponent_of(seat_), {*from, *to}, words[2], words[3]); !applied)
                return applied;
        }
        const auto action = think();
        if (!action) return action.failure();
        own_move_ = *read_move(*action);
        channel_.write_line("BESTMOVE " + word_of(own_move_->from) + word_of(own_move_->to));
        return {};
    }

    Result<void> take_result(const Words& words) {
        if (words.size() != 3) return fail("Expected: {0}", "RESULT OUTCOME FLAG");
        if (!own_move_) return fail("RESULT must follow BESTMOVE.");
        auto applied = apply_report(seat_, *own_move_, words[1], words[2]);
        if (applied) own_move_.reset();
        return applied;
    }

    Result<void> apply_report(Seat mover, Move move, std::string_view outcome, std::string_view flag_word) {
        const State& state = *view_->state();
        const auto code = parse_unsigned(outcome);
        if (!code || *code >= battles_by_code.size())
            return fail("The outcome is 0, 1, 2 or 3, not \"{0}\".", excerpt(outcome));
        const auto enemy_flag = read_point(flag_word);
        if (!enemy_flag && flag_word != no_flag)
            return fail("\"{0}\" is not a point from A0 to L4.", excerpt(flag_word));
        if (auto legal = state.check(move); !legal) return legal;

        // The protocol repeats the enemy's flag once it is shown, and never mentions our own.
        Report report{.move = move, .battle = battles_by_code[*code]};
        report.flags_shown = flag_shown_by(state.position(), report, home_army(seat_));
        if (enemy_flag) report.flags_shown |= bit(*enemy_flag) & ~state.flags_shown();

        // The protocol announces no ending before END either, so accept the first ending that fits.
        const auto played = view_->apply(mover, text_of(report));
        for (int ending = 1; !played && ending < ending_count; ++ending) {
            report.ending = static_cast<Ending>(ending);
            if (view_->apply(mover, text_of(report))) return {};
        }
        return played ? Result<void>() : played.failure();
    }

    Result<std::string> think() {
        const auto began = std::chrono::steady_clock::now();
        const auto analysis = queue_.think(engine_, *view_, seat_, limits_);
        *limits_.clock -= std::chrono::ceil<Milliseconds>(std::chrono::steady_clock::now() - began);
        limits_.seed = Random(limits_.seed).next();
        if (!analysis) return analysis.failure();
        return analysis->lines.front().actions.front();
    }

    // Each engine sees itself at the bottom, with rows A to L from the top and columns 0 to 4.
    Square oriented(Square square) const { return seat_ == Seat::first ? square : rotated(square); }

    std::string word_of(Square square) const {
        const Point point = point_of(oriented(square));
        return {static_cast<char>('A' + point.y), static_cast<char>('0' + point.x)};
    }

    std::optional<Square> read_point(std::string_view word) const {
        if (word.size() != 2) return std::nullopt;
        const Point point{word[1] - '0', word[0] - 'A'};
        if (point.x < 0 || point.x >= file_count || point.y < 0 || point.y >= rank_count) return std::nullopt;
        return oriented(square_of(point));
    }

    LineChannel& channel_;
    CommandQueue& queue_;
    Engine& engine_;
    const Setup& setup_;
    SearchLimits limits_;
    Seat seat_ = Seat::first;
    std::optional<JunqiGame> view_;
    std::optional<Move> own_move_;  // sent, and waiting for its RESULT
};

}  // namespace

void serve_championship(LineChannel& channel, Engine& engine, const Setup& setup,
                        const SearchLimits& limits) {
    CommandQueue queue(channel, urgency_of);
    Championship championship(channel, queue, engine, setup, limits);
    while (const auto line = queue.next()) {
        const std::string text = to_upper(fold_width(*line));
        const Words words = split_words(text);
        if (words.empty() || urgency_of(text) != CommandQueue::Urgency::none) continue;
        if (const auto done = championship.handle_command(words); !done)
            channel.write_line("ERROR " + done.error().english());
    }
}

}  // namespace qiguan::junqi
