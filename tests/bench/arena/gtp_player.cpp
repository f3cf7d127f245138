// An outside Go or Othello engine, over GTP 2.
#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "core/game/color.h"
#include "tests/bench/arena/failure.h"
#include "tests/bench/arena/process.h"

namespace qiguan::arena {
namespace {

std::string_view colour_word(Seat seat) {
    return seat == Seat::first ? "black" : "white";
}

// The protocol has only whole seconds.
long whole_seconds(Milliseconds time) {
    return std::chrono::duration_cast<std::chrono::seconds>(time).count();
}

class GtpPlayer final : public Player {
public:
    GtpPlayer(std::unique_ptr<Process> process, const GameKind& kind, const EngineConfig& engine_config)
        : process_(std::move(process)), kind_(kind), config_(engine_config) {}

    Result<void> tell(const std::vector<std::string>& commands) {
        for (const std::string& command : commands)
            if (const auto reply = ask(command); !reply) return reply.failure();
        return {};
    }

    Result<void> begin(const Game& view, Seat seat) override {
        seat_ = seat;
        expected_ = view.status().turn;
        generated_ = false;
        counting_ = false;
        const Scene scene = view.scene({});
        std::vector<std::string> commands{fmt::format("boardsize {}", scene.width), "clear_board"};
        for (const auto& [key, value] : view.facts())
            if (key == "komi") commands.push_back("komi " + value);
        if (kind_.id == "go")
            place_stones(scene, commands);
        else if (view.position() != (*new_game(kind_, {}))->position())
            return failure_of("GTP cannot set up an Othello position; give the opening as moves.");

        // The match's move time is not sent, since it would weaken an engine whose command line sets its
        // strength.
        const SearchLimits& limits = config_.limits;
        if (limits.clock)
            commands.push_back(
                fmt::format("time_settings {} 0 0", std::max(whole_seconds(*limits.clock), 1L)));
        else if (limits.move_time && config_.own_limits)
            commands.push_back(fmt::format("time_settings 0 {:g} 1", Seconds(*limits.move_time).count()));
        return tell(commands);
    }

    Result<void> on_event(const Game& view, Seat mover, std::string_view event) override {
        const bool was_counting = std::exchange(counting_, view.status().phase == Phase::counting);
        if (was_counting) return {};
        std::vector<std::string> commands;
        if (!std::exchange(generated_, false)) {
            commands = skipped_turn(mover);
            commands.push_back(fmt::format("play {} {}", colour_word(mover), event));
        }
        expected_ = seat_of(other(color_of(mover)));
        return tell(commands);
    }

    Result<std::string> decide(const Game& view, const SearchLimits& limits) override {
        if (view.status().needs_proposal) {
            const auto dead = ask("final_status_list dead");
            if (!dead) return dead.failure();
            return "propose " + *dead;
        }
        std::vector<std::string> commands = skipped_turn(seat_);
        if (limits.clock)
            commands.push_back(fmt::format("time_left {} {} 0", colour_word(seat_),
                                           std::max(whole_seconds(*limits.clock), 1L)));
        if (const auto told = tell(commands); !told) return told.failure();
        generated_ = true;
        const auto move = ask(fmt::format("genmove {}", colour_word(seat_)));
        if (!move) return move.failure();
        return to_lower(*move);
    }

    Seconds cpu() const override { return process_->cpu(); }

private:
    static void place_stones(const Scene& scene, std::vector<std::string>& commands) {
        PerSeat<std::vector<std::string>> stones;
        for (const Cell& cell : scene.cells)
            if (cell.piece) stones[*cell.piece->army].push_back(cell.name);
        if (stones[Seat::first].size() > 1 && stones[Seat::second].empty()) {
            commands.push_back("set_free_handicap " + join(stones[Seat::first], " "));
            return;
        }
        for (const Seat seat : {Seat::first, Seat::second})
            for (const std::string& point : stones[seat])
                commands.push_back(fmt::format("play {} {}", colour_word(seat), point));
    }

    // Othello's forced passes are in no log, but most engines want to be told.
    std::vector<std::string> skipped_turn(Seat mover) const {
        if (mover == expected_ || value_of(config_.options, "passes") == "no") return {};
        return {fmt::format("play {} pass", colour_word(expected_))};
    }

    // The reply's lines, joined by blanks.
    Result<std::string> ask(const std::string& command) {
        process_->send(command);
        std::string reply;
        for (auto line = process_->read_until({"=", "?"}); !line || !line->empty();
             line = process_->read_line()) {
            if (!line) return line.failure();
            reply += *line + ' ';
        }
        if (reply.front() == '?')
            return failure_of("It refused \"{}\": {}", command, printable(reply.substr(1)));
        return std::string(trim(std::string_view(reply).substr(1)));
    }

    std::unique_ptr<Process> process_;
    const GameKind& kind_;
    EngineConfig config_;
    Seat seat_ = Seat::first;
    Seat expected_ = Seat::first;  // who moves next, as far as the engine has been told
    bool generated_ = false;       // the next event is the engine's own move, which it has played already
    bool counting_ = false;
};

}  // namespace

Result<std::unique_ptr<Player>> start_gtp_player(const GameKind& kind, const EngineConfig& engine_config) {
    const SearchLimits& limits = engine_config.limits;
    if (engine_config.own_limits && (limits.level || limits.nodes || limits.depth))
        return failure_of("GTP can only limit time; set other limits on the engine's command line.");
    auto process = Process::start(engine_config.command);
    if (!process) return process.failure();
    auto player = std::make_unique<GtpPlayer>(*std::move(process), kind, engine_config);
    std::vector<std::string> init_commands = engine_config.init_commands;
    init_commands.insert(init_commands.begin(), "protocol_version");
    if (const auto greeted = player->tell(init_commands); !greeted) return greeted.failure();
    return player;
}

}  // namespace qiguan::arena
