// A komi or a handicap as people write it: "6.5", "6,5", "6目半", "3又3/4子", "让二子".
#pragma once

#include <optional>
#include <string_view>

namespace qiguan::go {

struct Amount {
    double number = 0;
    bool in_stones = false;  // it is counted in 子, each of which is two points of komi
};

// Nothing unless the text holds exactly one number, all of which is understood.
std::optional<Amount> read_amount(std::string_view text);

}  // namespace qiguan::go
