#include "core/study/edit_history.h"

namespace qiguan {
namespace {

void swap_in(Edit& edit, Record& record, MoveTree::Id& recorded_end) {
    if (edit.notes) {
        std::swap(edit.notes->comment, record.tree.comment(edit.before));
        std::swap(edit.notes->properties, record.tree.properties(edit.before));
    }
    for (auto& [parent, children] : edit.children)
        record.tree.set_children(parent, std::exchange(children, record.tree.children(parent)));
    if (edit.recorded_end) std::swap(*edit.recorded_end, recorded_end);
    if (!edit.information) return;
    GameInformation& information = *edit.information;
    std::swap(information.options, record.setup.options);
    std::swap(information.players, record.players);
    std::swap(information.result, record.result);
    std::swap(information.event, record.event);
    std::swap(information.date, record.date);
    std::swap(information.other_tags, record.other_tags);
}

}  // namespace

GameInformation GameInformation::of(const Record& record) {
    return {record.setup.options, record.players, record.result,
            record.event,         record.date,    record.other_tags};
}

MoveTree::Id EditHistory::apply(Edit edit, Record& record, MoveTree::Id& recorded_end) {
    if (saved_ > done_) saved_.reset();
    edits_.resize(done_);
    edits_.push_back(std::move(edit));
    return redo(record, recorded_end);
}

MoveTree::Id EditHistory::undo(Record& record, MoveTree::Id& recorded_end) {
    Edit& edit = edits_[--done_];
    swap_in(edit, record, recorded_end);
    return edit.before;
}

MoveTree::Id EditHistory::redo(Record& record, MoveTree::Id& recorded_end) {
    Edit& edit = edits_[done_++];
    swap_in(edit, record, recorded_end);
    return edit.after;
}

}  // namespace qiguan
