#include "net/protocol/connection.h"

#include <sys/socket.h>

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
constexpr std::array<std::string_view, 11> goodbye_words{"left",     "fault",    "declined", "code",
                                                         "no-code",  "busy",     "stranger", "replaced",
                                                         "outdated", "diverged", "claimed"};
constexpr std::array<const char*, goodbye_words.size()> goodbye_texts{
    translatable("Your partner has left."),
    translatable("The other program ended the link."),
    translatable("The host declined."),
    translatable("That is not the host's code."),
    translatable("The host has set no code. Join without one."),
    translatable("The host is already playing with somebody else."),
    translatable("The host there is not your partner in this game."),
    translatable("This game was resumed in another window."),
    translatable("Your partner opened an old save of this game. They need the newest."),
    translatable("Your save and your partner's hold different moves. Each of you must open the newest."),
    translatable("Your partner has claimed the win on time."),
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
    await_line();
}

void Connection::secure(std::unique_ptr<Cipher> cipher) {
    cipher_ = std::move(cipher);
    send_all({});  // starts the heartbeats
}

void Connection::send_all(const std::vector<Fields>& lines) {
    if (!open_) return;
    for (const Fields& line : lines) {
        const std::string text = encode_fields(line);
        outgoing_ += (cipher_ ? cipher_->encrypt(text) : text) + '\n';
    }
    if (cipher_) heartbeat_ = loop_.after(timeouts_.heartbeat, [this] { send({"ping"}); });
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
        const std::size_t longest =
            cipher_ ? Cipher::frame_size(limits::wire_line_bytes) : limits::wire_line_bytes;
        if (length == std::string::npos && incoming_.size() <= longest) return;
        const std::string frame = incoming_.substr(0, length);
        incoming_.erase(0, frame.size() + 1);
        const Result<void> heard = receive(frame);
        if (still_open.expired()) return;
        if (heard) continue;
        close(Goodbye::fault, heard.error());
        return end({Goodbye::fault, heard.error()});
    }
}

Result<void> Connection::receive(std::string_view frame) {
    if (!cipher_) return dispatch(frame);
    if (const auto text = cipher_->decrypt(frame)) return dispatch(*text);
    // That is no fault of the partner's, so the game goes on over the next connection.
    end({{}, msg("A message was tampered with on its way, so the link was dropped.")});
    return {};
}

Result<void> Connection::dispatch(std::string_view text) {
    if (text.size() >= limits::wire_line_bytes)
        return fail("The other program sent a line of more than {0} bytes.", limits::wire_line_bytes);
    await_line();
    if (!flood_.count()) return flood_failure();
    auto fields = decode_fields(text);
    if (!fields || !is_utf8(text))
        return FieldReader({std::string(split_first_word(text).first)}).malformed();
    FieldReader line(*std::move(fields));

    const Handlers handlers = handlers_;
    if (line.verb() == "ping" && cipher_) return line.complete();
    if (line.verb() != "bye") return handlers.line(line);

    const auto goodbye = line.one_of<Goodbye>(goodbye_words);
    const Message fault = line.more() ? line.message() : Message();
    if (const auto whole = line.complete(); !whole) return whole.failure();
    end({goodbye, fault.empty() ? goodbye_text(goodbye) : msg("The other end hung up, saying: {0}", fault)});
    return {};
}

}  // namespace qiguan::net
