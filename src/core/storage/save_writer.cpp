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
    Fields line{"player", seat_field(seat), save_keywords::word(save_keywords::controls, player.type),
                player.name};
    if (player.type != PlayerType::computer) return line;
    line.insert(line.end(), {player.engine, std::to_string(player.level)});
    if (player.move_time) line.push_back(time_field(*player.move_time));
    return line;
}

Fields state_line(const Match& match) {
    const Status& status = match.status();
    const std::optional<Seat> seat = status.outcome ? status.outcome->winner : next_to_act(status);
    return {"state", std::to_string(match.move_count()), match.over() ? "over" : "playing",
            seat ? seat_field(*seat) : "draw"};
}

Fields entry_line(const LogEntry& entry, bool undone) {
    Fields line{entry.is_note ? "note" : "play", seat_field(entry.seat), entry.action};
    if (undone) line.insert(line.begin(), "undone");
    if (entry.is_note) return line;
    if (entry.event != entry.action) line.insert(line.end(), {"heard", entry.event});
    if (entry.time_left) line.insert(line.end(), {"left", time_field(*entry.time_left)});
    return line;
}

}  // namespace

std::string write_save(const Match& match) {
    std::string text;
    const auto add = [&text](const Fields& line) { text += encode_fields(line) + '\n'; };
    const MatchConfig& config = match.config();

    add({std::string(save_keywords::signature), std::to_string(save_version)});
    add({"game", match.kind().id});
    add(state_line(match));
    for (const Seat seat : both_seats) add(player_line(seat, config.players[seat]));
    if (config.only_seat) add({"seat", seat_field(*config.only_seat)});
    for (const auto& [id, value] : config.setup.options) add({"option", id, value});
    if (!config.setup.position.empty()) add({"position", config.setup.position});
    if (!config.only_seat) add({"deal", std::to_string(config.setup.deal)});
    add({"seed", std::to_string(config.seed)});
    if (config.clock) add({"clock", write_time_control(*config.clock)});
    if (config.half_points != PerSeat<int>{})
        add({"series", std::to_string(config.half_points.first), std::to_string(config.half_points.second)});

    for (const Ply& ply : match.log()) add(entry_line(ply.entry, false));
    for (std::size_t index = match.undone().size(); index-- > 0;)
        add(entry_line(match.undone()[index], true));

    if (const auto& clocks = match.clocks())
        add({"time", time_field(clocks->left(Seat::first)), time_field(clocks->left(Seat::second))});
    if (match.saw_hidden_pieces()) add({"peeked"});
    if (const auto& ending = match.ending())
        add({"ending", save_keywords::word(save_keywords::endings, ending->kind), seat_field(ending->seat)});
    for (Fields attachment : match.attachments()) {
        attachment.insert(attachment.begin(), "with");
        add(attachment);
    }
    add({"end"});
    return text;
}

}  // namespace qiguan
