// An outside engine for dark Junqi, over the protocol of the Chinese Computer Games Championship.
#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "core/base/text.h"
#include "core/game/color.h"
#include "tests/bench/arena/failure.h"
#include "tests/bench/arena/process.h"

namespace qiguan::arena {
namespace {

constexpr long usual_seconds = 1800;
constexpr int usual_quiet_plies = 70;

enum class Battle : std::uint8_t { lost, won, both_went, none };

class ChampionshipPlayer final : public Player {
public:
    explicit ChampionshipPlayer(EngineConfig engine_config) : config_(std::move(engine_config)) {}

    // The protocol ends with the game, so each game has a process of its own.
    Result<void> begin(const Game& view, Seat seat) override {
        if (view.status().phase != Phase::setup)
            return failure_of("The protocol can only start with a set-up.");
        seat_ = seat;
        opponent_move_ = "0000 0 00";
        earlier_cpu_ = cpu();
        auto process = Subprocess::start(config_.command);
        if (!process) return process.failure();
        process_ = *std::move(process);
        for (const std::string& line : config_.init_commands) process_->send(line);
        const auto name = ask("INFO 1.0", "NAME");
        return name ? Result<void>() : name.failure();
    }

    Result<void> on_event(const Game& view, Seat mover, std::string_view /*event*/) override {
        const Scene before = std::exchange(scene_, view.scene({}));
        const auto from = find_cell([](const Cell& cell) { return cell.last_from; });
        const auto to = find_cell([](const Cell& cell) { return cell.last_to; });
        if (!from || !to || view.status().outcome) return {};
        if (mover == seat_ && !std::exchange(answered_, false))
            return failure_of("The protocol cannot make an engine play an opening.");

        const auto flag = find_cell([&](const Cell& cell) {
            return cell.piece && cell.piece->army != seat_ && cell.piece->hanzi == "军旗";
        });
        const auto& survivor = scene_.at(*to).piece;
        Battle battle = survivor && survivor->army == mover ? Battle::won : Battle::lost;
        if (!survivor) battle = Battle::both_went;
        if (!before.at(*to).piece) battle = Battle::none;
        const std::string report =
            fmt::format("{} {}", static_cast<int>(battle), flag ? word_of(*flag) : "00");
        if (mover == seat_)
            process_->send("RESULT " + report);
        else
            opponent_move_ = word_of(*from) + word_of(*to) + " " + report;
        return {};
    }

    Result<std::string> decide(const Game& view, const SearchLimits& limits) override {
        if (view.status().phase == Phase::setup) {
            const long seconds = limits.clock ? limits.clock->count() / 1000 : usual_seconds;
            const auto layout = ask(fmt::format("START {} {:04} {}", static_cast<int>(seat_),
                                                std::clamp(seconds, 1L, 9999L), usual_quiet_plies),
                                    "ARRAY");
            if (!layout) return layout.failure();
            return "layout " + *layout;
        }
        auto move = ask("GO " + opponent_move_, "BESTMOVE");
        answered_ = true;
        if (!move || move->size() != 4) return move;
        return name_of(move->substr(0, 2)) + "-" + name_of(move->substr(2));
    }

    void finish(std::optional<Team> winner) override {
        answered_ = false;
        process_->send(!winner ? "END 2" : winner == team_of(color_of(seat_)) ? "END 1" : "END 0");
    }

    Seconds cpu() const override {
        return earlier_cpu_ + (process_ ? cpu_of_process_tree(process_->pid()) : Seconds{});
    }

private:
    Result<std::string> ask(const std::string& command, std::string_view keyword) {
        process_->send(command);
        auto line = read_line(*process_);
        while (line && !line->starts_with(keyword)) line = read_line(*process_);
        if (!line) return line.failure();
        return std::string(split_first_word(*line).second);
    }

    std::optional<Point> find_cell(const auto& wanted) const {
        const auto found = std::ranges::find_if(scene_.cells, wanted);
        if (found == scene_.cells.end()) return std::nullopt;
        return scene_.point(static_cast<int>(found - scene_.cells.begin()));
    }

    // Each engine sees itself at the bottom. Turning the board is its own inverse.
    Point turned(Point point) const {
        return seat_ == Seat::first ? point : Point{scene_.width - 1 - point.x, scene_.height - 1 - point.y};
    }

    std::string word_of(Point point) const {
        return {static_cast<char>('A' + turned(point).y), static_cast<char>('0' + turned(point).x)};
    }

    std::string name_of(const std::string& word) const {
        const Point point = turned({word[1] - '0', word[0] - 'A'});
        return scene_.contains(point) ? scene_.at(point).name : word;
    }

    EngineConfig config_;
    std::unique_ptr<Subprocess> process_;
    Seconds earlier_cpu_{};
    Seat seat_ = Seat::first;
    Scene scene_;
    std::string opponent_move_;
    bool answered_ = false;
};

}  // namespace

Result<std::unique_ptr<Player>> start_championship_player(const EngineConfig& engine_config) {
    if (engine_config.own_limits && !engine_config.limits.clock)
        return failure_of("The protocol has only a clock; set other limits on the engine's command line.");
    return std::make_unique<ChampionshipPlayer>(engine_config);
}

}  // namespace qiguan::arena
