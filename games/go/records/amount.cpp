#include "games/go/records/amount.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <utility>

#include "core/base/text.h"

namespace qiguan::go {
namespace {

constexpr std::string_view amount_digits = "0123456789";

constexpr std::array<std::pair<std::string_view, std::string_view>, 21> amount_spellings{{
    {"四分之三", " 3/4"}, {"四分之一", " 1/4"}, {"二分之一", " 1/2"}, {"¾", " 3/4"}, {"¼", " 1/4"},
    {"½", " 1/2"},        {"半", " 1/2"},       {"반", " 1/2"},       {"零", "0"},   {"一", "1"},
    {"二", "2"},          {"两", "2"},          {"三", "3"},          {"四", "4"},   {"五", "5"},
    {"六", "6"},          {"七", "7"},          {"八", "8"},          {"九", "9"},   {"倒贴", "-"},
    {",", "."},
}};

// Takes the next run of digits, points and slashes off the text. Empty if there is none.
std::string_view take_numeral(std::string_view& text) {
    std::size_t begin = std::min(text.find_first_of(amount_digits), text.size());
    if (begin > 0 && begin < text.size() && text[begin - 1] == '.') --begin;
    text.remove_prefix(begin);
    const std::string_view numeral = text.substr(0, text.find_first_not_of("0123456789./"));
    text.remove_prefix(numeral.size());
    return numeral;
}

std::optional<double> fraction_value(std::string_view numeral) {
    const std::size_t slash = numeral.find('/');
    if (slash == std::string_view::npos) return std::nullopt;
    const auto above = parse_decimal(numeral.substr(0, slash));
    const auto below = parse_decimal(numeral.substr(slash + 1));
    return above && below && *above < *below ? std::optional(*above / *below) : std::nullopt;
}

}  // namespace

std::optional<Amount> read_amount(std::string_view written) {
    constexpr std::size_t longest_amount = 100;
    if (written.size() > longest_amount) return std::nullopt;
    std::string text = fold_width(written);
    for (const auto& [spelling, meaning] : amount_spellings)
        for (auto at = text.find(spelling); at != std::string::npos; at = text.find(spelling))
            text.replace(at, spelling.size(), meaning);
    if (text.find("十") != std::string::npos) return std::nullopt;

    std::string_view rest = text;
    const std::string_view first = take_numeral(rest);
    const std::string_view second = take_numeral(rest);
    const auto whole = second.empty() && fraction_value(first) ? fraction_value(first) : parse_decimal(first);
    const auto part = second.empty() ? 0 : fraction_value(second);
    if (!whole || !part || !take_numeral(rest).empty()) return std::nullopt;
    const bool is_negative = text.find('-') < text.find_first_of(amount_digits);
    return Amount{(*whole + *part) * (is_negative ? -1 : 1), text.find("子") != std::string::npos};
}

}  // namespace qiguan::go
