#include "app/terms.h"

#include <algorithm>

namespace qiguan::app {
namespace {

// What one --seed is split into.
enum SeedPurpose : std::uint8_t { deal_purpose = 1, side_purpose };

}  // namespace

Result<Setup> setup_from(const Arguments& arguments, const GameKind& kind) {
    Setup setup{.position = arguments.position};
    // Without --seed the deal owes nothing to the engines' seed, so that an engine could not work it out.
    setup.deal = arguments.seed ? derive_seed(~*arguments.seed, deal_purpose) : fresh_seed();
    for (const auto& [id, value] : arguments.game_flags) {
        if (std::ranges::count(kind.options, id, &Option::id) > 0)
            setup.options[id] = value;
        else if (std::ranges::count(kind.engine_options, id, &Option::id) == 0)
            return fail("--{0} is not an option of {1}.", id, kind.title);
    }
    if (!arguments.layout.empty() && !kind.layouts)
        return fail("--{0} is not an option of {1}.", "layout", kind.title);
    auto options = complete_options(kind.options, setup.options);
    if (!options) return options.failure();
    setup.options = *std::move(options);

    // Options that do not go together are wrong usage; a bad position is bad input, and is found later.
    if (const auto game = new_game(kind, {setup.options}); !game) return game.failure();
    return setup;
}

Budget budget_from(const Arguments& arguments) {
    Budget budget{.threads = arguments.threads.value_or(1), .seed = arguments.seed.value_or(fresh_seed())};
    if (arguments.move_time)
        budget.move_time = Milliseconds(*arguments.move_time);
    else
        budget.level = arguments.level;
    return budget;
}

Result<Terms> terms_from(const Arguments& arguments, const GameKind& kind) {
    const auto setup = setup_from(arguments, kind);
    if (!setup) return setup.failure();
    Terms terms{.setup = *setup, .seed = arguments.seed.value_or(fresh_seed())};
    if (!arguments.clock.empty()) {
        const auto clock = read_time_control(arguments.clock);
        if (!clock) return clock.failure();
        terms.clock = *clock;
    }
    return terms;
}

Seat own_seat(const Arguments& arguments, const Terms& terms) {
    return seat_from_id(arguments.side)
        .value_or(Random(derive_seed(~terms.seed, side_purpose)).pick(both_seats));
}

}  // namespace qiguan::app
