// The tokeniser for KataGo's model files. After the first error it returns harmless defaults, so that the
// caller can check once at the end.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "core/base/result.h"
#include "games/go/network/matrix.h"

namespace qiguan::go {

// Precedes a block of little-endian floats in a binary file.
inline constexpr std::string_view binary_mark = "@BIN@";

class ModelReader {
public:
    explicit ModelReader(std::string_view bytes) : bytes_(bytes) {}

    std::string_view word();
    // Reads a layer's name, which later errors quote.
    void name();
    int integer(int least, int most);
    float number();
    Matrix matrix(int rows, int columns);
    void expect_end();

    // Keeps the first reason only.
    void refuse(const Message& reason);
    // The same, adding the byte offset and the layer's name.
    void refuse_here(const Message& reason);
    const std::optional<Message>& fault() const { return fault_; }

    double share_read() const { return static_cast<double>(at_) / static_cast<double>(bytes_.size()); }
    std::size_t weight_count() const { return weight_count_; }

private:
    void skip_blanks();
    void refuse_as_short();

    std::string_view bytes_;
    std::size_t at_ = 0;
    std::string_view name_;
    std::size_t weight_count_ = 0;
    std::optional<Message> fault_;
};

}  // namespace qiguan::go
