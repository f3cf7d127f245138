// What all Xiangqi files have in common: unlabelled Chinese encodings, and the words for a result.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/game/record.h"

namespace qiguan::xiangqi {

// A short game is too little for a general guesser to tell GBK from Big5, but its own words tell.
std::string decode_record(std::string_view bytes);
// As `convert_to_utf8`, for a file that was cut short or a field of fixed length: half a character at the
// end is dropped.
std::optional<std::string> convert_cut_text(std::string_view bytes, std::string_view encoding);

struct ResultWords {
    std::string_view pgn;      // "1-0"
    std::string_view chinese;  // "红胜"
};

inline constexpr ResultWords unknown_result{"*", "未知"};

// Of a result as any format states it.
ResultWords result_from_text(std::string_view text);
// As the record states it, or else as its match ended.
ResultWords result_of(const Record& record);

}  // namespace qiguan::xiangqi
