// Positions with the teacher's outputs, in an append-only file. games/go/train/samples.py reads it.
#pragma once

#include <cstddef>
#include <string>

#include "core/base/result.h"
#include "games/go/network/evaluator.h"

namespace qiguan::go::train {

// A byte for the board size; the globals, win rate and lead as floats; a byte for the logarithm of each
// move's policy; a byte for each point's ownership; and three bytes for each point's planes.
std::string pack(const Features& features, const NetOutput& output);

// Returns how many samples the file holds, after cutting off a last one that an interruption left incomplete.
Result<std::size_t> resume_samples(const std::string& path);

}  // namespace qiguan::go::train
