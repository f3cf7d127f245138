// Pairs of members who play their scripts in a real club, each once a second. It throws if the club tells one
// of them anything that is not the script, or forgets a move that anybody was shown.
#pragma once

#include <array>
#include <chrono>
#include <cstddef>
#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "net/club/line_socket.h"
#include "net/transport/address.h"
#include "tests/bench/club/script.h"

namespace qiguan::testing {

class Crowd {
public:
    using Clock = std::chrono::steady_clock;

    Crowd(net::Address club, std::vector<ClubScript> scripts, std::size_t games);

    // Connects everybody, and returns when all have their game open. Each then sends their last move again.
    void enter();
    // Plays until `done`, which is asked at least every millisecond.
    void play_until(const std::function<bool()>& done);
    // For a club that was killed: takes in all that it had sent.
    void read_to_end();

    std::size_t moves_shown() const;

    std::vector<double> delays;      // in milliseconds, from a move's sending until the opponent has it
    std::size_t stored_unshown = 0;  // moves that a kill caught between the disk and the first screen
    std::size_t sent_unstored = 0;   // and between the mover and the disk

private:
    struct Table;
    struct Member {
        Table* table = nullptr;
        Seat seat = Seat::first;
        std::string name;
        std::optional<club::LineSocket> socket;
        std::size_t heard = 0;  // entries of the game, on this connection
        bool has_game = false;
    };
    struct Table {
        const ClubScript* script = nullptr;
        club::Number number = 0;
        std::array<Member, 2> members;
        std::size_t sent = 0;
        std::size_t shown = 0;  // to either member, ever
        Clock::time_point sent_at;
        Clock::time_point due;
    };

    void connect(Member& member);
    void read_ready();
    void on_line(Member& member, club::FieldReader& line);
    void on_entry(Member& member, const LogEntry& entry);
    void resume(Table& table);
    static void send_latest_move(Table& table);

    net::Address club_;
    std::vector<ClubScript> scripts_;
    std::deque<Table> tables_;
    Descriptor epoll_;
    std::size_t connected_ = 0;
};

}  // namespace qiguan::testing
