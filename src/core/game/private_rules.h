// How two programs play a game with hidden pieces when there is no referee. Each holds one seat's copy, and
// answers for that seat's pieces alone. net runs the cryptography, and never asks which game it is.
//
// The members work on a seat's copy, and take a legal action that has not been applied yet.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/result.h"
#include "core/game/seat.h"

namespace qiguan {

class PrivateRules {
public:
    // What it takes to learn the event of an open action.
    enum class Need : std::uint8_t {
        nothing,
        announcements,  // each seat says what the action does to its own hidden pieces
        comparison,     // a private look-up in the other seat's table, and then the announcements
        draw,           // an item from the bag; the same action later gets the same item
    };

    // A comparison has this many outcomes, and its table this many entries.
    struct ComparisonShape {
        std::size_t outcomes = 0;
        std::size_t entries = 0;
    };

    // What the seats have found out. Only the parts that the action needs are set.
    struct Findings {
        std::size_t outcome = 0;
        std::string item;
        PerSeat<std::string> announcements;
    };

    virtual Need need_of(std::string_view action) const = 0;
    // Fails if an announcement makes no sense.
    virtual Result<std::string> event_of(std::string_view action, const Findings& findings) const = 0;
    // One word, for this copy's seat.
    virtual std::string announcement(std::string_view action, std::size_t outcome) const = 0;

    virtual ComparisonShape comparison_shape() const = 0;
    // For the mover: the entry that it may learn.
    virtual std::size_t comparison_index(std::string_view action) const = 0;
    // For the other seat: the outcome for each index that the mover might have.
    virtual std::vector<std::uint8_t> comparison_table(std::string_view action) const = 0;

    // These two are asked at the start of the game. An item is one word of its action's event.
    virtual std::vector<std::string> bag() const = 0;
    // The position in which each action of `drawn` finds its item, and the others find `rest` in order.
    virtual std::string position_dealt(const std::map<std::string, std::string>& drawn,
                                       const std::vector<std::string>& rest) const = 0;

    // Whether both seats show their secret actions as soon as `mover` has made its own.
    virtual bool opens_secrets(Seat mover) const = 0;
    // What this copy hears of `mover`'s secret action. `known` has the secret actions that it may know.
    virtual std::string event_of_secret(Seat mover, const PerSeat<std::string>& known) const = 0;
    // The other seat's secret action, if such an event shows it.
    virtual std::string secret_shown_in(std::string_view event) const = 0;

protected:
    ~PrivateRules() = default;
};

}  // namespace qiguan
