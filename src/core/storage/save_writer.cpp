#include <optional>
#include <ranges>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/fields.h"
#include "core/storage/save.h"
#include "core/storage/save_keywords.h"

namespace qiguan {
namespace {

std::string seat_field(Seat seat) {
    return std::string(seat_id(seat));
}

std::string time_field(Milliseconds time) {
    return std::to_string(time.count());
}

Fields player_line(Seat seat, const Player& player) {
    Fields line{"player", seat_field(seat), save_keywords::word(save_keywords::player_types, player.type),
                player.name};
    if (player.type != PlayerType::computer) return line;
    line.insert(line.end(), {player.engine, std::to_string(player.level)});
    if (player.move_time) line.push_back(time_field(*player.move_time));
    return line;
}

Fields state_line(const MatchState& match) {
    const auto& outcome = match.status().outcome;
    const std::string_view who = !outcome          ? seat_id(next_to_act(match.status()))
                                 : outcome->winner ? team_id(*outcome->winner)
                                                   : "draw";
    return {"state", std::to_string(match.move_count()), match.over() ? "over" : "playing", std::string(who)};
}

// A keyword, and then a number for each seat.
Fields seats_line(const MatchState& match, const char* keyword, const auto& number_of) {
    Fields line{keyword};
    for (const Seat seat : match.seats()) line.push_back(std::to_string(number_of(seat)));
    return line;
}

// The whole log is written after every move, so its lines go straight into the text.
void add_entry(std::string& text, const LogEntry& entry, bool undone) {
    if (undone) text += "undone ";
    text.append(entry.is_note ? "note " : "play ").append(seat_id(entry.seat));
    append_field(text, entry.action);
    if (!entry.is_note && entry.event != entry.action) append_field(text += " heard", entry.event);
    if (!entry.is_note && entry.time_left) text.append(" left ").append(time_field(*entry.time_left));
    text += '\n';
}

}  // namespace

std::string write_save(const MatchState& match, const std::vector<Fields>& link) {
    const auto* whole = dynamic_cast<const Match*>(&match);
    std::string text;
    const auto add = [&text](const Fields& line) { text += encode_fields(line) + '\n'; };
    const MatchConfig& config = match.config();

    add({std::string(save_keywords::signature), std::to_string(link.empty() ? 1 : save_version)});
    add({"game", match.kind().id});
    add(state_line(match));
    for (const Seat seat : match.seats()) add(player_line(seat, config.players[seat]));
    if (!whole) add({"seat", seat_field(match.view(Seat::first).seat())});
    for (const auto& [id, value] : config.setup.options) add({"option", id, value});
    if (!config.setup.position.empty()) add({"position", config.setup.position});
    if (whole) add({"deal", std::to_string(config.setup.deal)});
    add({"seed", std::to_string(config.seed)});
    if (config.clock) add({"clock", write_time_control(*config.clock)});
    if (config.half_points != PerSeat<int>{})
        add(seats_line(match, "series", [&](Seat seat) { return config.half_points[seat]; }));

    if (whole) {
        for (const LogEntry* entry : whole->entries()) add_entry(text, *entry, false);
        for (const LogEntry& entry : std::views::reverse(whole->undone())) add_entry(text, entry, true);
    } else {
        for (const Ply& ply : match.log()) add_entry(text, ply.entry(), false);
    }
    if (match.clocks())
        add(seats_line(match, "time", [&](Seat seat) { return match.clocks()->left(seat).count(); }));
    if (match.assistance().saw_hidden_pieces) add({"peeked"});
    if (const auto& ending = match.ending())
        add({"ending", save_keywords::word(save_keywords::endings, ending->kind), seat_field(ending->seat)});
    if (const auto& kept = whole ? whole->recorded_result : std::nullopt)
        add({"with", std::string(save_keywords::recorded), kept->result, std::to_string(kept->moves),
             kept->position});
    if (match.assistance().head_start) add({"with", std::string(save_keywords::head_start)});
    if (match.assistance().undo_or_hint) add({"with", std::string(save_keywords::had_help)});
    for (const Fields& line : link) text += "with " + encode_fields(line) + '\n';
    add({"end"});
    return text;
}

}  // namespace qiguan
