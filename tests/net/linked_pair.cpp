#include "tests/net/linked_pair.h"

#include <sys/socket.h>

#include <algorithm>
#include <array>
#include <utility>

#include "core/base/text.h"
#include "core/storage/save.h"
#include "games/catalog.h"
#include "net/session/link_state.h"

namespace qiguan::testing {

void run_until(EventLoop& loop, const std::string& what, const std::function<bool()>& condition) {
    bool late = false;
    const auto deadline = loop.after(std::chrono::seconds(20), [&late] { late = true; });
    loop.run_until([&] { return late || condition(); });
    if (late) FAIL("gave up waiting for " << what);
}

net::HostedGame start_of(const std::string& game, const MatchConfig& config, std::string_view moves) {
    return must(net::HostedGame::prepare(*must(find_game(catalog(), game)), config, moves));
}

std::string answer_to_bytes(EventLoop& loop, const net::Address& host, const std::string& bytes) {
    const Descriptor socket = must(net::dial(host, {}));
    send(socket.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
    std::string answer;
    bool closed = false;
    const auto reading = loop.when_readable(socket.get(), [&] {
        std::array<char, 4096> buffer;
        const ssize_t got = recv(socket.get(), buffer.data(), buffer.size(), 0);
        closed = got <= 0;
        if (!closed) answer.append(buffer.data(), got);
    });
    run_until(loop, "the host to hang up", [&] { return closed; });
    return answer;
}

void End::seat_at(std::unique_ptr<Session> new_session) {
    session = std::move(new_session);
    session->listen([this](const SessionEvent& item) {
        event.push_back(item);
        if (also_tell) also_tell(item);
    });
}

Seat End::seat() const {
    return net::own_seat(match());
}

Result<void> End::request(Verb verb, const std::string& text) const {
    return session->request({verb, seat(), text});
}

int End::count(SessionEvent::Kind kind) const {
    return static_cast<int>(std::ranges::count(event, kind, &SessionEvent::kind));
}

bool End::was_told(std::string_view words) const {
    return std::ranges::any_of(event, [words](const SessionEvent& each) {
        return each.text.english().find(words) != std::string::npos;
    });
}

net::SavedLink End::saved_link() const {
    return must(net::read_link_state(must(read_save(catalog(), saved_text()))));
}

std::string End::moves() const {
    std::vector<std::string> actions;
    for (const LogEntry* entry : net::shared_log(match()))
        if (!entry->action.empty() && !entry->action.starts_with("layout")) actions.push_back(entry->action);
    return join(actions, " ");
}

std::string End::saved_text() const {
    return contents_of(session->save_file().path());
}

LinkedPair::LinkedPair(const net::HostedGame& start, const Plan& plan) : timeouts(plan.timeouts) {
    const auto save_file = [&] { return plan.saves ? SaveFile() : SaveFile::nowhere(); };
    const auto hosting = must(
        net::Hosting::open(loop, start, save_file(),
                           {{net::Medium::socket}, plan.host_seat, "The Host", link_code, timeouts}, [] {}));
    address = hosting->address();
    relay.emplace(loop, address, plan.seed);
    const net::Joining::Plan joining_plan{relay->address(), "客人", link_code, timeouts};
    net::Joining joining(loop, *plan.guest_catalog, save_file(), joining_plan, [] {});
    run_until(loop, "the handshake", [&] { return joining.stage() >= net::Joining::Stage::seated; });
    REQUIRE(joining.failure().why == Message());
    host.seat_at(hosting->take_session());
    guest.seat_at(joining.take_session());
    settle();
}

void LinkedPair::until(const std::string& what, const std::function<bool()>& condition) {
    try {
        run_until(loop, what, condition);
    } catch (...) {
        if (host.session && guest.session) WARN("host: " << host.trouble() << "\nguest: " << guest.trouble());
        throw;
    }
}

void LinkedPair::wait(Milliseconds time) {
    bool done = false;
    const auto timer = loop.after(time, [&done] { done = true; });
    until("time to pass", [&] { return done; });
}

void LinkedPair::settle() {
    const auto is_settled = [](const End& end) {
        return end.state() == LinkState::connected && end.session->settled();
    };
    until("both ends to settle", [&] {
        return is_settled(host) && is_settled(guest) && host.match().offer() == guest.match().offer() &&
               host.session->hints_allowed() == guest.session->hints_allowed();
    });
}

void LinkedPair::does(const End& end, Verb verb, const std::string& text) {
    must(end.request(verb, text));
    settle();
}

void LinkedPair::play(std::string_view moves) {
    for (const std::string_view move : split_words(moves)) does(to_move(), Verb::act, std::string(move));
}

int LinkedPair::trips_for(const std::string& move) {
    const int number = host.match().move_count() + 1;
    relay->start_counting_trips();
    must(to_move().request(Verb::act, move));
    until("the move",
          [&] { return host.match().move_count() == number && guest.match().move_count() == number; });
    const int trips = relay->trips;
    settle();
    return trips;
}

std::unique_ptr<ScriptedPeer> LinkedPair::impersonate(End& end, bool in_step) {
    const net::SavedLink saved = end.saved_link();
    kill(end);
    auto peer = std::make_unique<ScriptedPeer>(loop);
    if (&end == &host)
        peer->listen(address, net::Purpose::rejoin, saved.link_state.rejoin_key);
    else
        peer->call(relay->address(), net::Purpose::rejoin, saved.link_state.rejoin_key);
    until("the other end's sync", [&] { return !peer->last("sync").empty(); });
    if (!in_step) return peer;
    peer->send(peer->last("sync"));
    if (&end == &host) peer->send("tail " + std::to_string(saved.steps.size()));
    until("the other end to agree", [&] { return !peer->last(&end == &host ? "seen" : "tail").empty(); });
    return peer;
}

std::string LinkedPair::kill(End& end) {
    std::string path = end.session->save_file().path();
    end.session.reset();
    return path;
}

void LinkedPair::resume(End& end, const std::string& path) {
    SavedGame match = must(read_save(catalog(), contents_of(path)));
    end.seat_at(must(net::resume(loop, std::move(match), SaveFile::resume(path), {}, timeouts)));
}

std::unique_ptr<Session> LinkedPair::reopened(const std::string& save) {
    const net::Address elsewhere{net::Medium::socket, folder / "elsewhere"};
    return must(net::resume(loop, must(read_save(catalog(), save)), SaveFile::nowhere(), elsewhere));
}

void LinkedPair::check_equal() const {
    CHECK(host.seat() == net::partner_of(guest.seat()));
    CHECK(host.moves() == guest.moves());
    CHECK(host.match().status() == guest.match().status());
    CHECK(host.match().offer() == guest.match().offer());
    CHECK(host.match().config().half_points == guest.match().config().half_points);
    CHECK(host.session->verdict() == guest.session->verdict());
    if (host.match().status().secrecy != Secrecy::per_seat || host.match().over())
        CHECK(host.match().board().position() == guest.match().board().position());
}

}  // namespace qiguan::testing
