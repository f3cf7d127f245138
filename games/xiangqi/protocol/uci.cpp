#include "games/xiangqi/protocol/uci.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <condition_variable>
#include <cstddef>
#include <deque>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <thread>
#include <utility>
#include <vector>

#include "core/base/exceptions.h"
#include "core/base/text.h"
#include "games/xiangqi/game.h"
#include "games/xiangqi/protocol/go_command.h"
#include "games/xiangqi/rules/fen.h"
#include "games/xiangqi/rules/handicap.h"
#include "games/xiangqi/rules/movegen.h"

namespace qiguan::xiangqi {
namespace {

constexpr int most_threads = 64;
constexpr int usual_hash_megabytes = 32;
constexpr int most_hash_megabytes = 1 << 16;
constexpr int ucci_mate_score = 10'000;

// These change what a search reads, so they queue up behind it. All others are obeyed at once.
constexpr std::array<std::string_view, 7> commands_that_wait{
    "uci", "ucci", "setoption", "ucinewgame", "position", "banmoves", "go"};
constexpr std::array<std::string_view, 6> urgent_commands{"stop",    "ponderhit", "quit",
                                                          "isready", "debug",     "register"};

void wait_for_stop(const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait(lock, stop, [] { return false; });
}

bool is_command(std::string_view word) {
    return std::ranges::count(commands_that_wait, word) > 0 || std::ranges::count(urgent_commands, word) > 0;
}

struct Command {
    std::string word;
    std::string arguments;
};

// UCI says to skip unknown words. A position whose `position` is missing or misspelt must not be passed over,
// or the next search would be of the last one.
Command read_command(std::string_view line) {
    const std::string text = fold_width(line);
    const auto [first, rest] = split_first_word(text);
    const std::string word = to_lower(first);
    if (std::ranges::count(commands_that_wait, word) > 0) return {word, std::string(rest)};
    for (const std::string_view start : {trim(text), rest})
        if (const std::string form = to_lower(split_first_word(start).first);
            form == "startpos" || form == "fen" || form == "moves")
            return {"position", form + " " + std::string(split_first_word(start).second)};
    for (const std::string_view later : split_words(rest))
        if (!is_command(word) && is_command(later))
            return {std::string(later), std::string(trim(text.c_str() + (later.end() - text.data())))};
    return {word, std::string(rest)};
}

class Session {
public:
    Session(LineChannel& channel, Engine& engine, const Setup& setup, SearchLimits limits)
        : channel_(channel), engine_(engine), setup_(setup), limits_(std::move(limits)) {
        set_position("startpos");
    }

    void run() {
        while (const auto line = channel_.read_line())
            if (!take(read_command(*line))) return;
        // A script's last searches are answered although its input has ended.
        finish_searches(false);
    }

private:
    // False after `quit`.
    bool take(Command command) {
        const std::string word = command.word;
        if (word == "go" || word == "ponderhit") set_ponder_hit(word == "ponderhit");
        if (word == "stop" || word == "quit") {
            const bool was_idle = is_idle();
            finish_searches(true);
            if (ucci_ && (word == "quit" || was_idle))
                channel_.write_line(word == "quit" ? "bye" : "nobestmove");
        } else if (word == "isready") {
            channel_.write_line("readyok");
        } else if (std::ranges::count(commands_that_wait, word) > 0) {
            obey_in_turn(std::move(command));
        } else if (!word.empty() && !is_command(word)) {
            complain(msg("xiangqi|There is no command \"{0}\".", excerpt(word)));
        }
        return word != "quit";
    }

    bool is_idle() {
        const std::lock_guard lock(mutex_);
        return !busy_;
    }

    void set_ponder_hit(bool hit) {
        const std::lock_guard lock(mutex_);
        ponder_hit_ = hit;
        if (hit && endless_) search_stop_.request_stop();
    }

    bool goes_on_after_pondering() {
        const std::lock_guard lock(mutex_);
        return ponder_hit_ && !stopping_;
    }

    void obey_in_turn(Command command) {
        std::unique_lock lock(mutex_);
        if (busy_) {
            queued_.push_back(std::move(command));
            if (endless_) search_stop_.request_stop();
            return;
        }
        lock.unlock();
        if (command.word != "go") return obey(command);
        if (searcher_.joinable()) searcher_.join();
        busy_ = true;
        queued_.push_back(std::move(command));
        searcher_ = std::jthread([this] { work_through_queue(); });
    }

    void work_through_queue() {
        std::unique_lock lock(mutex_);
        while (!queued_.empty()) {
            const Command command = std::move(queued_.front());
            queued_.pop_front();
            lock.unlock();
            obey(command);
            lock.lock();
        }
        busy_ = false;
    }

    void obey(const Command& command) {
        if (command.word == "uci" || command.word == "ucci")
            introduce(command.word == "ucci");
        else if (command.word == "setoption")
            set_option(to_lower(command.arguments));
        else if (command.word == "ucinewgame")
            set_position("startpos");
        else if (command.word == "position")
            set_position(command.arguments);
        else if (command.word == "banmoves")
            banned_ = to_lower(command.arguments);
        else
            go(to_lower(command.arguments));
    }

    void complain(const Message& why) { channel_.write_line("info string " + printable(why.english())); }

    void introduce(bool ucci) {
        ucci_ = ucci;
        channel_.write_line("id name qiguan");
        channel_.write_line("id author the qiguan project");
        const auto spin = [&](std::string_view name, int value, int least, int most) {
            channel_.write_line(fmt::format("option {} type spin default {} min {} max {}",
                                            ucci ? to_lower(name) : fmt::format("name {}", name), value,
                                            least, most));
        };
        spin("Threads", limits_.threads, 1, most_threads);
        spin("MultiPV", limits_.lines, 1, most_moves);
        spin("Level", limits_.level.value_or(0), 0, highest_level);
        spin(ucci ? "hashsize" : "Hash", usual_hash_megabytes, 1, most_hash_megabytes);
        channel_.write_line(ucci ? "option ponder type check default false"
                                 : "option name Ponder type check default false");
        if (ucci) channel_.write_line("option usemillisec type check default true");
        channel_.write_line(ucci ? "ucciok" : "uciok");
    }

    // "name Threads value 2" in UCI, and "threads 2" in UCCI. Options of other engines are ignored.
    void set_option(std::string_view arguments) {
        auto words = split_words(arguments);
        std::erase_if(words, [](std::string_view word) { return word == "name" || word == "value"; });
        if (words.size() != 2) return;
        const std::string_view name = words[0];
        if (name == "usemillisec")
            time_unit_ = words[1] == "false" || words[1] == "off" ? Milliseconds{1000} : Milliseconds{1};
        const auto number = parse_int(words[1]);
        if (!number) return;
        if (name == "threads") limits_.threads = std::clamp(*number, 1, most_threads);
        if (name == "hash" || name == "hashsize")
            limits_.hash_megabytes = std::clamp(*number, 0, most_hash_megabytes);
        if (name == "multipv") limits_.lines = std::clamp<int>(*number, 1, most_moves);
        if (name == "level")
            limits_.level =
                *number < lowest_level ? std::nullopt : std::optional(std::min(*number, highest_level));
    }

    // A bad position leaves no game, so that `go` never answers for the wrong one.
    void set_position(std::string_view arguments) {
        game_.reset();
        banned_.clear();
        const std::size_t moves_at = std::min(arguments.find("moves"), arguments.size());
        const auto [form, fen] = split_first_word(arguments.substr(0, moves_at));
        if (form != "startpos" && form != "fen")
            return complain(msg("A position is \"startpos\" or \"fen\" and a FEN."));
        const auto start = form == "fen" ? read_fen(fen) : start_of(setup_);
        if (!start) return complain(start.error());

        XiangqiGame game(*start);
        std::size_t number = 0;
        for (const std::string_view move : split_words(split_first_word(arguments.substr(moves_at)).second)) {
            ++number;
            if (const auto played = game.apply(seat_of(game.history().position().turn()), to_lower(move));
                !played)
                return complain(bad_move(number, move, played.error()));
        }
        game_ = std::move(game);
    }

    void go(std::string_view arguments) {
        if (!game_) return answer({});
        const Position& position = game_->history().position();
        auto command = read_go(arguments, position.turn(), limits_, time_unit_);
        if (!command) {
            complain(command.error());
            return answer({});
        }
        // To exclude moves, search enough lines that an allowed move is among them.
        command->limits.lines += static_cast<int>(
            command->only_moves.empty() ? std::min(split_words(banned_).size(), most_moves) : most_moves);
        answer(command->endless ? search_until_stopped(*command) : search(*command, begin_search(false)));
    }

    // After `ponderhit` a search with the real limits takes over, and starts from all that the tables hold.
    std::vector<std::string> search_until_stopped(const GoCommand& go) {
        GoCommand untimed = go;
        untimed.limits.move_time.reset();
        untimed.limits.clock.reset();
        const std::stop_token stop = begin_search(true);
        const auto best = search(untimed, stop);
        const bool finished = !stop.stop_requested();
        wait_for_stop(stop);
        return go.ponders && !finished && goes_on_after_pondering() ? search(go, begin_search(false)) : best;
    }

    // An endless search cannot wait for `stop` if other commands wait for it.
    std::stop_token begin_search(bool endless) {
        const std::lock_guard lock(mutex_);
        search_stop_ = {};
        endless_ = endless;
        if (stopping_ || (endless && (input_ended_ || ponder_hit_ || !queued_.empty())))
            search_stop_.request_stop();
        return search_stop_.get_token();
    }

    // Returns the best line.
    std::vector<std::string> search(const GoCommand& go, const std::stop_token& stop) {
        const auto started = std::chrono::steady_clock::now();
        const auto report = [&](Analysis analysis) {
            std::erase_if(analysis.lines, [&](const PrincipalVariation& line) {
                const std::string& move = line.actions.front();
                return banned_.find(move) != std::string::npos ||
                       (!go.only_moves.empty() && std::ranges::count(go.only_moves, move) == 0);
            });
            write_info(analysis,
                       std::chrono::duration_cast<Milliseconds>(std::chrono::steady_clock::now() - started));
            return analysis.lines.empty() ? std::vector<std::string>() : analysis.lines.front().actions;
        };
        const Seat seat = seat_of(game_->history().position().turn());
        const auto analysis =
            without_throwing([&] { return engine_.think(*game_, seat, go.limits, stop, report); });
        if (!analysis) complain(analysis.error());
        return analysis ? report(*analysis) : std::vector<std::string>();
    }

    std::string score_text(const Score& score) const {
        const long centipawns = std::lround(score.lead.value_or(0) * 100);
        if (!ucci_)
            return score.mate ? fmt::format("mate {}", *score.mate) : fmt::format("cp {}", centipawns);
        if (!score.mate) return std::to_string(centipawns);
        return std::to_string(*score.mate > 0 ? ucci_mate_score - 2 * *score.mate + 1
                                              : -ucci_mate_score - 2 * *score.mate);
    }

    void write_info(const Analysis& analysis, Milliseconds time) {
        for (int index = 0; index < std::min<int>(limits_.lines, std::ssize(analysis.lines)); ++index) {
            const PrincipalVariation& line = analysis.lines[index];
            channel_.write_line(fmt::format("info depth {}{} score {} time {} nodes {} pv {}", analysis.depth,
                                            limits_.lines > 1 ? fmt::format(" multipv {}", index + 1) : "",
                                            score_text(line.score), time.count(), analysis.nodes,
                                            join(line.actions, " ")));
        }
    }

    void answer(const std::vector<std::string>& line) {
        if (line.empty()) return channel_.write_line(ucci_ ? "nobestmove" : "bestmove (none)");
        channel_.write_line("bestmove " + line[0] + (line.size() > 1 ? " ponder " + line[1] : ""));
    }

    // Every queued `go` still gets its answer.
    void finish_searches(bool at_once) {
        if (!searcher_.joinable()) return;
        {
            const std::lock_guard lock(mutex_);
            (at_once ? stopping_ : input_ended_) = true;
            if (at_once || endless_) search_stop_.request_stop();
        }
        searcher_.join();
        stopping_ = false;
    }

    LineChannel& channel_;
    Engine& engine_;
    const Setup& setup_;
    SearchLimits limits_;
    bool ucci_ = false;
    Milliseconds time_unit_{1};
    std::optional<XiangqiGame> game_;
    std::string banned_;

    // While `busy_`, the state above belongs to the searcher, and the mutex guards the state below.
    std::mutex mutex_;
    bool busy_ = false;
    std::deque<Command> queued_;
    std::stop_source search_stop_;
    bool endless_ = false;
    bool ponder_hit_ = false;
    bool stopping_ = false;
    bool input_ended_ = false;
    std::jthread searcher_;
};

}  // namespace

void serve_protocol(LineChannel& channel, Engine& engine, const Setup& setup, const SearchLimits& limits) {
    Session(channel, engine, setup, limits).run();
}

}  // namespace qiguan::xiangqi
