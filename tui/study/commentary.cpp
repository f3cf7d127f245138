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

}  // namespace

Message tag_title(std::string_view name) {
    constexpr std::array<std::pair<std::string_view, const char*>, 10> titles{{
        {"GN", translatable("record|Name")},
        {"Title", translatable("record|Name")},
        {"PC", translatable("record|Place")},
        {"Site", translatable("record|Place")},
        {"RO", translatable("record|Round")},
        {"Round", translatable("record|Round")},
        {"BR", translatable("record|Black's rank")},
        {"WR", translatable("record|White's rank")},
        {"AN", translatable("record|Annotator")},
        {"Annotator", translatable("record|Annotator")},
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
    return {msg("The record ends here, with the result {0}.", excerpt(record.result))};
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
    add(msg("record|Result"), record.result);
    add(msg("record|Event"), record.event);
    add(msg("record|Date"), record.date);
    for (const auto& [name, value] : record.other_tags) add(tag_title(name), value);
    for (const Message& remark : record.remarks) details.emplace_back(msg("record|Remark"), remark);
    if (!record.fault.empty()) details.emplace_back(msg("record|Fault"), record.fault);
    return details;
}

}  // namespace qiguan::tui
