#include "tui/club/wording.h"

#include <algorithm>
#include <cstddef>
#include <ranges>
#include <string_view>

#include "core/base/fields.h"
#include "core/base/text.h"

namespace qiguan::tui {
namespace {

// Above this deviation a rating is little more than a guess, and has a question mark.
constexpr int provisional_deviation = 110;

Message comma_list(const std::vector<Message>& parts) {
    return joined(parts, msg("list|, "));
}

std::string numbered(const char* word, club::Number number) {
    return word + (" " + std::to_string(number));
}

}  // namespace

Message ClubWording::terms(const club::Terms& terms) const {
    const auto kind = find_game(catalog_, terms.game);
    if (!kind) return Message::verbatim(excerpt(terms.game));
    std::vector<Message> parts{(*kind)->title};
    for (const Option& option : (*kind)->options)
        if (const std::string_view value = value_of(terms.options, option.id);
            value != option.fallback && (!option.applies || option.applies(terms.options)))
            parts.push_back(msg("{0}: {1}", option.title, option.label(excerpt(value))));
    if (!terms.position.empty()) parts.push_back(msg("from a position"));
    if (const auto days = terms.days())
        parts.push_back(days == 1 ? msg("a day a move") : msg("{0} days a move", *days));
    else
        parts.push_back(terms.clock.empty() ? msg("no clock") : Message::verbatim(excerpt(terms.clock)));
    if (!terms.rated) parts.push_back(msg("unrated"));
    return comma_list(parts);
}

Message ClubWording::place(const club::Place& place) const {
    using enum club::Place::Kind;
    if (place.kind == open) return msg("anyone");
    if (place.kind == computer) return msg("{0} (level {1})", msg("computer"), place.strength);
    return place.name == member_ ? msg("you") : msg("{0} ({1})", place.name, place.strength);
}

ListingRow ClubWording::row(const club::Seek& seek) const {
    std::vector<Message> others;
    for (const club::Place& other : seek.places | std::views::drop(1)) others.push_back(place(other));
    Message who = place(seek.places.front());
    if (const auto kind = find_game(catalog_, seek.terms.game);
        kind && seek.side && static_cast<std::size_t>(*seek.side) < (*kind)->seats().size())
        who = msg("{0} as {1}", who, (*kind)->name_of(*seek.side));
    const auto open_places = std::ranges::count(seek.places, club::Place::Kind::open, &club::Place::kind);
    if (open_places < std::ssize(others)) who = msg("{0} to play {1}", who, comma_list(others));
    ListingRow row{msg("{0}  {1}: {2}", seek.number, who, terms(seek.terms))};

    const bool is_named = seek.names(member_);
    const auto own_place = seek.place_for(member_);
    row.is_urgent = is_named && own_place;
    if (own_place) row.commands.push_back({msg("Play"), numbered("take", seek.number)});
    for (std::size_t index = own_place.value_or(0) + 1; !is_named && index < seek.places.size(); ++index)
        if (seek.places[index].kind == club::Place::Kind::open)
            row.commands.push_back({msg("Play in place {0}", index + 1),
                                    numbered("take", seek.number) + " " + std::to_string(index + 1)});
    if (is_named)
        row.commands.push_back(
            {own_place ? msg("Decline") : msg("Withdraw"), numbered("cancel", seek.number)});
    return row;
}

// The teams alternate.
Message ClubWording::sides(const club::GameSummary& game) const {
    PerTeam<std::vector<Message>> teams;
    for (std::size_t index = 0; index < game.players.size(); ++index)
        teams[static_cast<Team>(index % 2)].push_back(place(game.players[index]));
    return msg("{0} against {1}", comma_list(teams[Team::first]), comma_list(teams[Team::second]));
}

ListingRow ClubWording::row(const club::GameSummary& game) const {
    const club::Number number = game.number;
    if (!game.result.empty()) {
        const char* score = game.result == "first" ? "1-0" : game.result == "second" ? "0-1" : "1/2";
        return {msg("{0}  {1}  {2}: {3}", number, game.date + "  " + score, sides(game), terms(game.terms)),
                {{msg("Replay the game"), numbered("replay", number)},
                 {msg("Review the game"), numbered("review", number)},
                 {msg("Copy its record"), numbered("export", number)}}};
    }
    const bool awaits = game.awaits(member_);
    const Message state = awaits ? msg("your turn") : msg("move {0}", game.moves + 1);
    return {msg("{0}  {1}  {2}: {3}", number, state, sides(game), terms(game.terms)),
            {{{}, numbered(game.seat_of(member_) ? "resume" : "watch", number)}},
            awaits};
}

ListingRow ClubWording::row(const club::Visitor& visitor) const {
    using enum club::Visitor::Activity;
    ListingRow row{visitor.activity == playing    ? msg("{0}  plays game {1}", visitor.name, visitor.game)
                   : visitor.activity == watching ? msg("{0}  watches game {1}", visitor.name, visitor.game)
                                                  : msg("{0}  is in the lobby", visitor.name)};
    const std::string name = encode_fields({visitor.name});
    if (visitor.name != member_) row.commands.push_back({msg("Challenge"), "challenge " + name});
    if (visitor.game != 0) row.commands.push_back({msg("Watch the game"), numbered("watch", visitor.game)});
    row.commands.push_back({msg("Finished games"), "history " + name});
    return row;
}

ListingRow ClubWording::row(const club::LadderRow& rung, std::size_t rank) const {
    const std::string points =
        std::to_string(rung.rating) + (rung.deviation > provisional_deviation ? "?" : " ");
    return {msg("{0}.  {1}  {2}  (games: {3})", rank, points, rung.name, rung.games),
            row(club::Visitor{rung.name}).commands, rung.name == member_};
}

Listing ClubWording::own_games(const club::Client& client) const {
    Listing listing{msg("Your games"), msg("You have no unfinished game.")};
    for (const auto& [number, game] : client.own_games())
        if (game.result.empty()) listing.rows.push_back(row(game));
    std::ranges::stable_partition(listing.rows, &ListingRow::is_urgent);
    return listing;
}

Listing ClubWording::seeks(const club::Client& client) const {
    Listing listing{msg("Seeks"), msg("Nobody seeks a game.")};
    for (const auto& [number, seek] : client.seeks()) listing.rows.push_back(row(seek));
    std::ranges::stable_partition(listing.rows, &ListingRow::is_urgent);
    return listing;
}

}  // namespace qiguan::tui
