#include "app/match_flags.h"

#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>

#include "app/engine_flag.h"
#include "core/base/random.h"
#include "core/match/match_record.h"
#include "core/storage/layout_library.h"

namespace qiguan::app {
namespace {

// What one --seed is split into.
enum SeedPurpose : std::uint8_t { deal_purpose = 1, side_purpose };

}  // namespace

Result<Setup> setup_from(const Arguments& arguments, const GameKind& kind) {
    Setup setup{.position = arguments.position};
    // Without --seed the deal owes nothing to the engines' seed, so that an engine could not work it out.
    setup.deal = arguments.seed ? derive_seed(~*arguments.seed, deal_purpose) : fresh_seed();
    for (const auto& [id, value] : arguments.game_flags)
        if (std::ranges::count(kind.options, id, &Option::id) > 0) setup.options[id] = value;
    auto options = complete_options(kind.options, setup.options);
    if (!options) return options.failure();
    setup.options = *std::move(options);

    // Options that do not go together are wrong usage; a bad position is bad input, and is found later.
    if (const auto game = new_game(kind, {setup.options}); !game) return game.failure();
    return setup;
}

SearchLimits limits_from(const Arguments& arguments) {
    SearchLimits limits{.threads = arguments.threads.value_or(1),
                        .seed = arguments.seed.value_or(fresh_seed())};
    if (arguments.move_time)
        limits.move_time = Milliseconds(*arguments.move_time);
    else
        limits.level = arguments.level;
    return limits;
}

Result<MatchConfig> config_from(const Arguments& arguments, const GameKind& kind) {
    const auto setup = setup_from(arguments, kind);
    if (!setup) return setup.failure();
    MatchConfig config{.setup = *setup,
                       .seed = arguments.seed.value_or(fresh_seed()),
                       .repeatable = arguments.seed.has_value()};
    if (!arguments.clock.empty()) {
        const auto clock = read_time_control(arguments.clock);
        if (!clock) return clock.failure();
        config.clock = *clock;
    }
    return config;
}

Seat own_seat(const Arguments& arguments, const GameKind& kind, const MatchConfig& config) {
    if (const auto people = seats_of(kind, config, PlayerType::human);
        !arguments.players.empty() && !people.empty() && std::ranges::count(arguments.flags, "side") == 0)
        return people.front();
    return seat_from_id(arguments.side, kind.seats())
        .value_or(Random(derive_seed(~config.seed, side_purpose)).pick(kind.seats()));
}

Result<Player> with_computer_flags(Player computer, const Arguments& arguments, const GameKind& kind,
                                   Settings& settings) {
    if (!arguments.engine.empty()) {
        const auto engine = engine_from(arguments, kind, settings);
        if (!engine) return engine.failure();
        computer.engine = *engine;
    }
    computer.level = arguments.level.value_or(computer.level);
    if (arguments.level || arguments.move_time) computer.move_time = limits_from(arguments).move_time;
    return computer;
}

Result<void> play_opening(const Arguments& arguments, Match& match) {
    const auto layout = arguments.layout.empty()
                            ? std::string()
                            : layout_action(match, arguments.layout, ~match.config().setup.deal);
    if (!layout) return layout.failure();
    if (!layout->empty())
        if (auto played = match.play_typed(own_seat(arguments, match.kind(), match.config()), *layout);
            !played)
            return played;
    return play_moves(match, arguments.moves);
}

}  // namespace qiguan::app
