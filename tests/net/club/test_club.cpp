#include "tests/net/club/test_club.h"

#include <sys/socket.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <stop_token>
#include <utility>

#include "core/base/fields.h"
#include "core/base/text.h"
#include "games/catalog.h"
#include "net/transport/unix_socket.h"
#include "tests/core/nim.h"

namespace qiguan::testing {
namespace {

class FirstChoiceEngine final : public Engine {
    Result<Analysis> think(const Game& view, Seat seat, const SearchLimits& /*limits*/,
                           std::stop_token /*stop*/, const Progress& /*progress*/) override {
        return Analysis{.lines = {{.actions = {view.choices(seat).front().action}}}};
    }
};

GameKind with_first_choice_engine(GameKind kind) {
    kind.engines = {{"first", {}, {}, [](const Options& /*options*/) -> std::unique_ptr<Engine> {
                         return std::make_unique<FirstChoiceEngine>();
                     }}};
    return kind;
}

}  // namespace

RawConnection::RawConnection(EventLoop& loop, const net::Address& address)
    : loop_(loop), socket_(must(net::dial_local(address, {}))) {}

void RawConnection::send(std::string_view bytes) const {
    ::send(socket_.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
}

void RawConnection::start_reading() {
    readable_ = loop_.when_readable(socket_.get(), [this] {
        std::array<char, 1 << 16> buffer{};
        const ssize_t count = ::read(socket_.get(), buffer.data(), buffer.size());
        if (count > 0) heard.append(buffer.data(), count);
        ended = count <= 0;
        if (ended) readable_.reset();
    });
}

std::string RawConnection::farewell() const {
    const auto lines = all_lines(heard);
    club::FieldReader last(lines.empty() ? Fields{} : must(decode_fields(lines.back())));
    if (last.verb() != "bye") return "no farewell";
    last.text();
    return last.message().english();
}

TestClub::TestClub() : games(catalog()) {
    static const GameKind two = with_first_choice_engine(nim());
    static const GameKind four = with_first_choice_engine(team_nim());
    games.insert(games.end(), {&two, &four});
    // A socket without a path can be reached from any account.
    config = {.socket = {net::Medium::socket, "@" + folder.path()}, .folder = folder / "data"};
    config.limits.posts = config.limits.lookups = config.limits.requests = 10'000;
    config.limits.greeting = config.limits.comeback = std::chrono::minutes(5);
    restart();
}

void TestClub::restart() {
    server.reset();
    server = must(club::Server::start(loop, games, config));
}

void TestClub::wait_until(const std::function<bool()>& done) {
    bool is_late = false;
    const auto timeout = loop.after(std::chrono::minutes(2), [&is_late] { is_late = true; });
    loop.run_until([&] { return is_late || done(); });
    REQUIRE_FALSE(is_late);
}

void TestClub::wait(club::Duration time) {
    bool is_due = false;
    const auto timer = loop.after(time, [&is_due] { is_due = true; });
    loop.run_until([&is_due] { return is_due; });
}

ClubMember& TestClub::enter(const std::string& name) {
    return members.emplace_back(
        ClubMember{must(club::Client::enter(loop, club::direct_dialer(config.socket, name)))});
}

RawConnection& TestClub::connect(std::string_view bytes) {
    RawConnection& connection = connections.emplace_back(loop, config.socket);
    connection.send(bytes);
    connection.start_reading();
    return connection;
}

Result<club::Number> TestClub::seek(ClubMember& member, club::Terms terms, std::vector<club::Place> others) {
    others.emplace(others.begin());
    const auto rows =
        member.client->call(club::line_of("seek", club::Seek{0, std::move(terms), Seat::first, others}));
    if (!rows) return rows.failure();
    return club::values_in<club::Number>(*rows).at(0);
}

void TestClub::open(ClubMember& member, club::Number number) const {
    member.game.reset();
    member.game = must(club::ClubSession::open_now(*member.client, games, number));
    member.game->listen([&member](const SessionEvent& event) { member.events.push_back(event); });
}

club::Number TestClub::start(const std::vector<ClubMember*>& players, club::Terms terms) {
    const club::Number number =
        must(seek(*players.front(), std::move(terms), std::vector<club::Place>(players.size() - 1)));
    for (ClubMember* player : players)
        if (player != players.front())
            must(player->client->call(club::line_of("take", number, club::Number{0})));
    for (ClubMember* player : players) open(*player, number);
    return number;
}

std::string TestClub::request(ClubMember& member, Request::Verb verb, const std::string& text) {
    member.events.clear();
    if (const auto sent = member.game->request({verb, member.view().seat(), text}); !sent)
        return refusal(sent);
    wait_until([&] { return member.game->settled(); });
    catch_up();
    const auto refused = std::ranges::find(member.events, SessionEvent::Kind::refused, &SessionEvent::kind);
    return refused == member.events.end() ? "accepted" : refused->text.english();
}

// The club answers in order, so any request will do.
void TestClub::catch_up() {
    for (ClubMember& member : members) {
        if (!member.client || member.client->link().state == LinkStatus::State::broken) continue;
        wait_until([&] {
            return member.client->link().state == LinkStatus::State::broken ||
                   (member.client->connected() && (!member.game || member.game->settled()));
        });
        if (!member.client->call(club::line_of("ladder", "nim")) &&
            member.client->link().state == LinkStatus::State::waiting)
            return catch_up();
    }
}

club::Place invited(const ClubMember& member) {
    return {club::Place::Kind::invited, member.client->name()};
}

}  // namespace qiguan::testing
