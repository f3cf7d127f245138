// A message for the player: an id and its arguments, translated only where it is shown.
#pragma once

#include <concepts>
#include <string>
#include <string_view>
#include <vector>

namespace qiguan {

// The id is the English text, with {0}, {1}... for the arguments. Where one English word needs two
// translations, the id starts with a context that is never shown: "junqi|General".
class Message {
public:
    // Returns the translation of an id, or an empty string to fall back on English.
    using Dictionary = std::string_view (*)(std::string_view id);

    Message() = default;
    Message(std::string_view id, std::vector<Message> arguments);

    // Text that reads the same in every language: a name, a number, a path.
    static Message verbatim(std::string_view text);

    const std::string& id() const { return id_; }
    const std::vector<Message>& arguments() const { return arguments_; }
    bool is_verbatim() const { return verbatim_; }
    bool empty() const { return id_.empty(); }

    std::string render(Dictionary dictionary) const;
    std::string english() const { return render(nullptr); }

    bool operator==(const Message& other) const;

private:
    std::string id_;
    std::vector<Message> arguments_;
    bool verbatim_ = false;
};

namespace detail {
Message as_argument(const Message& message);
Message as_argument(std::string_view text);
Message as_argument(char letter);
Message as_argument(double number);
template <std::integral Number>
Message as_argument(Number number) {
    return Message::verbatim(std::to_string(number));
}
}  // namespace detail

// Arguments are messages, strings or numbers. xgettext collects the ids of msg, fail and translatable.
template <class... Arguments>
Message msg(const char* id, const Arguments&... arguments) {
    return Message(id, {detail::as_argument(arguments)...});
}

// Marks an id for xgettext where it is stored in a table, to be passed to msg later.
constexpr const char* translatable(const char* id) {
    return id;
}

// The messages one after another, with a separator between them.
Message joined(const std::vector<Message>& parts, const Message& separator);

}  // namespace qiguan
