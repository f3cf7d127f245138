#include "games/xiangqi/records/result_words.h"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "games/xiangqi/rules/board.h"

namespace qiguan::xiangqi {
namespace {

constexpr ResultWords red_wins{"1-0", "红胜"};
constexpr ResultWords black_wins{"0-1", "黑胜"};
constexpr ResultWords drawn{"1/2-1/2", "和棋"};

// W and L are the results of Red.
constexpr std::array<std::pair<ResultWords, std::string_view>, 3> result_spellings{{
    {red_wins, "1-0 1:0 w 红胜 紅勝 红先胜 紅先勝 先胜 先勝 黑负 黑負 红方胜 紅方勝"},
    {black_wins, "0-1 0:1 l 黑胜 黑勝 红先负 紅先負 先负 先負 红负 紅負 黑方胜 黑方勝"},
    {drawn, "1/2-1/2 ½-½ 0.5-0.5 d draw 和 和棋 和局 红先和 紅先和 先和"},
}};

}  // namespace

ResultWords result_from_text(std::string_view text) {
    const std::string plain = to_lower(trim(fold_width(text.substr(0, limits::field_bytes))));
    for (const auto& [result, spellings] : result_spellings)
        if (std::ranges::count(split_words(spellings), plain) > 0) return result;
    return unknown_result;
}

std::string result_numbered(int number) {
    constexpr std::array results{red_wins, black_wins, drawn};
    return std::string(number >= 1 && number <= std::ssize(results) ? results[number - 1].pgn : "");
}

ResultWords result_of(const Record& record) {
    if (!record.result.empty() || !record.outcome) return result_from_text(record.result);
    if (!record.outcome->winner) return drawn;
    return record.outcome->winner == team_of(red) ? red_wins : black_wins;
}

}  // namespace qiguan::xiangqi
