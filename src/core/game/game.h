// The rules of a game, as a list of text events. No threads and no I/O.
//
// The referee's copy of a game hears everything; each seat's copy hears only what that seat may know.
// A move takes three steps: the mover's copy parses it, the referee judges it, and every copy applies
// the event that it is told.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/options.h"
#include "core/base/result.h"
#include "core/game/position_key.h"
#include "core/game/scene.h"
#include "core/game/seat.h"

namespace qiguan {

// Where a game starts.
struct Setup {
    Options options;
    std::string position;    // empty for the usual start
    std::uint64_t deal = 0;  // decides all chance; a seat's copy is not told

    bool operator==(const Setup&) const = default;
};

struct Outcome {
    std::optional<Team> winner;    // nothing for a draw
    std::string reason;            // for scripts: "checkmate"
    Message explanation;           // for players, a whole sentence: "Black is checkmated."
    std::vector<Message> details;  // the arithmetic, a line each

    bool operator==(const Outcome&) const = default;
};

enum class Phase : std::uint8_t { setup, play, counting, over };

enum class Secrecy : std::uint8_t {
    none,
    chance,    // the seats know the same, and the referee knows more
    per_seat,  // each seat knows something that the other must not see
};

struct Status {
    Phase phase = Phase::play;
    PerSeat<bool> may_act;           // several may in set-up and counting, and none when it is over
    Seat turn = Seat::first;         // who moves next in play, or would if the game went on
    std::optional<Outcome> outcome;  // set exactly when the phase is `over`
    Message alert;                   // "Check!", "White has no move and passes."
    Secrecy secrecy = Secrecy::none;
    bool needs_proposal = false;  // an engine's action (the dead stones) must come before any player's
    PerSeat<bool> is_out;         // it has left a game that its ally plays on

    bool operator==(const Status&) const = default;
};

struct Action {
    enum class Kind : std::uint8_t {
        open,    // the opponent may know that it was asked for
        secret,  // only the referee may (a layout); over a link it is committed to
        note,    // applied to the seat's own copy and to no other, at any time (a guess, a draft layout)
    };

    std::string text;  // the one spelling, in printable ASCII
    Kind kind = Kind::open;
    Message warning;  // legal, but the player should confirm it: "This repeats the check and loses."
};

struct Choice {
    std::string action;
    std::vector<Point> picks;  // none (a pass), one (a stone) or two (from and to)

    bool operator==(const Choice&) const = default;
};

// One action, as each copy of the game is told of it.
struct Event {
    std::string referee;
    PerSeat<std::string> heard;
    std::string overheard;  // by spectators: no more than every seat may know

    // One that everybody hears alike.
    static Event open(const std::string& text) { return {text, {text, text, text, text}, text}; }
};

// What an event did, as far as the copy that applied it knows.
struct MoveInfo {
    enum class Effect : std::uint8_t { quiet, capture, check };

    std::vector<Message> names;  // for the move list, one for each of GameKind::notations
    Message detail;  // a sentence on what came of it, if there is more to say: "It takes a horse."
    Message remark;  // why a recorded move would not be allowed in live play
    Effect effect = Effect::quiet;
    bool is_move = true;   // false for set-up, counting and notes
    bool reveals = false;  // it told a seat something hidden, which an undo cannot take back

    bool operator==(const MoveInfo&) const = default;
};

// Lines for `qiguan info`, never translated.
using Facts = std::vector<std::pair<std::string, std::string>>;

struct OpeningName {
    Message name;      // without arguments; empty if the opening has none
    std::string ecco;  // in Xiangqi: "C45"

    bool operator==(const OpeningName&) const = default;
};

class PrivateRules;

class Game {
public:
    virtual ~Game() = default;
    virtual std::unique_ptr<Game> clone() const = 0;
    // From a seat's copy at the start, one that lacks that seat's secrets too, and applies Event::overheard.
    virtual std::unique_ptr<Game> spectator_copy() const { return clone(); }

    virtual Status status() const = 0;
    // Every legal move. In set-up and counting, the ways to go on; never a note.
    virtual std::vector<Choice> choices(Seat seat) const = 0;
    virtual Scene scene(const ViewOptions& view_options) const = 0;
    // In the form that Setup::position takes, with what this copy does not know masked.
    virtual std::string position() const = 0;
    virtual Facts facts() const { return {}; }

    // The opening of the game so far, however long ago it ended.
    virtual OpeningName opening() const { return {}; }
    // Nothing in a game with secrets.
    virtual std::optional<PositionKey> key() const { return std::nullopt; }
    // The image of a move under a symmetry. `no_move` for any other action, and for a move out of turn.
    virtual MoveCode move_code(Seat /*seat*/, std::string_view /*action*/, int /*symmetry*/) const {
        return no_move;
    }

    // Reads an action in any notation, including the names of picked cells with a space between them,
    // and says why it is illegal if it is. A seat's copy can always tell.
    //
    // Repetition and move limits end live play only, and records run on past them. So `status` reports
    // such an ending, and `parse`, `judge` and `apply` ignore it.
    virtual Result<Action> parse(Seat seat, std::string_view typed) const = 0;

    // Referee only. In a game without secrets everybody hears the action itself.
    virtual Result<Event> judge(Seat /*seat*/, std::string_view action) const {
        return Event::open(std::string(action));
    }

    // Refuses whatever this copy can prove wrong, and a refusal changes nothing. Its cost does not grow
    // with the length of the game. It may know events that only records hold, and `parse` never gives.
    virtual Result<MoveInfo> apply(Seat seat, std::string_view event) = 0;

    // The action by which a seat that resigns, or whose time is up, leaves the game to its ally. `judge`
    // takes it at any time. Empty where that ends the game.
    virtual std::string withdrawal(Seat /*seat*/, bool /*on_time*/) const { return {}; }

    // An undo keeps the notes that were made since. This rewords one so that it fits the position before
    // the last move: a guess at the piece that moved must follow that piece back.
    virtual std::string note_before_last_move(std::string_view note) const { return std::string(note); }

    // Referee only. Whether a saved event stands although `judge` now gives another, because the release that
    // saved it had another rule.
    virtual bool keeps_saved_event(std::string_view /*action*/, std::string_view /*event*/) const {
        return false;
    }

    // A game with hidden pieces needs these to be played over a link. They last as long as this copy.
    virtual const PrivateRules* private_rules() const { return nullptr; }
};

// Judges an action and applies it, on a referee's copy.
Result<MoveInfo> referee_apply(Game& referee, Seat seat, std::string_view action);
// The same for a move in any notation.
Result<MoveInfo> referee_play(Game& referee, Seat seat, std::string_view typed);
// The seat that the game waits for; the first if it waits for several.
Seat next_to_act(const Status& status);

}  // namespace qiguan
