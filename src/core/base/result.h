// A value, or an error message for the player.
#pragma once

#include <optional>
#include <type_traits>
#include <utility>

#include "core/base/message.h"

namespace qiguan {

struct Failure {
    Message reason;
};

template <class... Arguments>
Failure fail(const char* id, const Arguments&... arguments) {
    return {msg(id, arguments...)};
}

template <class Value>
class [[nodiscard]] Result {
public:
    template <class From = Value>
        requires std::is_convertible_v<From, Value>
    // NOLINTNEXTLINE(*-forwarding-reference-overload)
    Result(From&& value) : value_(std::in_place, std::forward<From>(value)) {}
    Result(Failure failure) : error_(std::move(failure.reason)) {}

    explicit operator bool() const { return value_.has_value(); }
    Value& operator*() & { return value_.value(); }
    const Value& operator*() const& { return value_.value(); }
    Value operator*() && { return std::move(value_).value(); }
    Value* operator->() { return &value_.value(); }
    const Value* operator->() const { return &value_.value(); }

    const Message& error() const { return error_; }
    // The error, ready to be returned as a result of another type.
    Failure failure() const { return {error_}; }

private:
    std::optional<Value> value_;
    Message error_;
};

template <>
class [[nodiscard]] Result<void> {
public:
    Result() = default;
    Result(Failure failure) : error_(std::move(failure.reason)), failed_(true) {}

    explicit operator bool() const { return !failed_; }
    const Message& error() const { return error_; }
    Failure failure() const { return {error_}; }

private:
    Message error_;
    bool failed_ = false;
};

}  // namespace qiguan
