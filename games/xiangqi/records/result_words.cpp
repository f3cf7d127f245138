#include "games/xiangqi/records/result_words.h"

#include <algorithm>

#include "core/base/encoding.h"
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

std::ptrdiff_t count_familiar_words(std::string_view text) {
    constexpr std::u32string_view familiar = U"进進退平车車马馬炮兵卒象棋红紅黑胜勝负負赛賽局";
    constexpr std::size_t sample_bytes = 1 << 16;
    return std::ranges::count_if(to_code_points(text.substr(0, sample_bytes)), [&](char32_t character) {
        return familiar.find(character) != std::u32string_view::npos;
    });
}

}  // namespace

std::string decode_record(std::string_view bytes) {
    std::string best = decode_text(bytes, "GB2312");
    if (is_utf8(bytes)) return best;
    for (const char* encoding : {"GB18030", "CP950", "BIG5-HKSCS"}) {
        auto text = convert_cut_text(bytes, encoding);
        if (text && count_familiar_words(*text) > count_familiar_words(best)) best = *std::move(text);
    }
    return best;
}

std::optional<std::string> convert_cut_text(std::string_view bytes, std::string_view encoding) {
    if (auto text = convert_to_utf8(bytes, encoding)) return text;
    return convert_to_utf8(bytes.substr(0, bytes.size() - 1), encoding);
}

ResultWords result_from_text(std::string_view text) {
    const std::string plain = to_lower(trim(fold_width(text)));
    for (const auto& [result, spellings] : result_spellings)
        if (std::ranges::count(split_words(spellings), plain) > 0) return result;
    return unknown_result;
}

ResultWords result_of(const Record& record) {
    if (!record.result.empty() || !record.outcome) return result_from_text(record.result);
    if (!record.outcome->winner) return drawn;
    return record.outcome->winner == seat_of(red) ? red_wins : black_wins;
}

}  // namespace qiguan::xiangqi
