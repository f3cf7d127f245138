// Reads what a UCI or UCCI engine writes.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "core/engines/engine_client.h"

namespace qiguan::xiangqi {

// What follows the word `option`.
EngineIdentity::Setting read_uci_option(std::string_view text);

// The `info` lines and the `bestmove` of one search.
class UciOutput {
public:
    explicit UciOutput(int lines) : most_lines_(lines) {}

    // Returns whether the line brought a new variation.
    bool take(std::string_view line);
    bool has_move() const { return !lines_.empty(); }
    bool finished() const { return finished_; }
    Analysis analysis() const;

private:
    bool take_info(std::string_view text);

    int most_lines_;
    std::map<int, PrincipalVariation> lines_;  // by `multipv`
    Analysis totals_;
    std::string best_move_;
    bool finished_ = false;
};

}  // namespace qiguan::xiangqi
