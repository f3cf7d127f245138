#include "games/junqi/two/rules/notation.h"

#include <algorithm>
#include <array>
#include <cstddef>

#include "core/base/text.h"
#include "games/junqi/common/rules/move_words.h"
#include "games/junqi/common/rules/names.h"

namespace qiguan::junqi {
namespace {

constexpr std::array<std::string_view, ending_count> ending_words{"",
                                                                  "red-flag-taken",
                                                                  "blue-flag-taken",
                                                                  "both-immobile",
                                                                  "red-immobile",
                                                                  "blue-immobile",
                                                                  "red-blocked",
                                                                  "blue-blocked"};

template <class Enum, class Words>
std::optional<Enum> look_up(const Words& words, std::string_view word) {
    const auto found = std::ranges::find(words, word);
    if (found == words.end()) return std::nullopt;
    return static_cast<Enum>(found - words.begin());
}

// What a report or the move list, in either language, writes after a move.
bool is_annotation(std::string_view text) {
    if (drop_prefix(text, ",") || drop_prefix(text, ":")) text = trim(text);
    return is_battle_annotation(text) || read_unit(text);
}

}  // namespace

std::string text_of(Move move) {
    return move.is_flip() ? text_of(move.from) : text_of(move.from) + '-' + text_of(move.to);
}

std::string text_of(Unit unit) {
    return std::string(id_of(unit.army)) + '-' + std::string(names_of(unit.kind).id);
}

std::string text_of(const Report& report) {
    std::string text = text_of(report.move);
    const auto add = [&](std::string_view word) {
        if (!word.empty()) (text += ' ') += word;
    };
    add(battle_words[static_cast<int>(report.battle)]);
    if (report.turned_up) add(text_of(*report.turned_up));
    for (const Square square : Squares{report.flags_shown}) add(std::string(shown_prefix) + text_of(square));
    add(ending_words[static_cast<int>(report.ending)]);
    return text;
}

std::optional<Square> read_square(std::string_view text) {
    if (text.size() < 2 || text[0] < 'a' || text[0] >= 'a' + file_count) return std::nullopt;
    const auto rank = parse_int(text.substr(1));
    if (!rank || *rank < 1 || *rank > rank_count) return std::nullopt;
    return square_at(text[0] - 'a', *rank - 1);
}

std::optional<Unit> read_unit(std::string_view text) {
    constexpr ByArmy<std::string_view> hanzi{"红", "蓝"};
    for (const Army army : both_armies) {
        if (!drop_prefix(text, id_of(army)) && !drop_prefix(text, hanzi[army])) continue;
        drop_prefix(text, "-");
        if (const auto kind = kind_from_name(trim(text))) return Unit{army, *kind};
        break;
    }
    return std::nullopt;
}

Result<Move> read_move(std::string_view text) {
    std::string_view rest = trim(text);
    if (const auto from = read_square(take_point(rest))) {
        if (is_annotation(rest)) return Move{*from, *from};
        drop_move_mark(rest);
        const auto to = read_square(take_point(rest));
        if (to == from) return fail("A move needs two different points.");
        if (to && is_annotation(rest)) return Move{*from, *to};
    }
    return fail("\"{0}\" is not a move. Name two points from a1 to e12, as in a6-a7.", excerpt(text));
}

Result<Report> read_report(std::string_view text) {
    const auto [first, rest] = split_first_word(text);
    const auto move = read_move(first);
    if (!move) return move.failure();
    Report report{.move = *move};
    for (std::string_view word : split_words(rest)) {
        if (const auto battle = look_up<Battle>(battle_words, word)) {
            report.battle = *battle;
        } else if (const auto ending = look_up<Ending>(ending_words, word)) {
            report.ending = *ending;
        } else if (drop_prefix(word, shown_prefix)) {
            if (const auto square = read_square(word)) report.flags_shown |= bit(*square);
        } else {
            report.turned_up = read_unit(word);
        }
    }
    // Writing it again catches every stray, doubled or misplaced word.
    if (text_of(report) != text) return fail("\"{0}\" is not a report of a Junqi move.", excerpt(text));
    return report;
}

}  // namespace qiguan::junqi
