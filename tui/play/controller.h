// A person's side of a session. It runs the computer players and hints, decides whose view is shown, and
// puts events into words. The play screen and plain mode are two views of it.
// controller_aids.cpp has the hints, the estimate and the coach.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/session/computer_player.h"
#include "core/study/verdict_runner.h"
#include "tui/coach/hint.h"
#include "tui/context.h"
#include "tui/library/game_filer.h"
#include "tui/play/narration.h"

namespace qiguan::tui {

// An event, put into words.
struct NarratedEvent : SessionEvent {
    std::vector<Message> sentences;  // some may be empty
};

struct Estimate {
    Message verdict;
    std::vector<float> ownership;  // as in Analysis
};

struct Threat {
    Message sentence;
    std::vector<Point> picks;
};

// In a teaching game: the blunder at which the coach has stopped the player.
struct Correction {
    Judgement judgement;
    std::shared_ptr<const Game> before;  // the player's copy
    std::vector<Message> sentences;
};

class Controller {
public:
    using Listener = std::function<void(const NarratedEvent&)>;

    // A paced computer takes a moment over every move, so that a person can follow.
    Controller(Context& context, std::unique_ptr<Session> session, bool paced, Listener listener);
    ~Controller();

    Context& context() const { return context_; }
    Session& session() const { return *session_; }
    // The match as the seat that is shown knows it. It lasts until the next event.
    const SeatView& view() const { return session_->view(seat_); }
    Narrator narrator() const;

    // Whose side of the game is shown, and for whom requests are made.
    Seat seat() const { return seat_; }
    bool is_watching() const { return view().is_watched(); }
    // Watching other people, in a club.
    bool is_spectator() const { return is_watching() && view().is_linked(); }
    // Whether the person here may act now.
    bool may_act() const;
    // An offer that the person here must answer. Behind a curtain it waits for their turn at the keyboard.
    std::optional<Offer> question() const;
    // Whether it is time for a script's next line.
    bool awaits_player() const;

    // People with secrets share the keyboard.
    bool needs_curtain() const;
    // They do, and another of them is to act.
    bool needs_handover() const;
    void hand_over();
    // The seat's pieces wait to be shown until its player is at the keyboard, and the clocks wait with them.
    bool is_curtained() const { return curtained_; }
    void lift_curtain();

    Result<void> request(Request::Verb verb, std::string text = {});
    Result<void> ask_for_hint() { return give_hint(true); }
    // The hint's next step.
    Result<void> ask_for_clue() { return give_hint(false); }
    Result<void> ask_for_threat();
    Result<void> toggle_teaching();
    // Lets the blunder stand at which the coach has stopped.
    Result<void> play_on();
    Result<void> ask_for_estimate();
    // After trouble, it tries again.
    Result<void> move_now();
    // While watching: stops or restarts the computer players.
    Result<void> toggle_pause();
    void say(std::vector<Message> sentences) const { listener_({{}, std::move(sentences)}); }

    bool can_teach() const;
    bool teaches() const { return teaches_; }
    const std::optional<Correction>& correction() const { return correction_; }
    const std::optional<Hint>& hint() const { return hint_; }
    const std::optional<Threat>& threat() const { return threat_; }
    // Of the present position, if it was asked for.
    const std::optional<Estimate>& estimate() const { return estimate_; }
    bool paused() const { return paused_; }
    // Set when an engine could not go on. The clocks then stand.
    const Message& trouble() const { return trouble_; }
    const Message& hint_trouble() const { return hint_trouble_; }
    // While an engine that is waited for reads its weights: the share that it has read.
    std::optional<double> loading() const;
    // Null unless the computer has that seat.
    const ComputerPlayer* computer(Seat seat) const { return computers_[seat].get(); }

private:
    void seat_players();
    void set_curtain(bool curtained);
    void on_event(const SessionEvent& event);

    std::vector<Message> describe(const SessionEvent& event);
    void cancel_searches();
    void schedule_turns();
    void take_turns();
    void propose();
    EngineRunner& adviser();
    void advise(const Game& game, Seat seat, std::function<void(const Analysis&)> take);
    Result<void> give_hint(bool is_whole);
    bool is_coaching() const { return correction_ || (teacher_ && teacher_->busy()); }
    bool waits_for_coach();
    void stop_to_correct(Correction correction);
    void report_trouble(const Message& trouble);
    // The person here who must answer the offer.
    std::optional<Seat> answerer() const;
    // The first person here who may act. The keyboard never passes to a computer's seat.
    std::optional<Seat> awaited_human() const;
    bool is_human(Seat seat) const { return view().config().players[seat].type == PlayerType::human; }
    bool is_busy() const;

    Context& context_;
    std::unique_ptr<Session> session_;
    Seat seat_ = Seat::first;
    Milliseconds pace_;
    Listener listener_;
    PerSeat<std::size_t> told_;  // how much of each seat's log has been put into words
    PerSeat<std::unique_ptr<ComputerPlayer>> computers_;
    std::optional<EngineRunner> adviser_;  // for hints, estimates and proposals
    std::optional<VerdictRunner> teacher_;
    std::optional<Correction> correction_;
    bool teaches_ = false;
    bool is_unjudged_ = false;  // the player has just moved, in a teaching game
    std::optional<Hint> hint_;
    std::optional<Threat> threat_;
    std::optional<Estimate> estimate_;
    Offer::Kind last_offer_ = Offer::Kind::draw;
    Message trouble_;
    Message hint_trouble_;
    std::string missing_engine_;  // one that the save names, and the settings do not
    bool told_of_stand_in_ = false;
    bool paused_ = false;
    bool curtained_ = false;
    GameFiler filer_{context_, [this](const Message& trouble) { say({trouble}); }};
    EventLoop::Subscription next_turns_;
};

}  // namespace qiguan::tui
