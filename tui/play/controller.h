// A person's place at a table. It runs the computer players and hints, decides whose view is shown, and
// puts the news into words. The play screen and plain mode are two views of it.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "tui/play/computer_player.h"
#include "tui/play/narration.h"

namespace qiguan::tui {

// News, put into words.
struct Notice : SessionEvent {
    std::vector<Message> sentences;  // some may be empty
};

class Controller {
public:
    using Listener = std::function<void(const Notice&)>;

    // A paced computer takes a moment over every move, so that a person can follow.
    Controller(Context& context, std::unique_ptr<Session> session, bool paced, Listener listener);
    ~Controller();

    Context& context() const { return context_; }
    Session& session() const { return *session_; }
    const Match& match() const { return session_->match(); }
    Narrator narrator() const;

    // Whose side of the game is shown, and for whom requests are made.
    Seat seat() const { return seat_; }
    // That seat's copy; or everything, once the game is over or if nobody here plays.
    const Game& shown() const;
    bool is_watching() const;
    // Whether the person here may act now.
    bool may_act() const;
    // An offer that the person here must answer.
    std::optional<Offer> question() const;
    // Whether it is time for a script's next line.
    bool awaits_player() const;

    // Two people with secrets share the keyboard, and the other one is to act.
    bool needs_handover() const;
    void hand_over();
    // The seat's pieces wait to be shown until its player is at the keyboard, and the clocks wait with them.
    bool is_curtained() const { return curtained_; }
    void lift_curtain();

    Result<void> request(Request::Verb verb, std::string text = {});
    Result<void> ask_for_hint();
    Result<void> move_now();
    // While watching: stops or restarts the computer players.
    Result<void> toggle_pause();
    void say(std::vector<Message> sentences) const { listener_({{}, std::move(sentences)}); }

    const std::optional<std::string>& hint() const { return hint_; }
    bool paused() const { return paused_; }
    // Set when an engine could not go on.
    const Message& trouble() const { return trouble_; }
    // While an engine that is waited for reads its weights: the share that it has read.
    std::optional<double> loading() const;
    // Null unless the computer has that seat.
    const ComputerPlayer* computer(Seat seat) const { return computers_[seat].get(); }

private:
    void seat_players();
    bool needs_curtain() const;
    void set_curtain(bool curtained);
    void on_event(const SessionEvent& news);
    void note_for_results(bool was_helped) const;
    std::vector<Message> describe(const SessionEvent& news);
    void drop_thoughts();
    void schedule_turns();
    void take_turns();
    void propose();
    EngineRunner& adviser();
    void report_trouble(const Message& trouble);
    bool is_human(Seat seat) const { return match().config().players[seat].type == PlayerType::human; }
    bool is_busy() const;

    Context& context_;
    std::unique_ptr<Session> session_;
    Milliseconds pace_;
    Listener listener_;
    Seat seat_ = Seat::first;
    std::size_t told_ = 0;  // entries of the log
    PerSeat<std::unique_ptr<ComputerPlayer>> computers_;
    std::optional<EngineRunner> adviser_;  // for hints and proposals
    std::optional<std::string> hint_;
    Message trouble_;
    bool paused_ = false;
    bool curtained_ = false;
    EventLoop::Subscription next_turns_;
};

}  // namespace qiguan::tui
