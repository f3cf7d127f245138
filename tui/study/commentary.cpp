#include "tui/study/commentary.h"

#include <algorithm>
#include <array>
#include <string_view>

#include "core/base/text.h"

namespace qiguan::tui {
namespace {

// A node without a move.
Message name_of_note(const MoveTree::Node& node) {
    const Property* name = find_property(node.properties, "N");
    return name ? Message::verbatim(excerpt(name->values.front())) : msg("Comment");
}

// A record's result in words, if it is spelt as PGN or SGF spell one.
Message describe_result(std::string_view result, const Narrator& narrator) {
    if (result == "1/2-1/2" || result == "0" || result == "Draw") return msg("save|drawn");
    if (result == "1-0" || result == "0-1")
        return msg("result|{0} won", narrator.team(result == "1-0" ? Team::first : Team::second));
    if (!result.starts_with("B+") && !result.starts_with("W+")) return Message::verbatim(excerpt(result));
    const Message& winner = narrator.team(result[0] == 'B' ? Team::first : Team::second);
    const std::string_view how = result.substr(2);
    if (how.starts_with('R')) return msg("result|{0} won by resignation", winner);
    if (how.starts_with('T')) return msg("result|{0} won on time", winner);
    return parse_decimal(how) ? msg("result|{0} won by {1}", winner, how) : msg("result|{0} won", winner);
}

}  // namespace

Message tag_title(std::string_view name) {
    constexpr std::array<std::pair<std::string_view, const char*>, 20> titles{{
        {"GN", translatable("record|Name")},         {"Title", translatable("record|Name")},
        {"PC", translatable("record|Place")},        {"Site", translatable("record|Place")},
        {"RO", translatable("record|Round")},        {"Round", translatable("record|Round")},
        {"BR", translatable("record|Black's rank")}, {"WR", translatable("record|White's rank")},
        {"AN", translatable("record|Annotator")},    {"Annotator", translatable("record|Annotator")},
        {"BT", translatable("record|Black's team")}, {"BlackTeam", translatable("record|Black's team")},
        {"WT", translatable("record|White's team")}, {"RedTeam", translatable("record|Red's team")},
        {"TM", translatable("record|Time")},         {"TimeControl", translatable("record|Time")},
        {"OT", translatable("record|Overtime")},     {"SO", translatable("record|Source")},
        {"CP", translatable("record|Copyright")},    {"Opening", translatable("record|Opening")},
    }};
    for (const auto& [tag, title] : titles)
        if (tag == name) return msg(title);
    return Message::verbatim(name);
}

std::string name_of_game(const Record& record) {
    if (!record.event.empty()) return record.event;
    for (const auto& [name, value] : record.other_tags)
        if (name == "GN" || name == "Title") return value;
    return {};
}

PerSeat<std::string> players_at(const TreeCursor& replay) {
    // Such a branch begins near the root.
    constexpr std::size_t deepest_branch = 100;
    PerSeat<std::string> players = replay.record().players;
    for (std::size_t index = 0; index < std::min(replay.depth(), deepest_branch); ++index)
        for (const auto& [seat, name] : {std::pair{Seat::first, "PB"}, {Seat::second, "PW"}})
            if (const Property* player =
                    find_property(replay.record().tree[replay.nodes()[index]].properties, name);
                player && replay.in_variation())
                players[seat] = player->values.front();
    return players;
}

std::string comment_with_name(const TreeCursor& replay) {
    const Property* name = find_property(replay.record().tree[replay.node()].properties, "N");
    std::string text = name ? name->values.front() : "";
    append_comment(text, replay.comment());
    return text;
}

std::vector<Message> describe_last_step(const TreeCursor& replay, const Narrator& narrator) {
    if (replay.at_start() || replay.record().tree[replay.node()].action.empty()) return {};
    std::vector<Message> sentences = narrator.ply(narrator.view().log().back());
    sentences.push_back(replay.here().log().back().info().remark);
    return sentences;
}

std::vector<Message> describe_end(const TreeCursor& replay, const Narrator& narrator) {
    if (!replay.at_end()) return {};
    const Record& record = replay.record();
    if (replay.at_recorded_end() && !record.fault.empty())
        return {msg("The record stops here."), record.fault};
    if (replay.here().over()) return {narrator.headline(), replay.here().status().outcome->explanation};
    if (!replay.at_recorded_end() || replay.at_start()) return {};
    if (record.outcome && !record.outcome->explanation.empty()) return {record.outcome->explanation};
    if (record.result.empty()) return {msg("The record ends here.")};
    return {msg("The record ends here: {0}.", describe_result(record.result, narrator))};
}

std::vector<Continuation> continuations(const TreeCursor& replay, const Narrator& narrator,
                                        std::size_t most) {
    const MoveTree& tree = replay.record().tree;
    std::vector<Continuation> found;
    for (MoveTree::Id child = tree[replay.node()].first_child; child != MoveTree::none && found.size() < most;
         child = tree[child].next_sibling)
        found.push_back({child, tree[child].action.empty()
                                    ? name_of_note(tree[child])
                                    : narrator.action_name(tree[child].seat, tree[child].action)});
    return found;
}

std::vector<std::pair<Message, Message>> record_details(const Record& record, const Narrator& narrator) {
    std::vector<std::pair<Message, Message>> details;
    const auto add = [&details](Message name, std::string_view value) {
        if (!value.empty()) details.emplace_back(std::move(name), Message::verbatim(value));
    };
    for (const Seat seat : narrator.view().seats()) add(narrator.side(seat), record.players[seat]);
    if (!record.result.empty())
        details.emplace_back(msg("record|Result"), describe_result(record.result, narrator));
    add(msg("record|Event"), record.event);
    add(msg("record|Date"), record.date);
    for (const auto& [name, value] : record.other_tags) add(tag_title(name), value);
    for (const Message& remark : record.remarks) details.emplace_back(msg("record|Remark"), remark);
    if (!record.fault.empty()) details.emplace_back(msg("record|Fault"), record.fault);
    return details;
}

}  // namespace qiguan::tui
