// The words and numbers of a KataGo model file. After the first fault it gives only harmless values, so
// that its reader need not check each one.
#pragma once

#include <optional>
#include <string_view>

#include "core/base/result.h"
#include "games/go/network/matrix.h"

namespace qiguan::go {

// Comes before numbers that are stored as little-endian floats, and not as words.
inline constexpr std::string_view binary_mark = "@BIN@";

class ModelText {
public:
    explicit ModelText(std::string_view bytes) : bytes_(bytes) {}

    std::string_view word();
    // A word that later faults are blamed on.
    void name();
    int integer(int least, int most);
    float number();
    Matrix matrix(int rows, int columns);
    void expect_end();

    // Keeps the first reason only.
    void refuse(const Message& reason);
    // The same, with the place.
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
