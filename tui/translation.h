// Puts messages into the player's language. The Chinese catalogue is part of the program, so it works
// where no Chinese locale is installed.
#pragma once

#include <cstdint>
#include <string>

#include "core/base/message.h"

namespace qiguan::tui {

enum class Language : std::uint8_t { english, chinese };

// The one that LANGUAGE, LC_ALL, LC_MESSAGES or LANG asks for.
Language language_of_environment();
Language language();
void set_language(Language chosen);

std::string tr(const Message& message);

}  // namespace qiguan::tui
