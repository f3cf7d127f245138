// The NBoard protocol limits only depth, so a search for a fixed time asks for hints at growing depths.
#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "core/engines/engine_client.h"
#include "games/othello/game.h"
#include "games/othello/protocol/clients.h"
#include "games/othello/protocol/nboard_text.h"
#include "games/othello/rules/notation.h"

namespace qiguan::othello {
namespace {

constexpr int usual_nboard_depth = 16;
constexpr int deepest_nboard_depth = 60;
constexpr int depth_step = 2;

// An engine may list its moves many times as it deepens. A move that comes again starts a new round.
class Hints {
public:
    explicit Hints(int empties) : empties_(empties) {}

    void start_round() { ++round_; }
    bool empty() const { return hints_.empty(); }

    void add(NboardHint hint) {
        const auto old = hints_.find(hint.line.actions.front());
        if (old != hints_.end() && old->second.first == round_) ++round_;
        const std::string move = hint.line.actions.front();
        hints_[move] = {round_, std::move(hint)};
    }

    // How many moves the latest round has searched at least that deep.
    int count_at(int depth) const {
        return static_cast<int>(std::ranges::count_if(hints_, [&](const auto& entry) {
            return entry.second.first == round_ && entry.second.second.depth >= std::min(depth, empties_);
        }));
    }

    Analysis analysis() const {
        std::vector<std::pair<int, const NboardHint*>> ranked;
        ranked.reserve(hints_.size());
        for (const auto& [move, entry] : hints_)
            ranked.emplace_back(entry.second.from_book ? round_ : entry.first, &entry.second);
        std::ranges::stable_sort(ranked, std::greater(), [](const auto& entry) {
            return std::pair(entry.first, *entry.second->line.score.lead);
        });
        Analysis analysis{.depth = ranked.empty() ? 0 : std::min(ranked.front().second->depth, empties_)};
        for (const auto& [round, hint] : ranked) analysis.lines.push_back(hint->line);
        return analysis;
    }

private:
    int empties_;
    int round_ = 0;
    std::map<std::string, std::pair<int, NboardHint>> hints_;  // by move, each with its round
};

class NboardClient final : public EngineClient {
public:
    using EngineClient::EngineClient;

    Result<Analysis> search(const ClientSearch& search) override {
        const auto& game = dynamic_cast<const OthelloGame&>(search.game);
        const SearchLimits& limits = search.limits;
        const int empties = count(game.state().board.empty());
        const auto time = time_for_move(limits, std::max(empties / 2 - 4, 2));
        send("set game " + write_nboard_game(game.start(), game.moves()));
        if (!time && !limits.analysing) return move_at(limits.depth.value_or(usual_nboard_depth));

        const auto end = time ? Clock::now() + *time : Clock::time_point::max();
        const int wanted = std::min(limits.lines, count(game.state().board.moves()));
        const int deepest = limits.depth.value_or(deepest_nboard_depth);
        Hints hints(empties);
        for (int depth = 0; depth < deepest;) {
            depth = std::min(depth + depth_step, deepest);
            if (const auto set = set_depth(depth); !set) return set.failure();
            if (const auto asked = ask_for_hints(hints, wanted, depth, end, search); !asked)
                return asked.failure();
            const Analysis so_far = hints.analysis();
            const auto is_exact = [](const PrincipalVariation& line) { return line.score.exact; };
            if (search.stop.stop_requested() || Clock::now() >= end ||
                std::ranges::count_if(so_far.lines, is_exact) >= wanted)
                break;
        }
        return hints.analysis();
    }

private:
    Result<EngineIdentity> start_up() override {
        send("nboard 2");
        for (const std::string& command : config().init_commands) send(command);
        if (const auto set = set_depth(depth_step); !set) return set.failure();
        return EngineIdentity{name_};
    }

    std::string next_ping() { return fmt::format("ping {}", ++pings_); }
    bool is_last_pong(std::string_view line) const { return line == fmt::format("pong {}", pings_); }

    // Also passes over whatever the engine still says of the last search.
    Result<void> set_depth(int depth) {
        if (std::exchange(depth_, depth) != depth) send(fmt::format("set depth {}", depth));
        send(next_ping());
        for (;;) {
            const auto line = receive();
            if (!line) return line.failure();
            if (is_last_pong(*line)) return {};
            if (constexpr std::string_view key = "set myname "; line->starts_with(key))
                name_ = line->substr(key.size());
        }
    }

    Result<Analysis> move_at(int depth) {
        if (const auto set = set_depth(depth); !set) return set.failure();
        send("go");
        const auto line = receive_word("===");
        if (!line) return line.failure();
        const std::string_view answer = split_first_word(*line).second;
        return Analysis{.lines = {{{std::string(answer.substr(0, answer.find_first_of("/ ")))}}},
                        .scored = false};
    }

    // No line marks the end of the hints, but engines that report a status change it when they are done.
    Result<void> ask_for_hints(Hints& hints, int wanted, int depth, Clock::time_point end,
                               const ClientSearch& search) {
        std::optional<Milliseconds> time;
        if (end != Clock::time_point::max()) time = std::chrono::ceil<Milliseconds>(end - Clock::now());
        send(fmt::format("hint {}", wanted));
        hints.start_round();
        bool has_status = false;
        const auto take = [&](std::string_view line) {
            const auto [word, rest] = split_first_word(line);
            if (word == "status")
                return std::exchange(has_status, true) && (rest.empty() || rest.ends_with("waiting"));
            if (auto hint = read_nboard_hint(line)) {
                hints.add(*std::move(hint));
                search.report(hints.analysis());
            }
            return is_last_pong(line) || (!has_status && hints.count_at(depth) >= wanted);
        };
        return follow({time, next_ping(), take, [&] { return !hints.empty(); }}, search.stop);
    }

    std::string name_;
    int depth_ = 0;
    int pings_ = 0;
};

}  // namespace

std::unique_ptr<EngineClient> make_nboard_client(Subprocess& process, const OutsideEngineConfig& config) {
    return std::make_unique<NboardClient>(process, config);
}

}  // namespace qiguan::othello
