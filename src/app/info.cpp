#include <cstdio>

#include "app/commands.h"
#include "app/terms.h"
#include "core/match_record.h"
#include "core/save_list.h"
#include "core/text.h"

namespace qiguan::app {
namespace {

void print_facts(const Facts& facts) {
    for (const auto& [key, value] : facts) std::printf("%s: %s\n", key.c_str(), printable(value).c_str());
}

Facts facts_of(const Match& match) {
    const std::optional<Outcome>& outcome = match.status().outcome;
    Facts facts{{"game", match.kind().id},
                {"games", "1"},
                {"moves", std::to_string(match.move_count())},
                {"position", match.fullest_view().position()},
                {"result", !outcome          ? "none"
                           : outcome->winner ? std::string(seat_id(*outcome->winner))
                                             : "draw"},
                {"reason", outcome ? outcome->reason : "none"}};
    for (const Seat seat : both_seats)
        if (const std::string name = recorded_name(match.terms().players[seat]); !name.empty())
            facts.emplace_back(seat_id(seat), name);
    for (auto& fact : match.fullest_view().facts()) facts.push_back(std::move(fact));
    return facts;
}

int describe_position(const Arguments& arguments, const Catalog& catalog) {
    if (arguments.game.empty()) return misused(msg("Name a FILE, or a game with --game."));
    const auto kind = find_game(catalog, arguments.game);
    if (!kind) return misused(kind.error());
    const auto terms = terms_from(arguments, **kind);
    if (!terms) return misused(terms.error());
    auto match = Match::start(**kind, *terms);
    if (!match) return failed(match.error());
    if (const auto played = play_moves(*match, arguments.moves); !played) return failed(played.error());
    print_facts(facts_of(*match));
    return exit_success;
}

}  // namespace

int run_info(const Arguments& arguments, tui::Context& context) {
    if (arguments.file.empty()) return describe_position(arguments, context.catalog);
    const auto match = load_save(context.catalog, arguments.file);
    if (!match) return failed(match.error());
    print_facts(facts_of(*match));
    return exit_success;
}

}  // namespace qiguan::app
