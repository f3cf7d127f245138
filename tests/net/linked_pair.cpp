#include "tests/net/linked_pair.h"

#include <algorithm>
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
    const auto hosting = must(net::Hosting::open(
        loop, start, save_file(), {{net::Medium::socket}, plan.host_seat, "Host", "word", timeouts}, [] {}));
    address = hosting->address();
    relay.emplace(loop, address, plan.seed);
    const net::Joining::Plan joining_plan{relay->address(), "客人", "word", timeouts};
    net::Joining joining(loop, catalog(), save_file(), joining_plan, [] {});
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
    for (const std::string_view move : split_words(moves))
        does(host.match().status().may_act[host.seat()] ? host : guest, Verb::act, std::string(move));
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
