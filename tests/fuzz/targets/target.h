// A reader of bytes from outside, in the form that a fuzzer needs. docs/dev/testing.md lists them.
#pragma once

#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/match/match.h"

namespace qiguan::fuzz {

using Seeds = std::vector<std::string>;

struct Target {
    std::string name;
    // Whether the bytes were accepted. It throws if the reader breaks a promise.
    std::function<bool(std::string_view bytes)> read;
    // Inputs to start from, which are all accepted.
    std::function<Seeds()> seeds;
};

std::vector<Target> all_targets();

std::vector<Target> record_targets();
Target layout_target();
Target save_target();
Target settings_target();
Target notation_target();
Target weights_target();
Target wire_target();
Target handshake_target();
Target protocol_target();
Target club_target();

// Short random games of one kind, under a range of its options.
std::vector<Match> sample_matches(const GameKind& kind);

void insist(bool promise, std::string_view what);
// A refusal must give a reason that is safe to show. Returns false, which is how `read` tells of one.
bool refused(const Message& why);

template <class Value>
Value sure(Result<Value> result) {
    insist(static_cast<bool>(result), result.error().english());
    return *std::move(result);
}

inline void sure(const Result<void>& result) {
    insist(static_cast<bool>(result), result.error().english());
}

// Takes the first line off the bytes.
std::string_view take_line(std::string_view& bytes);

}  // namespace qiguan::fuzz
