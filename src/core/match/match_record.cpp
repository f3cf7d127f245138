#include "core/match/match_record.h"

#include <algorithm>
#include <utility>

#include "core/base/text.h"

namespace qiguan {

MatchConfig config_of(const Record& record) {
    MatchConfig config{.setup = record.setup};
    for (const Seat seat : all_seats) config.players[seat].name = record.players[seat];
    return config;
}

void keep_recorded_result(Match& match, const std::string& result) {
    if (!result.empty())
        match.recorded_result = {printable(result), match.move_count(), match.referee().position()};
}

std::string recorded_result(const Match& match) {
    const auto& kept = match.recorded_result;
    const bool holds = kept && !match.ending() && kept->moves == match.move_count() &&
                       kept->position == match.referee().position();
    return holds ? kept->result : "";
}

Result<std::unique_ptr<Game>> game_after_set_up(const GameKind& kind, const Setup& setup) {
    auto match = Match::start(kind, {.setup = setup});
    if (!match) return match.failure();
    while (match->status().phase == Phase::setup) {
        const Seat seat = next_to_act(match->status());
        const auto played = match->play(seat, {match->view(seat).game().choices(seat).front().action});
        if (!played) return played.failure();
    }
    return match->referee().clone();
}

std::vector<std::string> split_listed_moves(std::string_view text) {
    std::string spaced = fold_width(text);
    std::ranges::replace_if(
        spaced, [](char letter) { return letter == ',' || letter == ';'; }, ' ');
    std::vector<std::string> moves;
    for (std::string_view word : split_words(spaced)) {
        // "12." and "12.h2e2" start with a move number, but the WXF move "12.3" does not.
        const auto dot = word.find_first_not_of("0123456789");
        if (dot != 0 && dot != std::string_view::npos && word[dot] == '.') {
            const auto rest = word.substr(std::min(word.find_first_not_of('.', dot), word.size()));
            if (rest.size() != 1) word = rest;
        }
        if (!word.empty()) moves.emplace_back(word);
    }
    return moves;
}

std::string recorded_name(const GameKind& kind, const Player& player) {
    if (player.type != PlayerType::computer || !player.name.empty()) return player.name;
    if (!find_engine(kind, player.engine)) return player.engine;
    const std::string engine = player.engine.empty() ? "qiguan" : "qiguan " + player.engine;
    return player.move_time ? engine : engine + " level " + std::to_string(player.level);
}

Result<Record> to_record(const Match& match) {
    Record record{.setup = match.config().setup,
                  .result = recorded_result(match),
                  .outcome = match.status().outcome,
                  .own_seat = match.lone_human()};
    for (const Seat seat : match.seats())
        record.players[seat] = recorded_name(match.kind(), match.config().players[seat]);
    MoveTree::Id last = MoveTree::root;
    for (const Ply& ply : match.log()) {
        const auto added = record.tree.add(last, ply.entry().seat, ply.entry().action);
        if (!added) return added.failure();
        last = *added;
    }
    return record;
}

Result<Record> to_masked_record(const SeatView& view) {
    const auto start = new_game(view.kind(), view.config().setup, view.seat());
    if (!start) return start.failure();
    Record record{.setup = view.config().setup};
    for (const Seat seat : view.seats())
        record.players[seat] = recorded_name(view.kind(), view.config().players[seat]);
    MoveTree::Id last = MoveTree::root;
    for (const Ply& ply : view.log()) {
        const LogEntry& entry = ply.entry();
        if (entry.is_note) continue;
        if ((*start)->status().phase == Phase::setup) {
            if (const auto applied = (*start)->apply(entry.seat, entry.event); !applied)
                return applied.failure();
            continue;
        }
        const auto added = record.tree.add(last, entry.seat, entry.action);
        if (!added) return added.failure();
        last = *added;
        record.tree.comment(last) = trim(std::string_view(entry.event).substr(entry.action.size()));
    }
    record.setup.position = (*start)->position();
    return record;
}

Result<Match> to_match(const GameKind& kind, const Record& record, MoveTree::Id node, MatchConfig config) {
    config.setup = record.setup;
    auto match = Match::start(kind, std::move(config));
    if (!match) return match;
    for (const MoveTree::Id id : record.tree.path_to(node)) {
        const MoveTree::Node& move = record.tree[id];
        if (const auto played = match->play(move.seat, {move.action}); !played)
            return Failure{bad_move(match->move_count() + 1, move.action, played.error())};
    }
    return match;
}

Result<void> play_moves(Match& match, std::string_view text) {
    const auto split_moves = match.kind().split_moves ? match.kind().split_moves : split_listed_moves;
    for (const std::string& typed : split_moves(text)) {
        const Seat seat = next_to_act(match.status());
        const auto action = match.view(seat).game().parse(seat, typed);
        const auto played = action ? match.play(seat, *action) : action.failure();
        if (!played) return Failure{bad_move(match.move_count() + 1, typed, played.error())};
    }
    return {};
}

}  // namespace qiguan
