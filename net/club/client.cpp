#include "net/club/client.h"

#include <algorithm>
#include <chrono>
#include <cstddef>

#include "core/base/fields.h"
#include "core/base/limits.h"
#include "core/base/text.h"

namespace qiguan::club {
namespace {

// A script is slowed to this, so that all of a member's connections together stay within the club's limit.
constexpr std::size_t requests_per_second = 30;
constexpr Duration retry_step{100};
constexpr Duration longest_retry{2'000};
constexpr Duration entering_timeout{30'000};
constexpr std::size_t longest_club_line = 1 << 16;

}  // namespace

Result<std::unique_ptr<Client>> Client::start(EventLoop& loop, Dialer dial) {
    auto client = std::make_unique<Client>(loop, std::move(dial));
    if (const auto called = client->connect(); !called) return called.failure();
    return client;
}

Result<std::unique_ptr<Client>> Client::enter(EventLoop& loop, Dialer dial) {
    auto started = start(loop, std::move(dial));
    if (!started) return started;
    Client* client = started->get();
    const auto timeout =
        loop.after(entering_timeout, [&] { client->lose(msg("The club does not answer."), true); });
    loop.run_until([&] { return client->connected() || !client->socket_; });
    if (!client->connected()) return Failure{client->link_.trouble};
    return started;
}

Client::Client(EventLoop& loop, Dialer dial)
    : loop_(loop), dial_(std::move(dial)), pace_(requests_per_second, std::chrono::seconds(1)) {}

Result<void> Client::connect() {
    auto socket = dial_();
    if (!socket) return socket.failure();
    socket_.emplace(*std::move(socket));
    readable_ = loop_.when_readable(socket_->descriptor(), [this] { on_readable(); });
    seeks_.clear();
    own_games_.clear();
    chat_.clear();
    return {};
}

void Client::lose(const Message& why, bool for_good) {
    readable_.reset();
    socket_.reset();
    timer_.reset();
    rows_.clear();
    update_ = {};
    awaits_answer_ = false;
    const LinkStatus before = std::exchange(
        link_, {.state = for_good ? LinkStatus::State::broken : LinkStatus::State::waiting, .trouble = why});
    if (!for_good)
        timer_ = loop_.after(std::min(retry_step * ++attempts_, longest_retry), [this] {
            if (!connect()) lose(Message(link_.trouble), false);
        });
    for (const auto& [request, take] : std::exchange(requests_, {})) take(Failure{why});
    if (before.state != link_.state || before.trouble != why) notify({LobbyEvent::Kind::link});
}

void Client::on_readable() {
    if (!socket_->receive())
        return lose(msg("The club is out of reach. Your games wait for its return."), false);
    while (socket_) {
        const auto line = socket_->next_line();
        if (!line) break;
        auto fields = decode_fields(*line);
        FieldReader reader(fields ? *fields : Fields{});
        if (reader.verb() == "row")
            rows_.push_back(*std::move(fields));
        else if (const auto understood = on_line(reader); !understood)
            return lose(understood.error(), true);
    }
    if (socket_ && socket_->unparsed_bytes() > longest_club_line)
        lose(msg("A line may be at most {0} bytes long.", longest_club_line), true);
}

Result<void> Client::on_line(FieldReader& line) {
    using enum LobbyEvent::Kind;
    const std::string& verb = line.verb();
    if (verb == "ok" && awaits_answer_) {
        answer(std::exchange(rows_, {}));
    } else if (verb == "no" && awaits_answer_) {
        answer(Failure{line.message()});
    } else if (verb == "bye") {
        const bool for_good = line.text() != "later";
        lose(line.message(), for_good);
    } else if (verb == "welcome") {
        name_ = printable(line.text());
        link_ = {};
        attempts_ = 0;
        notify({LobbyEvent::Kind::link});
    } else if (verb == "seek") {
        Seek posted;
        if (auto whole = read_all(line, posted); !whole) return whole;
        seeks_[posted.number] = posted;
        notify({seek, posted.number});
    } else if (verb == "gone") {
        const LobbyEvent event{seek_gone, line.number(), line.message()};
        seeks_.erase(event.number);
        notify(event);
    } else if (verb == "own" || verb == "started") {
        GameSummary game;
        if (auto whole = read_all(line, game); !whole) return whole;
        own_games_[game.number] = game;
        notify({verb == "own" ? own_game : started, game.number});
    } else if (verb == "chat") {
        if (chat_.size() == limits::chat_kept) chat_.pop_front();
        read(line, chat_.emplace_back());
        notify({LobbyEvent::Kind::chat});
    } else if (verb == "changed") {
        notify({lists});
    } else {
        return on_game_line(line);
    }
    return line.complete();
}

Result<void> Client::on_game_line(FieldReader& line) {
    if (line.verb() == "game") return read_all(line, update_.summary.emplace(), update_.deal);
    if (line.verb() == "entry") return read_all(line, update_.entries.emplace_back());
    if (line.verb() == "said") return read_all(line, update_.chat.emplace_back());
    if (line.verb() != "state") return line.malformed();
    if (auto whole = read_all(line, update_.event, update_.state); !whole) return whole;
    latest_update_ = std::exchange(update_, {});
    if (follower_.on_update) follower_.on_update(latest_update_);
    return {};
}

// What comes before the welcome is the lobby as it stands, and no news.
void Client::notify(const LobbyEvent& event) const {
    if (!connected() && event.kind != LobbyEvent::Kind::link) return;
    if (follower_.on_lobby) follower_.on_lobby(event);
    if (listener_) listener_(event);
}

Result<void> Client::ask(std::string request, Answer answer) {
    if (!connected()) return Failure{link_.trouble};
    if (request.size() > limits::wire_line_bytes)
        return fail("A line may be at most {0} bytes long.", limits::wire_line_bytes);
    requests_.emplace_back(std::move(request), std::move(answer));
    send_next();
    return {};
}

void Client::forget_listeners() {
    listener_ = nullptr;
    for (auto& [request, take] : requests_) take = [](const Result<Rows>& /*answer*/) {};
}

Result<Rows> Client::call(std::string request) {
    std::optional<Result<Rows>> result;
    if (const auto asked = ask(std::move(request), [&](const Result<Rows>& answer) { result = answer; });
        !asked)
        return asked.failure();
    loop_.run_until([&] { return result.has_value(); });
    return *std::move(result);
}

// The socket's buffer always has room for one request. If the club has gone, reading tells.
void Client::send_next() {
    if (awaits_answer_ || requests_.empty()) return;
    if (const Duration wait = pace_.wait(); wait.count() > 0) {
        timer_ = loop_.after(wait, [this] { send_next(); });
        return;
    }
    pace_.count();
    awaits_answer_ = true;
    socket_->queue(requests_.front().first);
    socket_->flush();
}

void Client::answer(const Result<Rows>& answer) {
    const Answer take = std::move(requests_.front().second);
    requests_.pop_front();
    rows_.clear();
    awaits_answer_ = false;
    take(answer);
    send_next();
}

}  // namespace qiguan::club
