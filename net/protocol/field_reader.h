// Reading and writing the fields of one line of the wire, or of the link's part of a save.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/base/fields.h"
#include "core/game/seat.h"
#include "net/transport/timeouts.h"

namespace qiguan::net {

// A missing or wrong field reads as a harmless value and is remembered, so `complete` is the only check.
class FieldReader {
public:
    explicit FieldReader(Fields fields);

    // The first field.
    const std::string& verb() const { return fields_.front(); }
    bool more() const { return next_ < fields_.size(); }

    // As it was sent, control characters and all.
    std::string text();
    std::string hex(std::size_t bytes);
    Fields rest();
    std::uint64_t number(std::uint64_t most = std::uint64_t{1} << 40);
    Duration time() { return Duration(number()); }
    Seat seat();
    Message message() { return nested_message(0); }
    // Takes the next field if it is this word.
    bool take(std::string_view word);

    template <class Enum, std::size_t count>
    Enum one_of(const std::array<std::string_view, count>& words) {
        for (std::size_t index = 0; index < count; ++index)
            if (take(words[index])) return static_cast<Enum>(index);
        faulty_ = true;
        return {};
    }

    // Fails if a field was wrong, missing or left over.
    Result<void> complete() const;
    Failure malformed() const;

private:
    Message nested_message(int depth);

    Fields fields_;
    std::size_t next_ = 1;
    bool faulty_ = false;
};

// A link joins the two seats of a two-player game.
inline constexpr std::array link_seats{Seat::first, Seat::second};

constexpr Seat partner_of(Seat seat) {
    return seat == Seat::first ? Seat::second : Seat::first;
}

template <class Enum, std::size_t count>
std::string word_for(const std::array<std::string_view, count>& words, Enum value) {
    return std::string(words[static_cast<std::size_t>(value)]);
}

inline std::string word_for(Seat seat) {
    return std::string(seat_id(seat));
}

// The id and its arguments, so that the reader sees it in their own language.
Fields with_message(Fields fields, const Message& message);

}  // namespace qiguan::net
