#include "tui/plain/play.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <string>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "core/os/files.h"
#include "core/os/tty.h"
#include "tui/plain/line_input.h"
#include "tui/plain/line_output.h"
#include "tui/play/commands.h"
#include "tui/terminal/multiplexer.h"
#include "tui/terminal/signals.h"
#include "tui/translation.h"

namespace qiguan::tui {
namespace {

// Plain mode sends the terminal no queries, so over SSH only a typed line shows that the player is there.
Presence presence_at(const LineInput& input, Multiplexer& multiplexer) {
    const bool stopped = output_is_stopped() || multiplexer.was_left();
    return {is_over_ssh() || stopped ? input.last_heard() : std::chrono::steady_clock::now(), stopped};
}

class PlainGame {
public:
    PlainGame(Context& context, std::unique_ptr<Session> session, LineInput& input, OuterCommands outer = {})
        : signals_(context.loop, {SIGINT, SIGTERM, SIGHUP}, [this](int /*number*/) { done_ = true; }),
          input_(input),
          outer_(std::move(outer)),
          multiplexer_(context.loop),
          controller_(context, std::move(session), false,
                      [this](const NarratedEvent& event) { on_event(event); }) {}

    Result<void> run();
    bool only_left() const { return only_left_; }

private:
    bool step();
    bool script_goes_ahead();
    bool is_outer(std::string_view line) const {
        return outer_.knows && !command_in(line) && outer_.knows(line);
    }
    void on_event(const NarratedEvent& event);
    void follow_link();
    void announce();
    void ask_for_next_player();
    void report_save();
    void execute(const std::string& line);
    void print_board() const;
    void print_help() const;

    Signals signals_;
    LineInput& input_;
    OuterCommands outer_;
    Multiplexer multiplexer_;
    Controller controller_;
    EventLoop::Subscription give_up_;
    Message failure_;
    Message reported_trouble_;
    std::string warned_line_;
    bool board_is_stale_ = true;
    bool has_shown_board_ = false;  // since the last curtain
    bool awaits_enter_ = false;
    bool done_ = false;
    bool only_left_ = false;  // the game, and not the program
};

Result<void> PlainGame::run() {
    const GameKind& kind = controller_.view().kind();
    print_text(tr(kind.title) + "  " + tr(describe_opposition(kind, controller_.view().config())));
    if (input_.is_terminal() && !controller_.is_spectator())
        print_line(msg("Type a move, such as {0}. Type help for the commands.", kind.move_example));
    if (input_.is_terminal())
        controller_.session().check_presence_with([this] { return presence_at(input_, multiplexer_); });
    report_save();
    follow_link();
    // A club's game goes on while its player is away.
    if (const auto& log = controller_.view().log();
        controller_.session().is_hosted() && !log.empty() && log.back().is_move())
        print_sentences(controller_.narrator().ply(log.back()));
    // Nobody is left to play once the output has no reader.
    while (!done_ && !(std::ferror(stdout) && has_hung_up(STDOUT_FILENO)))
        if (!step()) controller_.context().loop.run_once();

    if (controller_.view().over()) announce();  // a partner may leave in the same breath as the game ends

    SaveFile& file = controller_.session().save_file();
    if (input_.is_terminal() && has_shown_board_ && controller_.needs_curtain()) draw_curtain();
    if (!file.is_current()) (void)controller_.session().save_to(file);
    if (failure_.empty()) failure_ = file.trouble();
    print_sentences({file.take_remark()});
    if (file.saved()) print_line(msg("Saved as {0}.", file.path()));
    if (!failure_.empty()) return Failure{failure_};
    return {};
}

// Returns whether it got anywhere; if not, it must wait for the loop.
bool PlainGame::step() {
    const bool awaited = controller_.awaits_player();
    const bool looks_on =
        controller_.session().is_hosted() && (controller_.is_watching() || !has_shown_board_);
    if ((awaited || looks_on) && !awaits_enter_ && !controller_.correction()) announce();
    if (!awaited && !input_.is_terminal() && !script_goes_ahead()) return false;

    const auto line = input_.next();
    if (line) execute(*line);
    done_ |= !line && input_.ended();
    return line || done_;
}

// In a club the next turn may be days away, so what needs no turn does not wait for it. A spectator's script
// that has ended follows the game to its end.
bool PlainGame::script_goes_ahead() {
    constexpr std::array<std::string_view, 7> need_no_turn{"leave", "quit", "adjourn", "board",
                                                           "help",  "say",  "claim"};
    if (!controller_.session().is_hosted() || !controller_.session().settled()) return false;
    const auto line = input_.next();
    if (!line) return input_.ended() && !controller_.is_watching();
    input_.put_back(*line);
    const Command* command = command_in(*line);
    return controller_.is_watching() || trim(*line).empty() || trim(*line).starts_with('#') ||
           is_outer(*line) || (command && std::ranges::count(need_no_turn, command->word) > 0);
}

void PlainGame::announce() {
    if (controller_.needs_handover()) controller_.hand_over();
    if (controller_.is_curtained()) {
        awaits_enter_ = input_.is_terminal();
        if (awaits_enter_) return ask_for_next_player();
        controller_.lift_curtain();
    }
    if (!std::exchange(board_is_stale_, false)) return;
    print_board();
    has_shown_board_ = true;
    const Narrator narrator = controller_.narrator();
    // A board fills the window, and pushes out the words on the move that led to it.
    const auto& log = controller_.view().log();
    const bool retells = input_.is_terminal() && !log.empty() && log.back().is_move();
    print_sentences({retells ? narrator.ply(log.back()).front() : Message{},
                     controller_.view().status().alert, narrator.turn()});
    if (const auto offer = controller_.question(); offer && controller_.needs_curtain())
        print_sentences({narrator.offer(*offer), msg("Type accept or decline.")});
    if (!controller_.view().over()) return;
    for (const auto& lines : {narrator.result(), controller_.session().verdict()})
        for (const Message& line : lines) print_line(line);
}

// The curtain comes first. Below it stands only what both players may know.
void PlainGame::ask_for_next_player() {
    const SeatView& match = controller_.view();
    const Narrator narrator = controller_.narrator();
    if (std::exchange(has_shown_board_, false)) draw_curtain();
    if (!match.log().empty() && match.log().back().is_move()) {
        const LogEntry& last = match.log().back().entry();
        print_line(msg("{0} played {1}.", narrator.side(last.seat), last.event));
    }
    if (const Message& trouble = controller_.session().save_file().trouble(); !trouble.empty())
        print_line(msg("Not saved. {0}", trouble));
    print_line(msg("Pass the keyboard to {0}, who then presses Enter.", narrator.side(controller_.seat())));
}

void PlainGame::execute(const std::string& line) {
    if (std::exchange(awaits_enter_, false)) {
        board_is_stale_ = true;
        return controller_.lift_curtain();
    }
    if (trim(line).empty() || trim(line).starts_with('#')) return;
    if (is_outer(line)) {
        done_ = only_left_ = !outer_.run(line);
        if (done_) input_.put_back(line);
        return;
    }

    // A script cannot change its mind, so only a person is made to type it again.
    if (const Message warning = warning_for(controller_, line);
        !warning.empty() && std::exchange(warned_line_, line) != line) {
        print_sentences({warning, input_.is_terminal() ? msg("Type it again to play it.") : Message{}});
        if (input_.is_terminal()) return;
    }
    const auto view_action = run_command(controller_, line);
    if (!view_action)
        return print_line(msg("Refused \"{0}\": {1}", excerpt(trim(line)), view_action.error()));
    if (*view_action == ViewAction::show_board) print_board();
    if (*view_action == ViewAction::show_help) print_help();
    only_left_ = *view_action == ViewAction::leave;
    done_ |= only_left_ || *view_action == ViewAction::quit;
}

void PlainGame::on_event(const NarratedEvent& event) {
    using enum SessionEvent::Kind;
    // A computer may move before the player whose view this is has come to the keyboard.
    const bool is_private = event.kind == played && controller_.is_curtained() && input_.is_terminal();
    if (event.kind != link && !is_private) print_sentences(event.sentences);
    report_save();
    board_is_stale_ |= event.changes_game();
    if (event.kind == offered && controller_.question()) print_line(msg("Type accept or decline."));
    if (controller_.correction() && event.sentences == controller_.correction()->sentences)
        print_line(msg("Type undo or continue."));
    if (event.kind == link) follow_link();
    if (event.kind == chat) {
        const ChatLine& said = controller_.session().chat().back();
        print_line(msg("{0}: {1}", controller_.narrator().speaker(said), said.text));
    }
    if (!input_.is_terminal() && !controller_.trouble().empty()) {
        failure_ = controller_.trouble();
        done_ = true;
    }
}

void PlainGame::follow_link() {
    using enum LinkStatus::State;
    const auto link = controller_.session().link();
    if (!link) return;
    print_sentences({link->state == connected ? msg("Connected.") : link->trouble});
    if (link->state == connected) give_up_.reset();
    if (link->state == broken) failure_ = link->trouble;
    // Once the game is over, what is left of a script needs no partner.
    const bool script_can_go_on = controller_.view().over() && controller_.session().settled();
    done_ |= link->state == broken || (link->state == left && !input_.is_terminal() && !script_can_go_on);
    if (link->state == waiting && !input_.is_terminal() && !give_up_)
        give_up_ = controller_.context().loop.after(patience_without_link, [this] {
            failure_ = msg("There has been no link for {0} seconds.", patience_without_link.count());
            done_ = true;
        });
}

void PlainGame::report_save() {
    SaveFile& file = controller_.session().save_file();
    print_sentences({file.take_remark()});
    if (std::exchange(reported_trouble_, file.trouble()) != file.trouble() && !file.trouble().empty())
        print_line(msg("Not saved. {0}", file.trouble()));
}

void PlainGame::print_board() const {
    const Context& context = controller_.context();
    const SeatView& match = controller_.view();
    const Scene scene = controller_.view().board().scene(
        {.seat = controller_.seat(), .preferences = context.preferences(match.kind())});
    print_text("");
    print_scene(context, match.kind(), scene, match.lone_human().value_or(Seat::first));
    for (const Seat seat : match.seats()) {
        const std::string clock =
            match.clocks() ? clock_face(*match.config().clock, match.clocks()->left(seat)) : "";
        if (const std::string facts = tr(scene.sides[seat].summary) + "  " + clock; !trim(facts).empty())
            print_line(msg("{0}: {1}", scene.sides[seat].name, trim(facts)));
    }
    for (const Message& line : scene.help) print_line(line);
    if (!controller_.may_act() || match.status().phase == Phase::play) return;
    std::vector<std::string> ways;
    for (const Choice& choice : controller_.view().board().choices(controller_.seat()))
        if (choice.picks.empty()) ways.push_back(choice.action);
    print_line(msg("To go on, type: {0}", join(ways, " | ")));
}

void PlainGame::print_help() const {
    print_line(msg("Type a move, such as {0}, or a command:", controller_.view().kind().move_example));
    for (const Command& command : commands())
        print_text(fmt::format("  {:<16} {}", command_usage(msg(command.usage)), tr(msg(command.help))));
    print_line(msg("Go also takes pass, and in counting dead POINT and resume."));
}

}  // namespace

Result<void> play_plain(Context& context, std::unique_ptr<Session> session) {
    LineInput input(context.loop);
    return play_plain(context, std::move(session), input);
}

Result<void> play_plain(Context& context, std::unique_ptr<Session> session, LineInput& input) {
    return PlainGame(context, std::move(session), input).run();
}

Result<bool> visit_plain(Context& context, std::unique_ptr<Session> session, LineInput& input,
                         OuterCommands outer) {
    PlainGame game(context, std::move(session), input, std::move(outer));
    if (const auto played = game.run(); !played) return played.failure();
    return game.only_left();
}

}  // namespace qiguan::tui
