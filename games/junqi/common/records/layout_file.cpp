#include "games/junqi/common/records/layout_file.h"

#include <algorithm>
#include <cstddef>

#include "core/base/encoding.h"
#include "core/base/random.h"
#include "core/base/text.h"
#include "games/junqi/common/rules/formations.h"
#include "games/junqi/common/rules/names.h"

namespace qiguan::junqi {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view jql_header = "QQGame JQL File\0\x57\x04\0\0"sv;
constexpr std::size_t jql_size = jql_header.size() + square_count / 2;
constexpr ByKind<char> jql_codes{5, 6, 7, 8, 9, 10, 11, 12, 13, 3, 4, 2};

// After the header comes a byte for each point of Red's half, from the front rank to the back.
std::size_t jql_offset(Square square) {
    return jql_size - file_count * (rank_of(square) + 1) + file_of(square);
}

Result<Layout> read_jql(std::string_view bytes) {
    if (bytes.size() != jql_size)
        return fail("A .jql file has 50 bytes, and this one has {0}.", bytes.size());
    std::string letters;
    for (int index = 0; index < army_size; ++index) {
        const std::size_t offset = jql_offset(layout_square(red, index));
        const auto code = std::ranges::find(jql_codes, bytes[offset]);
        if (code == jql_codes.end()) return fail("Byte {0} of the .jql file is not a piece.", offset);
        letters += letter_of(static_cast<Kind>(code - jql_codes.begin()));
    }
    for (const Square camp : Squares{camps})
        if (rank_of(camp) < rank_count / 2 && bytes[jql_offset(camp)] != 0)
            return fail("Byte {0} of the .jql file puts a piece in a camp.", jql_offset(camp));
    return read_layout(letters);
}

bool is_layout_word(std::string_view word) {
    return word.size() == army_size &&
           std::ranges::all_of(word, [](char letter) { return kind_from_letter(letter).has_value(); });
}

}  // namespace

Result<Layout> read_layout_file(std::string_view bytes) {
    const bool is_utf16 = bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff");
    if (!is_utf16 && bytes.find('\0') != std::string_view::npos) return read_jql(bytes);

    // A text file may have a name or a title around the layout.
    std::string text = fold_width(decode_record(std::string(bytes)).text);
    std::string words = text;
    std::ranges::replace_if(
        words, [](char byte) { return byte < 'A' || byte > 'z'; }, ' ');
    auto found = split_words(words);
    std::erase_if(found, [](std::string_view word) { return !is_layout_word(word); });
    if (found.size() > 1) return fail("The file holds {0} layouts. Give one of them.", found.size());
    return read_layout(found.empty() ? text : found.front());
}

std::string jql_file(const Layout& layout) {
    std::string bytes(jql_header);
    bytes.resize(jql_size);
    for (int index = 0; index < army_size; ++index)
        bytes[jql_offset(layout_square(red, index))] = jql_codes[layout[index]];
    return bytes;
}

Layouts layout_support() {
    return {
        .library = "junqi",
        .shipped = named_layouts(),
        .random = [](Random& random) { return text_of(random_layout(random)); },
        .read = [](std::string_view bytes) -> Result<std::string> {
            const auto layout = read_layout_file(bytes);
            if (!layout) return layout.failure();
            return text_of(*layout);
        },
        .file_format = "jql",
        .write_file =
            [](std::string_view text) {
                const auto layout = read_layout(text);
                return layout ? jql_file(*layout) : std::string();
            },
    };
}

}  // namespace qiguan::junqi
