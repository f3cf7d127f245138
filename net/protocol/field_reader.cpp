#include "net/protocol/field_reader.h"

#include <utility>
#include <vector>

#include "core/base/text.h"
#include "net/crypto/hash.h"

namespace qiguan::net {
namespace {

constexpr int deepest_message = 8;
constexpr std::uint64_t most_arguments = 10;

// An id that repeated its arguments would grow by that factor at every level.
bool repeats_an_argument(std::string_view id) {
    for (char digit = '0'; digit <= '9'; ++digit) {
        const std::string placeholder{'{', digit, '}'};
        if (id.find(placeholder) != id.rfind(placeholder)) return true;
    }
    return false;
}

}  // namespace

FieldReader::FieldReader(Fields fields) : fields_(std::move(fields)) {
    if (fields_.empty()) fields_.emplace_back();
}

std::string FieldReader::text() {
    faulty_ |= !more();
    return more() ? fields_[next_++] : "";
}

std::string FieldReader::hex(std::size_t bytes) {
    std::string field = text();
    faulty_ |= from_hex(field).size() != bytes;
    return field;
}

Fields FieldReader::rest() {
    return {fields_.begin() + std::exchange(next_, fields_.size()), fields_.end()};
}

std::uint64_t FieldReader::number(std::uint64_t most) {
    const auto value = parse_unsigned(text());
    const bool fits = value && *value <= most;
    faulty_ |= !fits;
    return fits ? *value : 0;
}

Seat FieldReader::seat() {
    const auto seat = seat_from_id(text(), link_seats);
    faulty_ |= !seat;
    return seat.value_or(Seat::first);
}

bool FieldReader::take(std::string_view word) {
    const bool found = more() && fields_[next_] == word;
    next_ += found ? 1 : 0;
    return found;
}

Message FieldReader::nested_message(int depth) {
    if (take("text")) return Message::verbatim(printable(text()));
    const std::uint64_t count = number(most_arguments);
    const std::string id = printable(text());
    faulty_ |= depth == deepest_message || repeats_an_argument(id);
    std::vector<Message> arguments;
    while (arguments.size() < count && !faulty_) arguments.push_back(nested_message(depth + 1));
    return faulty_ ? Message() : Message(id, std::move(arguments));
}

Result<void> FieldReader::complete() const {
    if (faulty_ || more()) return malformed();
    return {};
}

Failure FieldReader::malformed() const {
    // Only the verb: the rest might be a secret.
    return fail("The other program sent a line that makes no sense: \"{0}\"", excerpt(verb()));
}

Fields with_message(Fields fields, const Message& message) {
    fields.push_back(message.is_verbatim() ? "text" : std::to_string(message.arguments().size()));
    fields.push_back(message.id());
    for (const Message& argument : message.arguments()) fields = with_message(std::move(fields), argument);
    return fields;
}

}  // namespace qiguan::net
