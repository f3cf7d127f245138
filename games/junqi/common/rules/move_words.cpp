#include "games/junqi/common/rules/move_words.h"

#include <algorithm>
#include <cstddef>

#include "core/base/text.h"
#include "core/match/match_record.h"

namespace qiguan::junqi {

bool drop_prefix(std::string_view& text, std::string_view prefix) {
    if (!text.starts_with(prefix)) return false;
    text.remove_prefix(prefix.size());
    return true;
}

std::string_view take_point(std::string_view& text) {
    const std::size_t end = std::min(text.find_first_not_of("0123456789", 1), text.size());
    const std::string_view point = text.substr(0, end);
    text = trim(text.substr(end));
    return point;
}

void drop_move_mark(std::string_view& text) {
    for (const std::string_view mark : {"->", "-", "x", "×", "→", ",", ":"})
        if (drop_prefix(text, mark)) break;
    text = trim(text);
}

bool is_battle_annotation(std::string_view text) {
    constexpr std::array<std::string_view, 6> list_words{"won", "lost", "tied", "胜", "负", "兑"};
    return std::ranges::count(battle_words, text) + std::ranges::count(list_words, text) > 0;
}

std::vector<std::string> split_actions(std::string_view text) {
    std::vector<std::string> actions;
    for (const std::string& word : split_listed_moves(text)) {
        if (!actions.empty() && to_lower(actions.back()) == "layout")
            actions.back() += ' ' + word;
        else
            actions.push_back(word);
    }
    return actions;
}

}  // namespace qiguan::junqi
