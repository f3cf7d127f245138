#include "tui/translation.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <ranges>
#include <string_view>

#include "core/base/embed.h"

QIGUAN_EMBED(qiguan_chinese_catalogue, CHINESE_CATALOGUE);

namespace qiguan::tui {
namespace {

Language current_language = Language::english;

// A .mo file has two tables of (length, offset) pairs, the ids' and the translations', sorted by id.
// gettext() itself will not read one unless the locale is installed.
std::uint32_t catalogue_word(std::size_t offset) {
    std::uint32_t word = 0;
    std::memcpy(&word, qiguan_chinese_catalogue().data() + offset, sizeof word);
    return word;
}

std::string_view catalogue_string(std::size_t header_offset, std::uint32_t index) {
    const std::size_t pair = catalogue_word(header_offset) + std::size_t{8} * index;
    return qiguan_chinese_catalogue().substr(catalogue_word(pair + 4), catalogue_word(pair));
}

std::string_view look_up_chinese(std::string_view id) {
    constexpr std::size_t count_at = 8;
    constexpr std::size_t ids_at = 12;
    constexpr std::size_t translations_at = 16;
    const auto id_of = [](std::uint32_t index) { return catalogue_string(ids_at, index); };
    const auto indexes = std::views::iota(std::uint32_t{0}, catalogue_word(count_at));
    const auto found = std::ranges::lower_bound(indexes, id, {}, id_of);
    return found != indexes.end() && id_of(*found) == id ? catalogue_string(translations_at, *found) : "";
}

}  // namespace

Language language_of_environment() {
    for (const char* variable : {"LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"})
        if (const char* value = std::getenv(variable); value && *value)
            return std::string_view(value).starts_with("zh") ? Language::chinese : Language::english;
    return Language::english;
}

Language language() {
    return current_language;
}

void set_language(Language chosen) {
    current_language = chosen;
}

std::string tr(const Message& message) {
    return message.render(current_language == Language::chinese ? look_up_chinese : nullptr);
}

}  // namespace qiguan::tui
