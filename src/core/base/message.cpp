#include "core/base/message.h"

#include <fmt/format.h>

#include <cstddef>
#include <utility>

namespace qiguan {
namespace {

std::string_view without_context(std::string_view id) {
    const auto end = id.find_first_not_of("abcdefghijklmnopqrstuvwxyz");
    const bool has_context = end != 0 && end != std::string_view::npos && id[end] == '|';
    return has_context ? id.substr(end + 1) : id;
}

}  // namespace

Message::Message(std::string_view id, std::vector<Message> arguments)
    : id_(id), arguments_(std::move(arguments)) {}

Message Message::verbatim(std::string_view text) {
    Message message(text, {});
    message.verbatim_ = true;
    return message;
}

// Not fmt::format: an id may come from a peer, and must not be able to throw or to ask for padding.
std::string Message::render(Dictionary dictionary) const {
    if (verbatim_ || id_.empty()) return id_;
    std::string_view pattern = dictionary ? dictionary(id_) : std::string_view{};
    if (pattern.empty()) pattern = without_context(id_);

    std::string text;
    for (std::size_t at = 0; at < pattern.size(); ++at) {
        const bool braces = pattern[at] == '{' && at + 2 < pattern.size() && pattern[at + 2] == '}';
        const auto index = braces ? static_cast<std::size_t>(pattern[at + 1] - '0') : arguments_.size();
        if (index < arguments_.size()) {
            text += arguments_[index].render(dictionary);
            at += 2;
        } else {
            text += pattern[at];
        }
    }
    return text;
}

bool Message::operator==(const Message& other) const {
    return id_ == other.id_ && verbatim_ == other.verbatim_ && arguments_ == other.arguments_;
}

Message detail::as_argument(const Message& message) {
    return message;
}

Message detail::as_argument(std::string_view text) {
    return Message::verbatim(text);
}

Message detail::as_argument(char letter) {
    return Message::verbatim({&letter, 1});
}

Message detail::as_argument(double number) {
    return Message::verbatim(fmt::format("{:g}", number));
}

Message joined(const std::vector<Message>& parts, const Message& separator) {
    if (parts.empty()) return {};
    if (parts.size() == 1) return parts.front();
    const auto middle = parts.begin() + std::ssize(parts) / 2;
    return {
        "{0}{1}{2}",
        {joined({parts.begin(), middle}, separator), separator, joined({middle, parts.end()}, separator)}};
}

}  // namespace qiguan
