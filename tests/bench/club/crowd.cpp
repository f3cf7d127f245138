#include "tests/bench/club/crowd.h"

#include <fmt/format.h>
#include <sys/epoll.h>

#include <algorithm>
#include <ratio>
#include <span>
#include <stdexcept>
#include <string_view>
#include <utility>

#include "core/base/fields.h"
#include "net/club/dialer.h"
#include "tests/e2e/process.h"

namespace qiguan::testing {
namespace {

constexpr std::chrono::microseconds move_interval{500'000};

void require_of_club(bool holds, std::string_view otherwise, club::Number game = 0) {
    if (!holds) throw std::runtime_error(fmt::format("game {}: {}", game, otherwise));
}

void send_now(club::LineSocket& socket, const std::string& line) {
    socket.queue(line);
    socket.flush();
}

}  // namespace

Crowd::Crowd(net::Address club, std::vector<ClubScript> scripts, std::size_t games)
    : club_(std::move(club)), scripts_(std::move(scripts)), epoll_(epoll_create1(EPOLL_CLOEXEC)) {
    for (std::size_t index = 0; index < games; ++index) {
        Table& table = tables_.emplace_back(Table{&scripts_[index % scripts_.size()]});
        table.members = {Member{&table, Seat::first, fmt::format("a{}", index)},
                         Member{&table, Seat::second, fmt::format("b{}", index)}};
    }
}

void Crowd::connect(Member& member) {
    auto socket = club::direct_dialer(club_, member.name)();
    require_of_club(static_cast<bool>(socket), socket.error().english());
    member.socket.emplace(*std::move(socket));
    member.has_game = false;
    ++connected_;
    epoll_event event{.events = EPOLLIN, .data = {.ptr = &member}};
    epoll_ctl(epoll_.get(), EPOLL_CTL_ADD, member.socket->descriptor(), &event);
}

void Crowd::enter() {
    // The second is a member by the time that the first challenges them.
    for (Table& table : tables_)
        for (Member* member : {&table.members[1], &table.members[0]}) connect(*member);
    const auto deadline = Clock::now() + test_timeout;
    for (const Table& table : tables_)
        while (!std::ranges::all_of(table.members, &Member::has_game)) {
            require_of_club(Clock::now() < deadline, "it did not open", table.number);
            read_ready();
        }
    const auto now = Clock::now();
    for (std::size_t index = 0; index < tables_.size(); ++index) {
        tables_[index].due = now + move_interval * static_cast<int>(index) / std::ssize(tables_);
        resume(tables_[index]);
    }
}

void Crowd::resume(Table& table) {
    for (const Member& member : table.members)
        require_of_club(member.heard >= table.shown, "a move that was shown is lost", table.number);
    stored_unshown += table.members[0].heard - std::exchange(table.shown, table.members[0].heard);
    sent_unstored += table.sent - table.shown;
    if (table.sent > 0) send_latest_move(table);
}

void Crowd::send_latest_move(Table& table) {
    const ClubScript::Step& step = table.script->steps[table.sent - 1];
    table.sent_at = Clock::now();
    send_now(*table.members[static_cast<std::size_t>(step.seat)].socket,
             club::line_of("play", table.number, step.revision, Request{.text = step.action}));
}

void Crowd::play_until(const std::function<bool()>& done) {
    while (!done()) {
        const auto now = Clock::now();
        for (Table& table : tables_) {
            if (table.due > now || std::min(table.members[0].heard, table.members[1].heard) < table.sent)
                continue;
            require_of_club(table.sent < table.script->steps.size(), "its script is too short", table.number);
            ++table.sent;
            table.due += move_interval;
            send_latest_move(table);
        }
        read_ready();
        require_of_club(connected_ == 2 * tables_.size(), "a member was dropped");
    }
}

void Crowd::read_to_end() {
    while (connected_ > 0) read_ready();
}

std::size_t Crowd::moves_shown() const {
    std::size_t moves = 0;
    for (const Table& table : tables_) moves += table.shown;
    return moves;
}

void Crowd::read_ready() {
    std::array<epoll_event, 256> events;
    const int count = epoll_wait(epoll_.get(), events.data(), events.size(), 1);
    for (const epoll_event& event : std::span(events).first(std::max(count, 0))) {
        Member& member = *static_cast<Member*>(event.data.ptr);
        if (!member.socket->receive()) {
            member.socket.reset();
            --connected_;
            continue;
        }
        while (const auto line = member.socket->next_line()) {
            club::FieldReader reader(*decode_fields(*line));
            on_line(member, reader);
        }
    }
}

void Crowd::on_line(Member& member, club::FieldReader& line) {
    Table& table = *member.table;
    const std::string verb = line.verb();
    const bool is_first = member.seat == Seat::first;
    if (verb == "entry") {
        LogEntry entry;
        club::read(line, entry);
        on_entry(member, entry);
    } else if (verb == "state") {
        member.has_game = true;
    } else if (verb == "game") {
        member.heard = 0;
    } else if (verb == "welcome" && table.number == 0 && is_first) {
        const club::Place opponent{club::Place::Kind::invited, club::guest_mark + table.members[1].name};
        send_now(*member.socket,
                 club::line_of("seek", club::Seek{0, table.script->terms, Seat::first, {{}, opponent}}));
    } else if (verb == "seek" && !is_first) {
        send_now(*member.socket, club::line_of("take", line.number(), club::Number{0}));
    } else if (verb == "started" || (verb == "welcome" && table.number != 0)) {
        if (verb == "started") table.number = line.number();
        send_now(*member.socket, club::line_of("open", table.number));
    } else if (verb == "no") {
        const std::string why = line.message().english();
        require_of_club(why == "The game changed while your move was on its way.", why, table.number);
    }
}

void Crowd::on_entry(Member& member, const LogEntry& entry) {
    Table& table = *member.table;
    require_of_club(member.heard < table.sent, "it has more moves than were made", table.number);
    const ClubScript::Step& step = table.script->steps[member.heard++];
    require_of_club(entry.seat == step.seat && entry.event == step.heard[member.seat], "a move differs",
                    table.number);
    if (!member.has_game) return;
    table.shown = std::max(table.shown, member.heard);
    if (member.seat != step.seat)
        delays.push_back(std::chrono::duration<double, std::milli>(Clock::now() - table.sent_at).count());
}

}  // namespace qiguan::testing
