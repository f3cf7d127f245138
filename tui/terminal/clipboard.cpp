#include "tui/terminal/clipboard.h"

#include <sodium.h>

#include <cstddef>

namespace qiguan::tui {

Result<std::string> clipboard_code(std::string_view text) {
    // tmux drops a sequence of more than a mebibyte.
    constexpr std::size_t most_bytes = 750'000;
    if (text.size() > most_bytes) return fail("That is too long for the clipboard. Save it as a file.");
    constexpr int variant = sodium_base64_VARIANT_ORIGINAL;
    std::string encoded(sodium_base64_encoded_len(text.size(), variant), '\0');
    sodium_bin2base64(encoded.data(), encoded.size(), reinterpret_cast<const unsigned char*>(text.data()),
                      text.size(), variant);
    encoded.pop_back();
    return "\x1b]52;c;" + encoded + '\a';
}

}  // namespace qiguan::tui
