#include "tests/catalog/variants.h"

#include <cstddef>
#include <set>
#include <utility>

#include "games/catalog.h"
#include "tests/support/random_play.h"

namespace qiguan::testing {
namespace {

// The usual options if this one applies under them, or else one change under which it does.
Options where_it_applies(const GameKind& kind, const Option& option) {
    if (!option.applies || option.applies(must(complete_options(kind.options, {})))) return {};
    for (const Option& other : kind.options)
        for (const OptionValue& value : other.values)
            if (Options chosen{{other.id, value.id}};
                option.applies(must(complete_options(kind.options, chosen))))
                return chosen;
    FAIL("the option " << option.id << " of " << kind.id << " never applies");
    return {};
}

void act_at_random(Match& match, Random& random, bool in_haste) {
    const Turn turn = random_turn(match, random, in_haste);
    play_typed(match, turn.seat, turn.typed);
}

}  // namespace

Match Variant::start(std::uint64_t deal) const {
    return must(Match::start(*kind, {.setup = {.options = options, .deal = deal}}));
}

Secrecy Variant::secrecy() const {
    Match match = start();
    Random random(1);
    wander(match, random, static_cast<int>(match.seats().size()));
    return match.status().secrecy;
}

std::vector<Variant> all_variants() {
    std::vector<Variant> variants;
    for (const GameKind* kind : catalog()) {
        variants.push_back({kind, {}, kind->id});
        for (const Option& option : kind->options)
            for (const OptionValue& value : option.values) {
                if (value.id == option.fallback) continue;
                variants.push_back(
                    {kind, where_it_applies(*kind, option), kind->id + " " + option.id + "=" + value.id});
                variants.back().options[option.id] = value.id;
            }
    }
    return variants;
}

std::vector<Variant> main_variants() {
    std::vector<Variant> variants;
    std::set<std::pair<std::string, Secrecy>> seen;
    for (const Variant& variant : all_variants())
        if (seen.emplace(variant.kind->id, variant.secrecy()).second) variants.push_back(variant);
    return variants;
}

void play_typed(Match& match, Seat seat, std::string_view typed) {
    CAPTURE(match.referee().position(), typed);
    must(match.play_typed(seat, typed));
}

void wander(Match& match, Random& random, int actions, const std::function<void(const Match&)>& visit) {
    for (; actions > 0 && !match.over(); --actions) {
        if (visit) visit(match);
        act_at_random(match, random, false);
    }
}

void finish(Match& match, Random& random, const std::function<void(const Match&)>& visit) {
    constexpr std::size_t longest_game = 5000;
    while (!match.over() && match.log().size() < longest_game) {
        if (visit) visit(match);
        act_at_random(match, random, true);
    }
    REQUIRE(match.over());
    if (visit) visit(match);
}

SeatView spectate(const Match& match) {
    SeatView spectator = must(SeatView::start_spectating(match.kind(), match.config()));
    for (std::size_t index = 0; index < match.event_count(); ++index)
        must(spectator.replay(match.public_entry(index)));
    return spectator;
}

std::vector<Appearance> appearances(const Match& match) {
    std::vector<Appearance> all{{match.referee(), Seat::first}};
    for (const Seat seat : match.seats()) all.emplace_back(match.view(seat).game(), seat);
    return all;
}

}  // namespace qiguan::testing
