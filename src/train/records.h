// Reads recorded games, to train on or to find puzzles in.
#pragma once

#include <cstddef>
#include <functional>
#include <numeric>
#include <string>
#include <vector>

#include "core/base/random.h"
#include "core/storage/record_file.h"

namespace qiguan::train {

// Visits the readable games of a file in a seeded order, until `visit` returns false.
inline Result<void> visit_records(const GameKind& kind, const std::string& path,
                                  const std::function<bool(const Record&)>& visit) {
    const auto file = open_record_file({&kind}, path);
    if (!file) return file.failure();
    std::vector<std::size_t> order(file->size());
    std::iota(order.begin(), order.end(), 0);
    Random(order.size()).shuffle(order);
    for (const std::size_t index : order)
        if (const auto record = file->read(index); record && !visit(*record)) break;
    return {};
}

inline std::vector<std::string> main_line_actions(const Record& record) {
    std::vector<std::string> actions;
    for (const MoveTree::Id node : record.tree.path_to(record.tree.line_end()))
        actions.push_back(record.tree[node].action);
    return actions;
}

}  // namespace qiguan::train
