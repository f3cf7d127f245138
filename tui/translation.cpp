#include "tui/translation.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <ranges>
#include <string_view>

#include "core/base/embed.h"
#include "core/base/text.h"

QIGUAN_EMBED(qiguan_zh_cn, CATALOGUE_FOLDER "/zh_CN.mo");
QIGUAN_EMBED(qiguan_zh_tw, CATALOGUE_FOLDER "/zh_TW.mo");
QIGUAN_EMBED(qiguan_zh_hk, CATALOGUE_FOLDER "/zh_HK.mo");

namespace qiguan::tui {
namespace {

Language current_language = Language::english;

// A .mo file has two tables of (length, offset) pairs, the ids' and the translations', sorted by id.
// gettext() itself will not read one unless the locale is installed.
class Catalogue {
public:
    explicit Catalogue(Language language)
        : bytes_(language == Language::taiwan_chinese      ? qiguan_zh_tw()
                 : language == Language::hong_kong_chinese ? qiguan_zh_hk()
                                                           : qiguan_zh_cn()) {}

    std::string_view id(std::uint32_t index) const { return string(ids_at, index); }
    std::string_view translation(std::uint32_t index) const { return string(translations_at, index); }
    std::uint32_t size() const { return word(count_at); }
    // The index of the first id that is not less.
    std::uint32_t lower_bound(std::string_view wanted) const {
        const auto indexes = std::views::iota(std::uint32_t{0}, size());
        const auto found =
            std::ranges::lower_bound(indexes, wanted, {}, [this](auto index) { return id(index); });
        return found == indexes.end() ? size() : *found;
    }

private:
    static constexpr std::size_t count_at = 8;
    static constexpr std::size_t ids_at = 12;
    static constexpr std::size_t translations_at = 16;

    std::uint32_t word(std::size_t offset) const {
        std::uint32_t value = 0;
        std::memcpy(&value, bytes_.data() + offset, sizeof value);
        return value;
    }
    std::string_view string(std::size_t table_at, std::uint32_t index) const {
        const std::size_t pair = word(table_at) + std::size_t{8} * index;
        return bytes_.substr(word(pair + 4), word(pair));
    }

    std::string_view bytes_;
};

std::string_view look_up(std::string_view id) {
    if (current_language == Language::english) return {};
    const Catalogue catalogue(current_language);
    const std::uint32_t index = catalogue.lower_bound(id);
    return index < catalogue.size() && catalogue.id(index) == id ? catalogue.translation(index) : "";
}

// The catalogue gives the Chinese for a typed word under this context, with spaces between synonyms.
constexpr std::string_view command_context = "command|";

}  // namespace

Language language_named(std::string_view written) {
    const std::string name = to_lower(written);
    if (!name.starts_with("zh")) return Language::english;
    if (name.starts_with("zh_hk") || name.starts_with("zh_mo")) return Language::hong_kong_chinese;
    return name.starts_with("zh_tw") ? Language::taiwan_chinese : Language::simplified_chinese;
}

Language language_of_environment() {
    for (const char* variable : {"LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"})
        if (const char* value = std::getenv(variable); value && *value) return language_named(value);
    return Language::english;
}

Language language() {
    return current_language;
}

void set_language(Language chosen) {
    current_language = chosen;
}

Message::Dictionary dictionary() {
    return look_up;
}

std::string tr(const Message& message) {
    return message.render(look_up);
}

std::string in_script(std::string_view names) {
    constexpr std::u32string_view simplified = U"车马帅将进后军长师团营连弹馆汉";
    constexpr std::u32string_view traditional = U"車馬帥將進後軍長師團營連彈館漢";
    if (current_language == Language::english || current_language == Language::simplified_chinese)
        return std::string(names);
    std::u32string characters = to_code_points(names);
    for (char32_t& character : characters)
        if (const std::size_t at = simplified.find(character); at != simplified.npos)
            character = traditional[at];
    return to_utf8(characters);
}

std::string english_command(std::string_view word) {
    for (const Language chinese :
         {Language::simplified_chinese, Language::taiwan_chinese, Language::hong_kong_chinese}) {
        const Catalogue catalogue(chinese);
        for (std::uint32_t index = catalogue.lower_bound(command_context);
             index < catalogue.size() && catalogue.id(index).starts_with(command_context); ++index)
            if (std::ranges::count(split_words(catalogue.translation(index)), word) > 0)
                return std::string(catalogue.id(index).substr(command_context.size()));
    }
    return std::string(word);
}

std::string command_usage(const Message& usage) {
    const std::string id = std::string(command_context).append(split_first_word(usage.english()).first);
    const std::string_view chinese = split_first_word(look_up(id)).first;
    return chinese.empty() ? tr(usage) : std::string(chinese).append(" ").append(tr(usage));
}

}  // namespace qiguan::tui
