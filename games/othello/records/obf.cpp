#include "games/othello/records/obf.h"

#include <algorithm>

#include "core/encoding.h"
#include "core/text.h"
#include "games/othello/notation.h"

namespace qiguan::othello {
namespace {

// Mostly discs and empty squares, and so neither a title nor a ruled line.
bool resembles_position(std::string_view line) {
    constexpr int least_symbols = 40;
    const std::string board = to_lower(line.substr(0, line.find(';')));
    const auto among = [&](std::string_view symbols) {
        return std::ranges::count_if(board,
                                     [&](char symbol) { return symbols.find(symbol) != symbols.npos; });
    };
    return among("xo") > 0 && among("xo*-.") >= least_symbols &&
           among("xo*-. /") * 10 >= std::ssize(board) * 9;
}

}  // namespace

Result<std::vector<Problem>> read_problems(std::string_view bytes) {
    const std::string text = fold_width(decode_text(bytes));
    std::vector<Problem> problems;
    int number = 0;
    for (const std::string_view line : split_lines(text)) {
        ++number;
        if (trim(line).starts_with('%') || !resembles_position(line)) continue;
        const auto position = parse_position(line);
        if (!position) return fail("othello|Line {0}: {1}", number, position.error());
        const auto semicolon = line.find(';');
        const std::string_view answers = semicolon == line.npos ? "" : trim(line.substr(semicolon + 1));
        problems.push_back({*position, std::string(answers)});
    }
    if (problems.empty())
        return fail("The file has no Othello position: 64 squares of X, O or -, then X or O.");
    return problems;
}

}  // namespace qiguan::othello
