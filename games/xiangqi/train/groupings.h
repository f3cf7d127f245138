// Which rows of the network's inputs are alike, and so share part of their weights in training.
#pragma once

#include <functional>
#include <vector>

namespace qiguan::xiangqi::train {

// Rows to which a grouping gives the same number share a part. Each list has the widest groupings first.
using Grouping = std::function<int(int row)>;

std::vector<Grouping> placement_groupings();
std::vector<Grouping> activity_groupings();
std::vector<Grouping> policy_groupings();

}  // namespace qiguan::xiangqi::train
