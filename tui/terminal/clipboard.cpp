#include "tui/terminal/clipboard.h"

#include <cstddef>

#include "tui/terminal/base64.h"

namespace qiguan::tui {

Result<std::string> clipboard_code(std::string_view text) {
    // tmux drops a sequence of more than a mebibyte.
    constexpr std::size_t most_bytes = 750'000;
    if (text.size() > most_bytes) return fail("That is too long for the clipboard. Save it as a file.");
    return "\x1b]52;c;" + to_base64(text) + '\a';
}

}  // namespace qiguan::tui
