#include "core/game/game_kind.h"

#include <utility>

#include "core/base/text.h"

namespace qiguan {

std::vector<SeatInfo> two_player_seating(Message first, Message second) {
    return {{std::move(first), Team::first}, {std::move(second), Team::second}};
}

std::vector<Seat> seats_from(const GameKind& kind, Seat first) {
    std::vector<Seat> seats{first};
    while (seats.size() < kind.seats().size()) seats.push_back(kind.next_seat(seats.back()));
    return seats;
}

Result<std::unique_ptr<Game>> new_game(const GameKind& kind, Setup setup, std::optional<Seat> viewer) {
    auto options = complete_options(kind.options, setup.options);
    if (!options) return options.failure();
    setup.options = *std::move(options);
    if (viewer) setup.deal = 0;
    return kind.create(setup, viewer);
}

Result<const GameKind*> find_game(const Catalog& catalog, std::string_view id) {
    std::vector<std::string> known;
    for (const GameKind* kind : catalog) {
        if (kind->id == to_lower(id)) return kind;
        known.push_back(kind->id);
    }
    return fail("There is no game \"{0}\". Choose from: {1}.", excerpt(id), join(known, ", "));
}

Result<const EngineKind*> find_engine(const GameKind& kind, std::string_view id) {
    std::vector<std::string> known;
    for (const EngineKind& engine : kind.engines) {
        if (id.empty() || engine.id == to_lower(id)) return &engine;
        known.push_back(engine.id);
    }
    return fail("{0} has no engine \"{1}\". Choose from: {2}.", kind.title, excerpt(id), join(known, ", "));
}

}  // namespace qiguan
