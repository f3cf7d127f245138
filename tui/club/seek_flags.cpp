#include "tui/club/seek_flags.h"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "tui/translation.h"

namespace qiguan::tui {
namespace {

// By name, from `--NAME VALUE` or `--NAME=VALUE`.
Result<Options> flags_in(const Fields& words) {
    Options flags;
    for (std::size_t index = 1; index < words.size(); ++index) {
        const std::string& word = words[index];
        if (!word.starts_with("--")) return fail("\"{0}\" does not belong there.", excerpt(word));
        const std::size_t equals = std::min(word.find('='), word.size());
        const std::string name = to_lower(word.substr(2, equals - 2));
        const bool takes_next = equals == word.size() && name != "unrated";
        if (takes_next && index + 1 == words.size()) return fail("--{0} needs a value.", excerpt(name));
        flags[name] = takes_next ? words[++index] : word.substr(std::min(equals + 1, word.size()));
    }
    return flags;
}

std::optional<std::string> take_flag(Options& flags, const char* name) {
    auto flag = flags.extract(name);
    return flag ? std::optional(std::move(flag.mapped())) : std::nullopt;
}

Result<int> flag_number(const char* name, const std::string& typed, int most) {
    const int number = parse_int(typed).value_or(0);
    if (number < 1 || number > most) return fail("--{0} takes a number from 1 to {1}.", name, most);
    return number;
}

Result<std::vector<club::Place>> places_from(const GameKind& kind, Options& flags) {
    const auto typed_level = take_flag(flags, "level");
    const auto level = typed_level ? flag_number("level", *typed_level, highest_level) : Player{}.level;
    if (!level) return level.failure();
    const std::string with = take_flag(flags, "with").value_or("");
    const std::string opponent =
        take_flag(flags, "opponent").value_or(typed_level && with.empty() ? "computer" : "human");
    if (opponent != "computer" && opponent != "human")
        return fail("\"{0}\" is not a value of {1}. Choose from: {2}.", excerpt(opponent), "opponent",
                    "computer, human");

    std::vector<club::Place> places(1);
    for (const std::string_view name : split(with, ','))
        if (!with.empty()) places.push_back(place_named(trim(name), *level));
    if (places.size() > kind.seats().size())
        return fail("{0} has {1} seats.", kind.title, kind.seats().size());
    places.resize(kind.seats().size(), place_named(opponent == "computer" ? opponent : "anyone", *level));
    return places;
}

}  // namespace

Result<const GameKind*> game_named(const Catalog& catalog, std::string_view word) {
    for (const GameKind* kind : catalog)
        if (word == kind->hanzi || word == tr(kind->title)) return kind;
    return find_game(catalog, to_lower(word));
}

club::Place place_named(std::string_view word, int level) {
    if (word == "anyone" || word.empty()) return {};
    if (word == "computer") return {club::Place::Kind::computer, "", level};
    return {club::Place::Kind::invited, std::string(word)};
}

Result<club::Seek> read_seek(const Catalog& catalog, const Fields& words) {
    const auto found = game_named(catalog, words.empty() ? "" : words.front());
    if (!found) return found.failure();
    const GameKind& kind = **found;
    auto flags = flags_in(words);
    auto places = flags ? places_from(kind, *flags) : flags.failure();
    if (!places) return places.failure();

    club::Seek seek{.terms = {.game = kind.id,
                              .position = take_flag(*flags, "position").value_or(""),
                              .clock = take_flag(*flags, "clock").value_or(""),
                              .rated = !take_flag(*flags, "unrated")},
                    .places = *std::move(places)};
    if (const auto typed = take_flag(*flags, "days")) {
        const auto days = flag_number("days", *typed, club::most_days);
        if (!days) return days.failure();
        if (!seek.terms.clock.empty()) return fail("Give --clock or --days, and not both.");
        seek.terms.clock = club::clock_of_days(*days);
    }
    if (const std::string side = to_lower(take_flag(*flags, "side").value_or("random")); side != "random") {
        seek.side = seat_from_id(side, kind.seats());
        if (!seek.side)
            return fail("\"{0}\" is not a value of {1}. Choose from: {2}.", excerpt(side), "side",
                        join({seat_ids.begin(), seat_ids.begin() + kind.seats().size()}, ", ") + ", random");
    }
    auto options = complete_options(kind.options, *flags);
    if (!options) return options.failure();
    seek.terms.options = *std::move(options);
    return seek;
}

}  // namespace qiguan::tui
