// A member's side of the club: the lobby's commands, and its events in words. The lobby screen and plain mode
// are two views of it.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "net/club/club_session.h"
#include "tui/club/wording.h"
#include "tui/context.h"

namespace qiguan::tui {

enum class LobbyTone : std::uint8_t {
    answer,  // to the member's own command
    refusal,
    call,  // something waits for the member
    news,  // what a screen shows anyway, such as another's seek
};

class LobbyView {
public:
    virtual ~LobbyView() = default;

    virtual void tell(const Message& text, LobbyTone tone) = 0;
    virtual void show(Listing listing) = 0;
    virtual void show_help() = 0;
    // For a seek that names no game. `opponent` may be empty.
    virtual Result<void> ask_terms(const std::string& opponent) = 0;
    virtual void play(std::unique_ptr<Session> session) = 0;
    // `own` is the member's seat, or else the first.
    virtual void replay(const GameKind& kind, Record record, Seat own) = 0;
    virtual void review(const GameKind& kind, Record record, Seat own) = 0;
    // A record, to be taken away without a file.
    virtual void hand_over(const std::string& text) = 0;
    virtual void leave() = 0;
};

class Lobby {
public:
    struct Command {
        const char* usage;  // starts with the word
        const char* help;
        Result<void> (Lobby::*run)(const Fields& words);
        bool opens_game = false;
    };
    static std::span<const Command> commands();
    // Null if the line starts with no command's word.
    static const Command* command_in(std::string_view line);

    // A person is taken to any live game of theirs that starts. A script goes only where it has asked to.
    Lobby(Context& context, club::Client& client, LobbyView& view, bool is_script);
    Lobby(const Lobby&) = delete;
    Lobby& operator=(const Lobby&) = delete;
    ~Lobby();

    const club::Client& client() const { return client_; }
    const ClubWording& wording() const { return wording_; }

    // What cannot be refused at once goes to the view later.
    Result<void> run(std::string_view line);
    Result<void> post(const club::Seek& seek);
    // How many games wait for the member, if any do.
    Message waiting_games() const;
    // Whether it waits for the club's answer, or for a partner.
    bool is_waiting() const { return !client_.idle() || awaited_ || takes_next_seek_; }

    // For a view that shows these all the time. They are asked for again when they change, but not often.
    const std::vector<club::Visitor>& visitors();
    const std::vector<club::GameSummary>& games_in_play();

private:
    using RecordUse = std::function<Result<void>(const GameKind&, Record, Seat)>;

    Result<void> who(const Fields& words);
    Result<void> games(const Fields& words);
    Result<void> seeks(const Fields& words);
    Result<void> seek(const Fields& words);
    Result<void> challenge(const Fields& words);
    Result<void> take(const Fields& words);
    Result<void> cancel(const Fields& words);
    Result<void> watch(const Fields& words);
    Result<void> resume(const Fields& words);
    Result<void> say(const Fields& words);
    Result<void> ladder(const Fields& words);
    Result<void> history(const Fields& words);
    Result<void> replay(const Fields& words);
    Result<void> review(const Fields& words);
    Result<void> export_record(const Fields& words);
    Result<void> help(const Fields& words);
    Result<void> leave(const Fields& words);

    Result<void> ask(std::string request, std::function<void(const club::Rows&)> use = {});
    template <class Value>
    Result<void> list(const std::string& request, Message title, Message if_empty);
    Result<void> open_game(club::Number number);
    Result<void> with_record(const Fields& words, RecordUse use);
    void report(const Result<void>& result);
    void on_event(const club::LobbyEvent& event);
    void follow_wishes();
    void refresh_lists();

    Context& context_;
    club::Client& client_;
    LobbyView& view_;
    ClubWording wording_;
    bool is_script_;
    std::optional<club::Number> awaited_;  // the seek whose game is to be opened
    bool takes_next_seek_ = false;
    bool is_opening_ = false;
    Message latest_game_news_;  // a set-up changes a game, and not what is said of it

    std::vector<club::Visitor> visitors_;
    std::vector<club::GameSummary> games_in_play_;
    bool lists_are_stale_ = true;
    EventLoop::Subscription list_pause_;
};

}  // namespace qiguan::tui
