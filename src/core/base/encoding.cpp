#include "core/base/encoding.h"

#include <iconv.h>
#include <uchardet.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>

#include "core/base/text.h"

namespace qiguan {
namespace {

// Real files use the vendors' supersets of the charsets that they name. Strict Shift_JIS would also turn the
// backslash into a yen sign.
constexpr std::array<std::pair<std::string_view, std::string_view>, 6> charset_supersets{{
    {"gb", "GB18030"},
    {"euccn", "GB18030"},
    {"shiftjis", "CP932"},
    {"sjis", "CP932"},
    {"euckr", "CP949"},
    {"ksc", "CP949"},
}};

std::string iconv_name(std::string_view charset) {
    std::string key = to_lower(trim(charset));
    std::erase_if(key, [](char letter) { return letter == '-' || letter == '_' || letter == ' '; });
    for (const auto& [prefix, superset] : charset_supersets)
        if (key.starts_with(prefix)) return std::string(superset);
    return to_upper(trim(charset));
}

using Converter = std::unique_ptr<void, int (*)(iconv_t)>;

// Null for an unknown charset. To iconv, an empty name is the locale's charset and a slash starts options.
Converter open_converter(const std::string& name) {
    if (name.empty() || name.find('/') != std::string::npos) return {nullptr, iconv_close};
    iconv_t opened = iconv_open("UTF-8", name.c_str());
    return {reinterpret_cast<std::intptr_t>(opened) == -1 ? nullptr : opened, iconv_close};
}

// An unknown charset is read as UTF-8.
std::string convert_to_utf8(std::string_view bytes, std::string_view charset) {
    const std::string name = iconv_name(charset);
    const Converter converter = open_converter(name);
    // Given much more input than the buffer can take, glibc converts far ahead and throws the work away.
    constexpr std::size_t chunk_bytes = 1024;
    std::array<char, 4 * chunk_bytes> buffer{};
    const std::size_t code_unit = name.starts_with("UTF-16") ? 2 : 1;
    std::string text(converter ? "" : bytes);
    while (converter && !bytes.empty()) {
        char* input = const_cast<char*>(bytes.data());
        std::size_t input_left = std::min(bytes.size(), chunk_bytes);
        char* output = buffer.data();
        std::size_t output_left = buffer.size();
        iconv(converter.get(), &input, &input_left, &output, &output_left);
        text.append(buffer.data(), output);
        const std::size_t consumed = input - bytes.data();
        if (consumed == 0) text += undecoded_byte;
        bytes.remove_prefix(consumed > 0 ? consumed : std::min(code_unit, bytes.size()));
    }
    // iconv lets code points beyond Unicode's range through.
    if (!is_utf8(text)) text = to_utf8(to_code_points(text));
    if (text.starts_with("\ufeff")) text.erase(0, 3);
    return text;
}

// Empty if there is no byte-order mark.
std::string_view charset_of_mark(std::string_view bytes) {
    if (bytes.starts_with("\xff\xfe")) return "UTF-16LE";
    if (bytes.starts_with("\xfe\xff")) return "UTF-16BE";
    return bytes.starts_with("\ufeff") ? "UTF-8" : "";
}

// Empty if uchardet cannot tell. It is slow, so it gets a sample from where the text stops being ASCII.
std::string guess_charset(std::string_view bytes) {
    constexpr std::size_t sample_bytes = 1 << 16;
    const auto first = std::ranges::find_if(bytes, [](char byte) { return (byte & 0x80) != 0; });
    const std::string_view sample = bytes.substr(first - bytes.begin(), sample_bytes);
    const std::unique_ptr<uchardet, void (*)(uchardet_t)> detector(uchardet_new(), uchardet_delete);
    uchardet_handle_data(detector.get(), sample.data(), sample.size());
    uchardet_data_end(detector.get());
    return uchardet_get_charset(detector.get());
}

std::size_t character_count(std::string_view text) {
    return std::ranges::count_if(text, [](char byte) { return (byte & 0xc0) != 0x80; });
}

// A short name in a double-byte charset can be valid UTF-8 too, as two-byte characters: GB2312's 时越 is
// "ʱԽ". Real UTF-8 under a stale label falls apart into more characters than it has.
bool is_utf8_by_chance(std::string_view bytes, std::string_view label) {
    if (label.empty() || character_count(bytes) == bytes.size()) return false;
    const std::string text = convert_to_utf8(bytes, label);
    return text != bytes && character_count(text) == character_count(bytes) &&
           text.find(undecoded_byte) == std::string::npos;
}

}  // namespace

std::string encode_text(std::string_view text, const char* charset) {
    iconv_t opened = iconv_open(charset, "UTF-8");
    const Converter converter(reinterpret_cast<std::intptr_t>(opened) == -1 ? nullptr : opened, iconv_close);
    std::string bytes(4 * text.size(), '\0');
    char* input = const_cast<char*>(text.data());
    char* output = bytes.data();
    std::size_t input_left = text.size();
    std::size_t output_left = bytes.size();
    while (input_left > 0) {
        if (converter) iconv(converter.get(), &input, &input_left, &output, &output_left);
        if (input_left == 0) break;
        if ((*input & 0xc0) != 0x80) {
            *output++ = '?';
            --output_left;
        }
        ++input;
        --input_left;
    }
    bytes.resize(bytes.size() - output_left);
    return bytes;
}

bool is_known_charset(std::string_view name) {
    return open_converter(iconv_name(name)) != nullptr;
}

std::string decode_text(std::string_view bytes) {
    return convert_to_utf8(bytes, charset_of_mark(bytes));
}

DecodedRecord decode_record(std::string bytes, std::string_view chosen, std::string_view label) {
    std::string charset(chosen.empty() ? charset_of_mark(bytes) : chosen);
    if (charset.empty() && is_utf8(bytes) && !is_utf8_by_chance(bytes, label)) return {std::move(bytes)};
    // A label was itself read as ASCII, so one that names UTF-16 cannot be true.
    if (charset.empty() && is_known_charset(label) && convert_to_utf8("CA", label) == "CA") charset = label;
    const bool is_guess = charset.empty();
    if (is_guess) charset = guess_charset(bytes);

    DecodedRecord decoded{convert_to_utf8(bytes, charset)};
    if (!is_known_charset(charset))
        decoded.remark = msg("The charset of the text is unknown. Name it with --encoding.");
    else if (is_guess)
        decoded.remark =
            msg("The charset {0} is a guess. If it is wrong, name another with --encoding.", charset);
    else if (decoded.text.find(undecoded_byte) != std::string::npos)
        decoded.remark = msg("Some bytes are not valid {0}. Another charset can be named with --encoding.",
                             excerpt(charset));
    return decoded;
}

}  // namespace qiguan
