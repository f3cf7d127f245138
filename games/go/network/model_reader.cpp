#include "games/go/network/model_reader.h"

#include <bit>
#include <charconv>
#include <cmath>
#include <cstring>
#include <span>
#include <string>
#include <system_error>

#include "core/base/text.h"

namespace qiguan::go {
namespace {

static_assert(std::endian::native == std::endian::little);

// Far beyond any trained weight, and small enough that sums of squares stay finite.
constexpr float largest_weight = 1e12F;

bool is_model_blank(char letter) {
    return letter == ' ' || letter == '\n' || letter == '\r' || letter == '\t';
}

template <class Number>
std::optional<Number> parse_number(std::string_view word) {
    Number number{};
    const auto [end, error] = std::from_chars(word.begin(), word.end(), number);
    return error == std::errc() && end == word.end() ? std::optional(number) : std::nullopt;
}

}  // namespace

void ModelReader::skip_blanks() {
    while (at_ < bytes_.size() && is_model_blank(bytes_[at_])) ++at_;
}

std::string_view ModelReader::word() {
    if (fault_) return {};
    skip_blanks();
    const std::size_t start = at_;
    while (at_ < bytes_.size() && !is_model_blank(bytes_[at_])) ++at_;
    if (at_ == start) refuse_as_short();
    return bytes_.substr(start, at_ - start);
}

void ModelReader::name() {
    if (const std::string_view next = word(); !next.empty()) name_ = next;
}

int ModelReader::integer(int least, int most) {
    const std::string_view text = word();
    const auto number = parse_number<int>(text);
    if (number && *number >= least && *number <= most) return *number;
    refuse_here(least == most ? msg("\"{0}\" stands where {1} belongs.", excerpt(text), least)
                              : msg("\"{0}\" stands where a number from {1} to {2} belongs.", excerpt(text),
                                    least, most));
    return least;
}

float ModelReader::number() {
    const std::string_view text = word();
    // As a double, because a weight may be too small for a float.
    const auto number = parse_number<double>(text);
    if (number && std::abs(*number) <= largest_weight) return static_cast<float>(*number);
    refuse_here(msg("\"{0}\" is no weight.", excerpt(text)));
    return 0;
}

Matrix ModelReader::matrix(int rows, int columns) {
    skip_blanks();
    const bool is_binary = bytes_.substr(at_).starts_with(binary_mark);
    if (is_binary) at_ += binary_mark.size();
    const std::size_t count = std::size_t{1} * rows * columns;
    if (count * (is_binary ? sizeof(float) : 1) > bytes_.size() - at_) refuse_as_short();
    if (fault_) return {1, columns};

    weight_count_ += count;
    Matrix matrix(rows, columns);
    for (int row = 0; row < rows && !fault_; ++row) {
        const std::span<float> numbers(matrix[row], columns);
        if (!is_binary) {
            for (float& weight : numbers) weight = number();
            continue;
        }
        std::memcpy(numbers.data(), &bytes_[at_], numbers.size_bytes());
        for (float& weight : numbers) {
            if (!(std::abs(weight) <= largest_weight))
                refuse_here(msg("\"{0}\" is no weight.", std::to_string(weight)));
            // Some processors take a hundred times as long over a subnormal number.
            if (std::fpclassify(weight) == FP_SUBNORMAL) weight = 0;
            at_ += sizeof(float);
        }
    }
    return matrix;
}

void ModelReader::expect_end() {
    skip_blanks();
    if (at_ < bytes_.size()) refuse_here(msg("More follows the end of the network."));
}

void ModelReader::refuse(const Message& reason) {
    if (!fault_) fault_ = reason;
}

void ModelReader::refuse_here(const Message& reason) {
    if (!fault_) refuse(msg("Damaged at byte {0}, in \"{1}\". {2}", at_, excerpt(name_), reason));
}

void ModelReader::refuse_as_short() {
    if (!fault_) refuse(msg("The network stops short, in \"{0}\".", excerpt(name_)));
}

}  // namespace qiguan::go
