#include "core/match/match_record.h"

#include <algorithm>

#include "core/base/text.h"

namespace qiguan {
namespace {

Fields statement_of(const Match& match, const std::string& result) {
    return {"recorded", result, std::to_string(match.move_count()), match.fullest_view().position()};
}

}  // namespace

void keep_stated_result(Match& match, const std::string& result) {
    if (!result.empty()) match.attach(statement_of(match, printable(result)));
}

std::string stated_result(const Match& match) {
    if (match.ending()) return "";
    Fields statement = statement_of(match, "");
    for (const Fields& line : match.attachments()) {
        if (line.size() != statement.size()) continue;
        statement[1] = line[1];
        if (line == statement) return line[1];
    }
    return "";
}

Result<void> skip_set_up(Match& match) {
    while (match.status().phase == Phase::setup) {
        const Seat seat = next_to_act(match.status());
        if (auto played = match.play(seat, {match.view(seat).choices(seat).front().action}); !played)
            return played;
    }
    return {};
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

std::string recorded_name(const Player& player) {
    if (player.type != PlayerType::computer || !player.name.empty()) return player.name;
    const std::string engine = player.engine.empty() ? "qiguan" : "qiguan " + player.engine;
    return player.move_time ? engine : engine + " level " + std::to_string(player.level);
}

Result<Record> to_record(const Match& match) {
    const auto is_hidden = [](const Ply& ply) { return ply.entry.action.empty(); };
    if (match.config().only_seat &&
        (match.status().secrecy != Secrecy::none || std::ranges::any_of(match.log(), is_hidden)))
        return fail("This save holds only one side's view of the game, which is not enough for a record.");

    Record record{
        .setup = match.config().setup, .result = stated_result(match), .outcome = match.status().outcome};
    for (const Seat seat : both_seats) record.players[seat] = recorded_name(match.config().players[seat]);
    MoveTree::Id last = MoveTree::root;
    for (const Ply& ply : match.log()) {
        if (ply.entry.is_note) continue;
        const auto added = record.tree.add(last, ply.entry.seat, ply.entry.action);
        if (!added) return added.failure();
        last = *added;
    }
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
        const auto action = match.view(seat).parse(seat, typed);
        const auto played = action ? match.play(seat, *action) : action.failure();
        if (!played) return Failure{bad_move(match.move_count() + 1, typed, played.error())};
    }
    return {};
}

}  // namespace qiguan
