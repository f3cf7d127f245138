// Puts messages into the player's language. The Chinese catalogues are part of the program, so they work
// where no Chinese locale is installed. The build makes the Traditional ones from the Simplified.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/base/message.h"

namespace qiguan::tui {

enum class Language : std::uint8_t { english, simplified_chinese, taiwan_chinese, hong_kong_chinese };

// Takes a value of the setting, or a locale's name: "zh", "zh_TW.UTF-8".
Language language_named(std::string_view name);
// The one that LANGUAGE, LC_ALL, LC_MESSAGES or LANG asks for.
Language language_of_environment();
Language language();
void set_language(Language chosen);

// That of the present language.
Message::Dictionary dictionary();
std::string tr(const Message& message);
// Writes the names of pieces and moves in the language's script. Not for anybody's own words.
std::string in_script(std::string_view names);

// The English for a command that was typed in Chinese, whatever the language is. Any other word stays as it
// is.
std::string english_command(std::string_view word);
// For help: the usage, after the Chinese word for it if the language is Chinese.
std::string command_usage(const Message& usage);

}  // namespace qiguan::tui
