#include "games/go/protocol/gtp_client.h"

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "core/base/text.h"
#include "core/engines/gtp_client.h"
#include "games/go/game.h"
#include "games/go/protocol/analysis_line.h"
#include "games/go/rules/notation.h"

namespace qiguan::go {
namespace {

constexpr int report_centiseconds = 10;
constexpr int moves_in_a_clock = 60;
constexpr Milliseconds unscored_analysis_time{3000};

// The names that `kata-set-rules` takes, where they differ from ours. Its "chinese" has no superko.
std::string katago_rules_name(const std::string& rules) {
    return rules == "chinese" ? "chinese-kgs" : rules == "nz" ? "new-zealand" : rules;
}

class GoGtpClient final : public GtpClient {
public:
    using GtpClient::GtpClient;

    Result<Analysis> search(const ClientSearch& search) override {
        const auto& game = dynamic_cast<const GoGame&>(search.game);
        if (const auto shown = show(transcript_of(game)); !shown) return shown.failure();
        if (game.status().needs_proposal) return dead_stones();
        if (const auto set = set_parameter("numSearchThreads", std::to_string(threads_for(search.limits)));
            !set)
            return set.failure();
        if (search.limits.analysing && knows(prefix() + "analyze")) return analyse(search);
        if (knows(prefix() + "genmove_analyze")) return generate_with_score(search);
        SearchLimits limits = search.limits;
        if (limits.analysing && !limits.move_time) limits.move_time = unscored_analysis_time;
        return generate({game, search.seat, limits});
    }

private:
    AnalysisDialect dialect() const {
        return knows("kata-analyze") ? AnalysisDialect::katago : AnalysisDialect::leela;
    }
    std::string prefix() const { return dialect() == AnalysisDialect::katago ? "kata-" : "lz-"; }

    // KataGo's parameters are its options.
    Result<EngineIdentity> start_up() override {
        auto identity = GtpClient::start_up();
        const auto names = identity && knows("kata-list-params") ? ask("kata-list-params") : std::string();
        if (!identity || !names) return identity ? names.failure() : identity;
        for (const std::string_view name : split_words(*names)) {
            if (name == "numSearchThreads" || name == "maxTime") continue;  // each search sets them
            const auto value = try_command("kata-get-param " + std::string(name));
            if (!value) return value.failure();
            if (value->accepted) identity->options.push_back({std::string(name), value->text});
            if (const auto chosen = config().options.find(to_lower(name)); chosen != config().options.end())
                if (const auto set = ask(fmt::format("kata-set-param {} {}", name, chosen->second)); !set)
                    return set.failure();
        }
        return identity;
    }

    // Returns whether the engine has it.
    Result<bool> set_parameter(const std::string& name, const std::string& value) {
        if (!knows("kata-set-param")) return false;
        if (value_of(parameters_, name) == value) return true;
        const auto reply = try_command(fmt::format("kata-set-param {} {}", name, value));
        if (!reply) return reply.failure();
        if (reply->accepted) parameters_[name] = value;
        return reply->accepted;
    }

    Transcript transcript_of(const GoGame& game) const {
        const Diagram& start = game.start();
        const Facts facts = game.facts();
        const std::string rules = std::ranges::find(facts, "rules", &Facts::value_type::first)->second;
        Transcript told{{fmt::format("boardsize {}", start.size), "clear_board"}};
        if (knows("kata-set-rules")) told.setup.push_back("kata-set-rules " + katago_rules_name(rules));
        told.setup.push_back("komi " + points_text(game.state().rules().komi));
        if (game.state().rules().handicap > 1 && start.stones.first.size() > 1 &&
            start.stones.second.empty() && knows("set_free_handicap"))
            told.setup.push_back("set_free_handicap " + vertex_names(start.stones.first, start.size));
        else
            for (const Color side : both_colors)
                for (const Vertex stone : start.stones[side])
                    told.setup.push_back(fmt::format("play {} {}", colour_word(seat_of(side)),
                                                     vertex_name(stone, start.size)));
        for (const auto& [side, move] : game.moves())
            told.moves.push_back(colour_word(seat_of(side)) + " " + vertex_name(move, start.size));
        return told;
    }

    Result<Analysis> dead_stones() {
        const auto dead = ask("final_status_list dead");
        if (!dead) return dead.failure();
        return Analysis{.lines = {{{"propose " + *dead}}}, .scored = false};
    }

    std::string analysis_arguments(const ClientSearch& search) const {
        std::string arguments = fmt::format("{} {}", colour_word(search.seat), report_centiseconds);
        if (dialect() == AnalysisDialect::leela) return arguments;
        return arguments + fmt::format(" maxmoves {}{}", search.limits.lines,
                                       search.limits.analysing ? " ownership true" : "");
    }

    // Any command ends an analysis. So its reply is followed by that of the interruption.
    Result<Analysis> analyse(const ClientSearch& search) {
        const std::string command = prefix() + "analyze " + analysis_arguments(search);
        const auto time = time_for_move(search.limits, moves_in_a_clock);
        send(command, time.value_or(Milliseconds{0}));
        Analysis latest;
        std::optional<std::string> refusal;
        int replies = 0;
        const auto take = [&](std::string_view line) {
            if (line.starts_with('=')) ++replies;
            if (line.starts_with('?')) refusal = trim(line.substr(1));
            if (Analysis read = read_analysis_line(line, dialect(), search.seat); !read.lines.empty())
                search.report(latest = std::move(read));
            return line.empty() && (replies == 2 || refusal);
        };
        const auto followed =
            follow({time, "protocol_version", take, [&] { return !latest.lines.empty(); }}, search.stop);
        if (!followed) return followed.failure();
        if (refusal) return refused(command, *refusal);
        return latest;
    }

    // A parameter can give KataGo less than a second, which the time commands cannot.
    Result<Milliseconds> limit_time(const ClientSearch& search) {
        const auto time = time_for_move(search.limits, moves_in_a_clock);
        const auto set =
            time ? set_parameter("maxTime", fmt::format("{:.3f}", time->count() / 1000.0)) : false;
        if (!set) return set.failure();
        return *set ? *time : tell_time(search.seat, search.limits);
    }

    // The engine chooses the move by its own settings, and so may pass or resign.
    Result<Analysis> generate_with_score(const ClientSearch& search) {
        const auto allowed = limit_time(search);
        if (!allowed) return allowed.failure();
        const std::string command = prefix() + "genmove_analyze " + analysis_arguments(search);
        Analysis latest;
        std::string move;
        const auto reply = try_command(command, *allowed, [&](std::string_view line) {
            if (const auto [word, rest] = split_first_word(line); word == "play") move = rest;
            if (Analysis read = read_analysis_line(line, dialect(), search.seat); !read.lines.empty())
                search.report(latest = std::move(read));
        });
        if (!reply) return reply.failure();
        if (!reply->accepted) return refused(command, reply->text);
        note_generated(search.seat, move);
        latest.scored = !latest.lines.empty();
        latest.resigns = to_lower(move) == "resign";
        if (!latest.resigns && (!latest.scored || to_lower(latest.lines[0].actions[0]) != to_lower(move)))
            latest.lines = {{{move}, latest.scored ? latest.lines[0].score : Score{}}};
        return latest;
    }

    Options parameters_;
};

std::unique_ptr<EngineClient> make_gtp_client(Subprocess& process, const OutsideEngineConfig& config) {
    return std::make_unique<GoGtpClient>(process, config);
}

}  // namespace

// KataGo is given its settings on the command line, because its sample file would write logs into the current
// folder.
std::vector<EngineProtocol> engine_protocols() {
    return {{"gtp",
             make_gtp_client,
             {{"katago",
               "gtp -config /dev/null -override-config rules=chinese-kgs,numSearchThreads={threads},"
               "logAllGTPCommunication=false,logSearchInfo=false,allowResignation=true,resignThreshold=-0.95",
               "-model",
               {".bin.gz", ".txt.gz"}},
              {"gnugo", "--mode gtp --chinese-rules --positional-superko"},
              {"pachi", "threads={threads}"},
              {"leelaz",
               "--gtp --noponder --threads {threads}",
               "--weights",
               {"best-network", "best-network.gz"}}}}};
}

}  // namespace qiguan::go
