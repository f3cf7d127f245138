#include "core/storage/text_lines.h"

#include <iconv.h>

#include <algorithm>
#include <utility>

#include "core/base/encoding.h"

namespace qiguan {
namespace {

// UTF-16 if a byte-order mark says so, and else bytes.
class LineCodec {
public:
    explicit LineCodec(std::string_view bytes) {
        for (const std::string_view mark : {"\xef\xbb\xbf", "\xff\xfe", "\xfe\xff"})
            if (bytes.starts_with(mark)) mark_ = mark;
        carriage_return_ = encode("\r");
        line_feed_ = encode("\n");
    }

    std::string_view mark() const { return mark_; }
    std::size_t unit() const { return mark_.size() == 2 ? 2 : 1; }

    std::string decode(std::string_view line) const {
        return unit() == 1 ? std::string(line) : decode_text(std::string(mark_).append(line));
    }

    std::string encode(std::string_view text) const {
        if (unit() == 1) return std::string(text);
        std::string bytes(2 * text.size(), '\0');
        char* input = const_cast<char*>(text.data());
        char* output = bytes.data();
        std::size_t input_left = text.size();
        std::size_t output_left = bytes.size();
        iconv_t converter = iconv_open(mark_ == "\xff\xfe" ? "UTF-16LE" : "UTF-16BE", "UTF-8");
        iconv(converter, &input, &input_left, &output, &output_left);
        iconv_close(converter);
        return bytes.erase(bytes.size() - output_left);
    }

    // The length of the line ending that the bytes start with, or zero.
    std::size_t ending_at(std::string_view bytes) const {
        const std::size_t length = bytes.starts_with(carriage_return_) ? unit() : 0;
        return length + (bytes.substr(length).starts_with(line_feed_) ? unit() : 0);
    }

    // Takes a line off the front, and returns it and its ending.
    std::pair<std::string_view, std::string_view> take_line(std::string_view& bytes) const {
        std::size_t length = 0;
        while (length < bytes.size() && ending_at(bytes.substr(length)) == 0) length += unit();
        const std::string_view line = bytes.substr(0, length);
        bytes.remove_prefix(line.size());
        const std::string_view ending = bytes.substr(0, ending_at(bytes));
        bytes.remove_prefix(ending.size());
        return {line, ending};
    }

private:
    std::string_view mark_;
    std::string carriage_return_;
    std::string line_feed_;
};

}  // namespace

std::string with_lines_edited(std::string_view bytes, const LineEdit& edit) {
    const LineCodec codec(bytes);
    std::string edited(codec.mark());
    for (bytes.remove_prefix(edited.size()); !bytes.empty();) {
        const auto [line, ending] = codec.take_line(bytes);
        const auto changed = edit(codec.decode(line));
        if (!changed)
            edited.append(line).append(ending);
        else if (!changed->empty())
            edited.append(codec.encode(*changed)).append(ending);
    }
    return edited;
}

std::string with_line_added(std::string_view bytes, std::string_view line) {
    const LineCodec codec(bytes);
    std::string whole(bytes);
    whole.append(whole.size() % codec.unit(), '\0');
    bytes.remove_prefix(codec.mark().size());
    const bool is_open =
        !bytes.empty() && codec.ending_at(std::string_view(whole).substr(whole.size() - codec.unit())) == 0;
    const std::string_view first_ending = codec.take_line(bytes).second;
    const std::string ending = first_ending.empty() ? codec.encode("\n") : std::string(first_ending);
    return whole + (is_open ? ending : "") + codec.encode(line) + ending;
}

}  // namespace qiguan
