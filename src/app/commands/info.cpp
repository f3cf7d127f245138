#include <cstdio>
#include <optional>
#include <string>
#include <utility>

#include "app/allowed_flags.h"
#include "app/commands.h"
#include "app/match_flags.h"
#include "app/records.h"
#include "core/base/text.h"
#include "core/match/match_record.h"

namespace qiguan::app {
namespace {

void print_facts(const Facts& facts) {
    for (const auto& [key, value] : facts) std::printf("%s: %s\n", key.c_str(), printable(value).c_str());
}

// What is told of every game, wherever it comes from.
struct Standing {
    std::size_t games = 1;
    int moves = 0;
    std::optional<Outcome> outcome;
    std::string recorded;
    PerSeat<std::string> players;
};

std::string result_word(const std::optional<Outcome>& outcome) {
    if (!outcome) return "none";
    return outcome->winner ? std::string(team_id(*outcome->winner)) : "draw";
}

// Without a game, the position is one that nobody may be shown.
void print_game(const GameKind& kind, const Game* game, const Standing& standing) {
    print_facts({{"game", kind.id},
                 {"games", std::to_string(standing.games)},
                 {"moves", std::to_string(standing.moves)},
                 {"position", game ? game->position() : "hidden"},
                 {"result", result_word(standing.outcome)},
                 {"reason", standing.outcome ? standing.outcome->reason : "none"},
                 {"recorded", standing.recorded}});
    for (const Seat seat : kind.seats()) print_facts({{std::string(seat_id(seat)), standing.players[seat]}});
    if (!game) return;
    print_facts(game->facts());
    const auto [name, ecco] = game->opening();
    if (!name.empty()) print_facts({{"opening", name.english()}});
    if (!ecco.empty()) print_facts({{"ecco", ecco}});
}

void print_match(const MatchState& match, const Game* shown, std::string recorded = {}) {
    Standing standing{
        .moves = match.move_count(), .outcome = match.status().outcome, .recorded = std::move(recorded)};
    for (const Seat seat : match.seats())
        standing.players[seat] = recorded_name(match.kind(), match.config().players[seat]);
    print_game(match.kind(), shown, standing);
}

void print_save(const SavedGame& save) {
    std::string recorded = save.whole() ? recorded_result(*save.whole()) : "";
    if (recorded.empty() && save.match->over()) recorded = result_word(save.match->status().outcome);
    const SeatView* view = save.player_view();
    print_match(*save.match, view ? &view->board() : nullptr, recorded);
    print_facts({{"format", "save"}});
}

// A referee alone replays it, which takes a third of the time and memory of a match. Before a failure,
// what is known is still printed: the size of a collection, or the game up to its bad move.
Result<void> print_record(const RecordFile& file, std::size_t index) {
    const auto record = file.read(index);
    if (!record && file.size() > 1)
        print_facts({{"game", file.kind->id}, {"games", std::to_string(file.size())}});
    if (!record) return record.failure();
    const auto referee = new_game(*file.kind, record->setup);
    if (!referee) return Failure{file.placed(index, referee.error())};
    Standing standing{.games = file.size(), .recorded = record->result, .players = record->players};
    for (const MoveTree::Id id : record->tree.path_to(record->tree.line_end())) {
        const MoveTree::Node& move = record->tree[id];
        const auto played = referee_apply(**referee, move.seat, move.action);
        if (!played)
            return Failure{file.placed(index, bad_move(standing.moves + 1, move.action, played.error()))};
        standing.moves += played->is_move ? 1 : 0;
    }
    standing.outcome = (*referee)->status().outcome;
    print_game(*file.kind, referee->get(), standing);

    Facts more{{"format", file.format->id}, {"nodes", std::to_string(record->tree.move_count())}};
    if (!record->event.empty()) more.emplace_back("event", record->event);
    if (!record->date.empty()) more.emplace_back("date", record->date);
    for (const Message& remark : record->remarks) more.emplace_back("remark", remark.english());
    print_facts(more);
    if (!record->fault.empty()) return Failure{file.placed(index, record->fault)};
    return {};
}

int describe_position(const Arguments& arguments, const Catalog& catalog) {
    if (arguments.game.empty()) return misused(msg("Name a FILE, or a game with --game."));
    const auto kind = find_game(catalog, arguments.game);
    if (!kind) return misused(kind.error());
    if (const auto heeded = check_flags(arguments, Use::info_position, {*kind}); !heeded)
        return misused(heeded.error());
    const auto config = config_from(arguments, **kind);
    if (!config) return misused(config.error());
    auto match = Match::start(**kind, *config);
    // A position with masked pieces is one seat's view: it can be described, though not played on.
    for (const Seat seat : (*kind)->seats()) {
        if (match || !arguments.moves.empty()) break;
        const auto view = SeatView::start(**kind, *config, seat);
        if (!view) continue;
        print_match(*view, &view->game());
        return exit_success;
    }
    if (!match) return failed(match.error());
    if (const auto played = play_opening(arguments, *match); !played) return failed(played.error());
    print_match(*match, &match->referee());
    return exit_success;
}

}  // namespace

int run_info(const Arguments& arguments, tui::Context& context) {
    if (arguments.file.empty()) return describe_position(arguments, context.catalog);
    if (const auto heeded = check_flags(arguments, Use::info_file, context.catalog); !heeded)
        return misused(heeded.error());
    const auto file = file_from(arguments, context.catalog);
    if (!file) return failed(file.error());

    const std::size_t index = index_from(arguments);
    if (file->save && index == 0) {
        print_save(*file->save);
    } else if (!file->layout.empty() && index == 0) {
        print_facts(
            {{"game", file->kind->id}, {"games", "0"}, {"format", "layout"}, {"layout", file->layout}});
    } else if (const auto printed = print_record(*file, index); !printed) {
        std::fflush(stdout);
        return failed(printed.error());
    }
    return exit_success;
}

}  // namespace qiguan::app
