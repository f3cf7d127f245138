#include "core/encoding.h"

#include <iconv.h>
#include <uchardet.h>

#include <array>
#include <cerrno>
#include <cstdint>
#include <memory>

#include "core/text.h"

namespace qiguan {
namespace {

std::string guess_encoding(std::string_view bytes) {
    constexpr std::size_t sample_bytes = 1 << 16;
    const std::unique_ptr<uchardet, void (*)(uchardet_t)> detector(uchardet_new(), uchardet_delete);
    const std::string_view sample = bytes.substr(0, sample_bytes);
    uchardet_handle_data(detector.get(), sample.data(), sample.size());
    uchardet_data_end(detector.get());
    return uchardet_get_charset(detector.get());
}

}  // namespace

std::optional<std::string> convert_to_utf8(std::string_view bytes, std::string_view encoding) {
    iconv_t opened = iconv_open("UTF-8", std::string(encoding).c_str());
    if (reinterpret_cast<std::intptr_t>(opened) == -1) return std::nullopt;
    const std::unique_ptr<void, int (*)(iconv_t)> converter(opened, iconv_close);

    std::string text;
    char* input = const_cast<char*>(bytes.data());
    for (std::size_t input_left = bytes.size(); input_left > 0;) {
        std::array<char, 4096> buffer{};
        char* output = buffer.data();
        std::size_t output_left = buffer.size();
        const std::size_t outcome = iconv(converter.get(), &input, &input_left, &output, &output_left);
        if (outcome == static_cast<std::size_t>(-1) && errno != E2BIG) return std::nullopt;
        text.append(buffer.data(), output);
    }
    return text;
}

std::string decode_text(std::string_view bytes, std::string_view label) {
    if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff"))
        if (auto text = convert_to_utf8(bytes, "UTF-16")) return *text;
    if (bytes.starts_with("\xef\xbb\xbf")) bytes.remove_prefix(3);
    if (is_utf8(bytes)) return std::string(bytes);
    for (const std::string& encoding : {std::string(label), guess_encoding(bytes), std::string("GB18030")})
        if (auto text = encoding.empty() ? std::nullopt : convert_to_utf8(bytes, encoding)) return *text;
    return to_utf8(to_code_points(bytes));
}

}  // namespace qiguan
