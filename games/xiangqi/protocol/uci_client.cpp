#include "games/xiangqi/protocol/uci_client.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory>
#include <ranges>
#include <string>
#include <string_view>
#include <utility>

#include "core/base/text.h"
#include "core/engines/engine_client.h"
#include "games/xiangqi/game.h"
#include "games/xiangqi/protocol/uci_output.h"
#include "games/xiangqi/rules/fen.h"
#include "games/xiangqi/rules/move_writer.h"

namespace qiguan::xiangqi {
namespace {

constexpr int deepest_ucci_search = 64;
constexpr std::size_t most_engine_options = 200;
constexpr Milliseconds move_time_slack{500};
// The player is not offered these, since the client would overrule them.
constexpr std::array<std::string_view, 8> options_set_here{
    "threads", "hash", "hashsize", "multipv", "ponder", "usemillisec", "uci_variant", "uci_showwdl"};

// Fairy-Stockfish's UCI counts ranks from 1 to 10. `step` is added to each. A word that is no move stays.
std::string with_ranks_shifted(std::string_view move, int step) {
    const std::size_t middle = move.find_first_not_of("0123456789", 1);
    if (step == 0 || middle == std::string_view::npos) return std::string(move);
    const auto from = parse_unsigned(move.substr(1, middle - 1));
    const auto to = parse_unsigned(move.substr(middle + 1));
    if (!from || !to) return std::string(move);
    return fmt::format("{}{}{}{}", move[0], *from + step, move[middle], *to + step);
}

class UciClient final : public EngineClient {
public:
    using EngineClient::EngineClient;

    Result<void> new_game() override {
        // UCCI engines that grew out of chess programs know only UCI's way to say it.
        send(is_ucci() && declared("newgame") ? "setoption newgame" : "ucinewgame");
        return synchronise();
    }

    Result<Analysis> search(const ClientSearch& search) override {
        const SearchLimits& limits = search.limits;
        set_option("Threads", std::to_string(threads_for(limits)));
        set_option("MultiPV", std::to_string(limits.lines));
        if (const auto ready = synchronise(); !ready) return ready.failure();
        send(position_command(dynamic_cast<const XiangqiGame&>(search.game).history()));

        // UCCI has no command for a fixed time, so there the search is stopped.
        auto time = limits.move_time;
        if (time && !is_ucci()) *time += move_time_slack;
        if (limits.clock) time = std::min(*limits.clock / 2, time.value_or(*limits.clock));
        send(go_command(limits), time.value_or(Milliseconds{0}));

        UciOutput output(limits.lines);
        const auto take = [&](std::string_view line) {
            if (output.take(line)) search.report(in_our_ranks(output.analysis()));
            return output.finished();
        };
        const auto followed =
            follow({time, "stop", take, [&] { return output.has_move(); }, true}, search.stop);
        if (!followed) return followed.failure();
        return in_our_ranks(output.analysis());
    }

private:
    bool is_ucci() const { return config().protocol->id == "ucci"; }

    Result<EngineIdentity> start_up() override {
        send(config().protocol->id);
        for (;;) {
            const auto line = receive();
            if (!line) return line.failure();
            const auto [word, rest] = split_first_word(*line);
            if (word == config().protocol->id + "ok") break;
            if (word == "id" && rest.starts_with("name ")) identity_.name = split_first_word(rest).second;
            if (word == "option" && identity_.options.size() < most_engine_options)
                identity_.options.push_back(read_uci_option(rest));
        }
        if (!is_ucci() && declared("UCI_Variant")) {
            set_option("UCI_Variant", "xiangqi");
            lowest_rank_ = 1;
        }
        set_option("usemillisec", "true");
        set_option("UCI_ShowWDL", "true");
        if (const int megabytes = config().hash_megabytes; megabytes > 0)
            set_option(declared("hashsize") ? "hashsize" : "Hash", std::to_string(megabytes));
        for (const auto& [name, value] : config().options) set_option(name, value);
        for (const std::string& command : config().init_commands) send(command);
        if (const auto ready = synchronise(); !ready) return ready.failure();
        EngineIdentity shown = identity_;
        std::erase_if(shown.options, [](const EngineIdentity::Setting& option) {
            return std::ranges::count(options_set_here, to_lower(option.name)) > 0;
        });
        return shown;
    }

    Result<void> synchronise() {
        send("isready");
        const auto ready = receive_word("readyok");
        return ready ? Result<void>() : ready.failure();
    }

    const EngineIdentity::Setting* declared(std::string_view name) const {
        const auto found = std::ranges::find(identity_.options, to_lower(name),
                                             [](const auto& option) { return to_lower(option.name); });
        return found == identity_.options.end() ? nullptr : &*found;
    }

    // Only one that the engine has, and only if it changes: setting the threads often clears the hash table.
    void set_option(std::string_view name, const std::string& value) {
        const auto* option = declared(name);
        if (!option || std::exchange(values_sent_[option->name], value) == value) return;
        send(is_ucci() ? fmt::format("setoption {} {}", option->name, value)
                       : fmt::format("setoption name {} value {}", option->name, value));
    }

    // The moves since the last capture are all that the rules on repetition need.
    std::string position_command(const History& history) const {
        Position start = history.position();
        std::string moves;
        for (const PlayedMove& played : std::views::reverse(history.played_moves())) {
            if (played.captured) break;
            start.undo(played);
            moves.insert(0, " " + with_ranks_shifted(write_iccs(played.move), lowest_rank_));
        }
        return "position fen " + write_fen(start) + (moves.empty() ? "" : " moves" + moves);
    }

    // UCCI's `go` takes one kind of limit.
    std::string go_command(const SearchLimits& limits) const {
        std::vector<std::string> parts;
        if (limits.depth) parts.push_back(fmt::format("depth {}", *limits.depth));
        if (limits.nodes) parts.push_back(fmt::format("nodes {}", *limits.nodes));
        if (limits.clock) {
            const auto left = limits.clock->count();
            const auto increment = limits.increment.count();
            parts.push_back(is_ucci()
                                ? fmt::format("time {} increment {}", left, increment)
                                : fmt::format("wtime {0} btime {0} winc {1} binc {1}", left, increment));
        }
        if (is_ucci())
            return parts.empty() ? fmt::format("go depth {}", deepest_ucci_search) : "go " + parts[0];
        if (limits.move_time)
            parts.push_back(fmt::format("movetime {}", std::max(limits.move_time->count(), 1L)));
        return parts.empty() ? "go infinite" : "go " + join(parts, " ");
    }

    Analysis in_our_ranks(Analysis analysis) const {
        for (PrincipalVariation& line : analysis.lines)
            for (std::string& move : line.actions) move = with_ranks_shifted(move, -lowest_rank_);
        return analysis;
    }

    EngineIdentity identity_;
    Options values_sent_;
    int lowest_rank_ = 0;
};

std::unique_ptr<EngineClient> make_uci_client(Subprocess& process, const OutsideEngineConfig& config) {
    return std::make_unique<UciClient>(process, config);
}

}  // namespace

std::vector<EngineProtocol> engine_protocols() {
    return {{"uci", make_uci_client, {{"pikafish"}, {"fairy-stockfish"}}}, {"ucci", make_uci_client}};
}

}  // namespace qiguan::xiangqi
