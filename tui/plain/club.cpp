#include "tui/plain/club.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <cstdio>
#include <functional>
#include <memory>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>
#include <utility>

#include "core/base/text.h"
#include "core/os/files.h"
#include "tui/club/lobby.h"
#include "tui/plain/line_input.h"
#include "tui/plain/line_output.h"
#include "tui/plain/play.h"
#include "tui/plain/replay.h"
#include "tui/plain/review.h"
#include "tui/translation.h"

namespace qiguan::tui {
namespace {

constexpr std::size_t chat_printed_on_entry = 5;

class PlainClub final : private LobbyView {
public:
    PlainClub(Context& context, club::Client& client)
        : context_(context),
          client_(client),
          input_(context.loop),
          lobby_(context, client, *this, !input_.is_terminal()) {}

    Result<void> run();

private:
    void greet();
    void step();
    void execute(const std::string& line);
    void visit_game();

    void tell(const Message& text, LobbyTone tone) override;
    void show(Listing listing) override;
    void show_help() override;
    Result<void> ask_terms(const std::string& /*opponent*/) override {
        return fail("Name a game, as in: seek go --size 9");
    }
    void play(std::unique_ptr<Session> session) override { session_ = std::move(session); }
    void replay(const GameKind& kind, Record record, Seat /*own*/) override;
    void review(const GameKind& kind, Record record, Seat /*own*/) override;
    void hand_over(const std::string& text) override {
        for (const std::string_view line : Lines(text)) print_text(line);
    }
    void leave() override { done_ = true; }

    Context& context_;
    club::Client& client_;
    LineInput input_;
    Lobby lobby_;
    // These two run the loop themselves, so they wait until it has returned.
    std::unique_ptr<Session> session_;
    std::function<Result<void>()> study_;
    std::string asked_;  // the command whose answer is due
    EventLoop::Subscription give_up_;
    Message failure_;
    bool done_ = false;
};

void PlainClub::greet() {
    print_line(msg("You are in the club as {0}.", client_.name()));
    if (input_.is_terminal())
        print_line(msg("Type seek and a game's name to find a partner. Type help for the commands."));
    const auto& chat = client_.chat();
    for (const club::ChatMessage& said :
         chat | std::views::drop(chat.size() - std::min(chat.size(), chat_printed_on_entry)))
        print_line(msg("{0}: {1}", said.name, said.text));
    for (const ListingRow& row : lobby_.wording().seeks(client_).rows) print_line(msg("Seek {0}", row.text));
    for (const ListingRow& row : lobby_.wording().own_games(client_).rows)
        print_line(msg("Game {0}", row.text));
}

Result<void> PlainClub::run() {
    greet();
    while (!done_ && failure_.empty() && !(std::ferror(stdout) && has_hung_up(STDOUT_FILENO))) step();
    // A seek or a message that was the last line must still reach the club.
    context_.loop.run_until([this] { return client_.idle() || !failure_.empty(); });
    if (!failure_.empty()) return Failure{failure_};
    return {};
}

void PlainClub::step() {
    if (client_.link().state == LinkStatus::State::broken) {
        failure_ = client_.link().trouble;
        return;
    }
    if (session_) return visit_game();
    if (study_) {
        if (const auto done = std::exchange(study_, nullptr)(); !done) print_line(done.error());
        return;
    }
    if (client_.connected()) give_up_.reset();
    if (!client_.connected() && !input_.is_terminal() && !give_up_)
        give_up_ = context_.loop.after(patience_without_link, [this] {
            failure_ = msg("There has been no link for {0} seconds.", patience_without_link.count());
        });
    if (client_.idle()) asked_.clear();
    const bool is_ready = input_.is_terminal() ? client_.idle() : client_.connected() && !lobby_.is_waiting();
    if (const auto line = is_ready ? input_.next() : std::nullopt) return execute(*line);
    done_ = is_ready && input_.ended();
    if (!done_) context_.loop.run_once();
}

void PlainClub::execute(const std::string& line) {
    if (trim(line).empty() || trim(line).starts_with('#')) return;
    asked_ = trim(line);
    if (const auto done = lobby_.run(line); !done) tell(done.error(), LobbyTone::refusal);
}

void PlainClub::visit_game() {
    asked_.clear();
    // At a board, `resume` with no number is a way to go on from a count.
    const OuterCommands outer{.knows =
                                  [](std::string_view line) {
                                      return Lobby::command_in(line) &&
                                             english_command(to_lower(trim(line))) != "resume";
                                  },
                              .run =
                                  [this](const std::string& line) {
                                      if (Lobby::command_in(line)->opens_game) return false;
                                      execute(line);
                                      context_.loop.run_until([this] { return client_.idle(); });
                                      asked_.clear();
                                      return true;
                                  }};
    const auto stays = visit_plain(context_, std::move(session_), input_, outer);
    failure_ = stays.error();
    done_ = stays && !*stays;
    if (stays && *stays && !input_.ended()) print_line(msg("You are back in the lobby."));
}

// In a game only the answers are told: the game itself speaks of the link, and of games that start.
void PlainClub::tell(const Message& text, LobbyTone tone) {
    if (client_.has_follower() && asked_.empty()) return;
    if (client_.link().state == LinkStatus::State::broken) return;  // it is the failure
    const bool refuses_command = tone == LobbyTone::refusal && !asked_.empty();
    print_line(refuses_command ? msg("Refused \"{0}\": {1}", excerpt(std::exchange(asked_, {})), text)
                               : text);
}

void PlainClub::show(Listing listing) {
    if (listing.rows.empty()) print_line(listing.if_empty);
    for (const ListingRow& row : listing.rows) print_line(row.text);
}

void PlainClub::show_help() {
    for (const Lobby::Command& command : Lobby::commands())
        print_text(fmt::format("  {:<24} {}", command_usage(Message::verbatim(command.usage)),
                               tr(msg(command.help))));
}

void PlainClub::replay(const GameKind& kind, Record record, Seat /*own*/) {
    study_ = [this, &kind, record = std::move(record)] {
        return replay_plain(context_, {.kind = &kind, .games = single_record(record)}, 0, input_);
    };
}

void PlainClub::review(const GameKind& kind, Record record, Seat /*own*/) {
    study_ = [this, &kind, record = std::move(record)] { return review_plain(context_, kind, record); };
}

}  // namespace

Result<void> club_plain(Context& context, club::Client& client) {
    return PlainClub(context, client).run();
}

}  // namespace qiguan::tui
