#include "tui/study/commentary.h"

#include <string_view>

#include "core/base/text.h"

namespace qiguan::tui {

std::vector<Message> describe_last_step(const TreeCursor& replay, const Narrator& narrator) {
    if (replay.at_start()) return {};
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
        found.push_back({child, narrator.action_name(tree[child].seat, tree[child].action)});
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
    for (const auto& [name, value] : record.other_tags) add(Message::verbatim(name), value);
    for (const Message& remark : record.remarks) details.emplace_back(msg("record|Remark"), remark);
    if (!record.fault.empty()) details.emplace_back(msg("record|Fault"), record.fault);
    return details;
}

}  // namespace qiguan::tui
