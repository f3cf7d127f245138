// The ways in which Xiangqi files spell a result.
#pragma once

#include <string>
#include <string_view>

#include "core/game/record.h"

namespace qiguan::xiangqi {

struct ResultWords {
    std::string_view pgn;      // "1-0"
    std::string_view chinese;  // "红胜"
};

inline constexpr ResultWords unknown_result{"*", "未知"};

// Of a result as any format states it.
ResultWords result_from_text(std::string_view text);
// XQF and CCBridge number them: 1 is a win for Red, 2 one for Black, and 3 a draw. Any other gives nothing.
std::string result_numbered(int number);
// As the record states it, or else as its match ended.
ResultWords result_of(const Record& record);

}  // namespace qiguan::xiangqi
