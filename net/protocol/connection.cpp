#include "net/protocol/connection.h"

#include <sys/socket.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstddef>

#include "core/base/fields.h"
#include "core/base/limits.h"
#include "core/base/text.h"

namespace qiguan::net {
namespace {

constexpr std::size_t idle_lines_per_second = 100;

// Both in the order of Goodbye.
constexpr std::array<std::string_view, 8> goodbye_words{"left", "fault",    "declined", "code",
                                                        "busy", "stranger", "replaced", "outdated"};
constexpr std::array<const char*, 8> goodbye_texts{
    translatable("Your partner has left."),
    translatable("The other program ended the link."),
    translatable("The host declined."),
    translatable("That is not the host's code."),
    translatable("The host is already playing with somebody else."),
    translatable("The host there is not your partner in this game."),
    translatable("This game was resumed in another window."),
    translatable("This save is older than your partner's. Open the newest save of this game."),
};

bool try_again_later() {
    return errno == EAGAIN || errno == EINTR;
}

}  // namespace

Message goodbye_text(Goodbye goodbye) {
    return msg(goodbye_texts[static_cast<std::size_t>(goodbye)]);
}

Failure flood_failure() {
    return fail("The other program flooded the link with messages.");
}

Connection::Connection(EventLoop& loop, Descriptor socket, const Timeouts& timeouts)
    : loop_(loop),
      socket_(std::move(socket)),
      timeouts_(timeouts),
      flood_(idle_lines_per_second, timeouts.second),
      readable_(loop.when_readable(socket_.get(), [this] { read(); })) {
    send_all({});
    await_line();
}

void Connection::send_all(const std::vector<Fields>& lines) {
    if (!open_) return;
    for (const Fields& line : lines) outgoing_ += encode_fields(line) + '\n';
    heartbeat_ = loop_.after(timeouts_.heartbeat, [this] { send({"ping"}); });
    flush();
}

void Connection::flush() {
    while (!outgoing_.empty()) {
        const ssize_t sent = ::send(socket_.get(), outgoing_.data(), outgoing_.size(), MSG_NOSIGNAL);
        if (sent < 0 && try_again_later() && outgoing_.size() <= limits::file_bytes) {
            if (!writable_) writable_ = loop_.when_writable(socket_.get(), [this] { flush(); });
            return;
        }
        // What the other end said before it went is still there to be read.
        if (sent < 0 && try_again_later()) shutdown(socket_.get(), SHUT_RDWR);
        outgoing_.erase(0, sent < 0 ? outgoing_.size() : sent);
    }
    writable_.reset();
}

void Connection::close(Goodbye goodbye, const Message& fault) {
    const Fields line{"bye", word_for(goodbye_words, goodbye)};
    send(fault.empty() ? line : with_message(line, fault));
    shut();
}

void Connection::shut() {
    open_.reset();
    readable_ = writable_ = heartbeat_ = silence_ = nullptr;
    socket_ = Descriptor();
}

void Connection::end(const Hangup& hangup) {
    shut();
    const auto closed = handlers_.closed;
    closed(hangup);
}

void Connection::await_line() {
    silence_ = loop_.after(timeouts_.silence, [this] { end({{}, msg("The link has gone silent.")}); });
}

void Connection::read() {
    std::array<char, limits::wire_line_bytes> buffer;
    const ssize_t got = recv(socket_.get(), buffer.data(), buffer.size(), 0);
    if (got < 0 && try_again_later()) return;
    // Bluetooth reports even an orderly close as an error, so the cause says little.
    if (got <= 0) return end({{}, msg("The link was lost.")});
    incoming_.append(buffer.data(), got);

    const std::weak_ptr still_open = open_;
    for (;;) {
        const std::size_t length = incoming_.find('\n');
        Result<void> heard;
        if (std::min(length, incoming_.size()) >= limits::wire_line_bytes) {
            heard = fail("The other program sent a line of more than {0} bytes.", limits::wire_line_bytes);
        } else if (length == std::string::npos) {
            return;
        } else {
            const std::string text = incoming_.substr(0, length);
            incoming_.erase(0, length + 1);
            heard = dispatch(text);
        }
        if (still_open.expired()) return;
        if (heard) continue;
        close(Goodbye::fault, heard.error());
        return end({Goodbye::fault, heard.error()});
    }
}

Result<void> Connection::dispatch(std::string_view text) {
    await_line();
    if (!flood_.count()) return flood_failure();
    auto fields = decode_fields(text);
    if (!fields || !is_utf8(text))
        return FieldReader({std::string(split_first_word(text).first)}).malformed();
    FieldReader line(*std::move(fields));

    const Handlers handlers = handlers_;
    if (line.verb() == "ping") {
        if (handlers.heartbeat) handlers.heartbeat();
        return line.complete();
    }
    if (line.verb() != "bye") return handlers.line(line);

    const auto goodbye = line.one_of<Goodbye>(goodbye_words);
    const Message fault = line.more() ? line.message() : Message();
    if (const auto whole = line.complete(); !whole) return whole.failure();
    const std::weak_ptr still_open = open_;
    if (handlers.heartbeat) handlers.heartbeat();
    if (still_open.expired()) return {};
    end({goodbye, fault.empty() ? goodbye_text(goodbye) : msg("The other end hung up, saying: {0}", fault)});
    return {};
}

}  // namespace qiguan::net
