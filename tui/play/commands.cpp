#include "tui/play/commands.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <filesystem>
#include <system_error>
#include <utility>
#include <vector>

#include "core/base/random.h"
#include "core/base/text.h"
#include "core/os/files.h"
#include "core/storage/file_ending.h"
#include "core/storage/layout_library.h"
#include "core/storage/record_output.h"
#include "tui/translation.h"

namespace qiguan::tui {
namespace {

using Verb = Request::Verb;

Result<ViewAction> finished(const Result<void>& result) {
    if (!result) return result.failure();
    return ViewAction::nothing;
}

template <Verb Asked>
Result<ViewAction> requesting(Controller& controller, std::string_view rest) {
    if (!rest.empty()) return fail("This command takes nothing after it, but got \"{0}\".", excerpt(rest));
    return finished(controller.request(Asked));
}

template <ViewAction Wanted>
Result<ViewAction> leaving_to_view(Controller& /*controller*/, std::string_view /*rest*/) {
    return Wanted;
}

template <Result<void> (Controller::*Member)()>
Result<ViewAction> calling(Controller& controller, std::string_view /*rest*/) {
    return finished((controller.*Member)());
}

// With no offer to answer, the word may be the game's own: Go's players accept a count.
Result<ViewAction> accept_command(Controller& controller, std::string_view rest) {
    if (controller.question() || controller.view().status().phase != Phase::counting)
        return requesting<Verb::accept>(controller, rest);
    return finished(controller.request(Verb::act, std::string(trim("accept " + std::string(rest)))));
}

Result<ViewAction> say_command(Controller& controller, std::string_view rest) {
    if (rest.empty()) return fail("Say what? Write: say TEXT");
    return finished(controller.request(Verb::say, std::string(rest)));
}

Result<std::string> record_file_of(const Session& session, std::string_view path) {
    const auto record = session.record();
    return record ? writer_named_by(session.view().kind(), path)->write(*record) : record.failure();
}

// The layout that the seat has played, or else the one on its board.
Result<std::string> own_layout_file(const SeatView& view) {
    std::vector<std::string> actions;
    for (const Ply& ply : view.log())
        if (ply.entry().seat == view.seat() && !ply.is_move()) actions.push_back(ply.entry().action);
    for (const Choice& choice : view.game().choices(view.seat())) actions.push_back(choice.action);
    for (const std::string& action : actions)
        if (const auto [word, text] = split_first_word(action); word == "layout")
            return view.kind().layouts->write_file(text);
    return fail("This game has no layout of {0}.", view.kind().name_of(view.seat()));
}

Result<ViewAction> save_command(Controller& controller, std::string_view rest) {
    if (rest.size() >= 2 && rest.front() == '"' && rest.back() == '"') rest = rest.substr(1, rest.size() - 2);
    if (rest.empty()) return fail("Save it where? Write: save FILE");
    return finished(save_copy(controller, expand_home(rest)));
}

Result<ViewAction> layout_command(Controller& controller, std::string_view rest) {
    const GameKind& kind = controller.view().kind();
    if (!kind.layouts || controller.view().status().phase != Phase::setup)
        return fail("There are no pieces to arrange now.");
    const auto text = find_layout(kind, rest, derive_seed(seed_for_turn(controller.view()), 1));
    if (!text) return text.failure();
    return finished(controller.request(Verb::act, "layout " + *text));
}

constexpr std::array<Command, 24> command_table{{
    {"undo", "undo", translatable("Take back your last move. Over a link, ask to."), requesting<Verb::undo>},
    {"redo", "redo", translatable("Play again what was taken back."), requesting<Verb::redo>},
    {"hint", "hint", translatable("Suggest a move. Over a link, both players must agree to hints."),
     calling<&Controller::ask_for_hint>},
    {"clue", "clue", translatable("A hint in steps: the idea, the place, the move."),
     calling<&Controller::ask_for_clue>},
    {"threat", "threat", translatable("Say what the opponent threatens."),
     calling<&Controller::ask_for_threat>},
    {"teach", "teach", translatable("Have the coach stop you after a blunder, or no longer."),
     calling<&Controller::toggle_teaching>},
    {"continue", "continue", translatable("Play on when the coach has stopped you."),
     calling<&Controller::play_on>},
    {"estimate", "estimate", translatable("Say who is ahead. Over a link, it needs hints to be allowed."),
     calling<&Controller::ask_for_estimate>},
    {"now", "now", translatable("Make the computer move now."), calling<&Controller::move_now>},
    {"pause", "pause", translatable("Stop or restart a game that you watch."),
     calling<&Controller::toggle_pause>},
    {"resign", "resign", translatable("Give up the game."), requesting<Verb::resign>},
    {"draw", "draw", translatable("Offer a draw."), requesting<Verb::draw>},
    {"accept", "accept", translatable("Accept an offer, or the count at the end of a game of Go."),
     accept_command},
    {"decline", "decline", translatable("Decline an offer."), requesting<Verb::decline>},
    {"rematch", "rematch", translatable("Play again, with the sides swapped."), requesting<Verb::rematch>},
    {"claim", "claim", translatable("Over a link, win on time against a partner who stalls."),
     requesting<Verb::claim>},
    {"adjourn", "adjourn", translatable("Save and leave, to go on another day."),
     leaving_to_view<ViewAction::quit>},
    {"say", translatable("say TEXT"), translatable("Chat with the other player, over a link."), say_command},
    {"layout", translatable("layout TEXT"),
     translatable("In set-up, start with a layout: its letters, its name, a file, or random."),
     layout_command},
    {"save", translatable("save FILE"), translatable("Write a copy of the game."), save_command},
    {"board", "board", translatable("Show the board again."), leaving_to_view<ViewAction::show_board>},
    {"help", "help", translatable("List these commands."), leaving_to_view<ViewAction::show_help>},
    {"leave", "leave", translatable("Leave the board. In a club, go back to the lobby."),
     leaving_to_view<ViewAction::leave>},
    {"quit", "quit", translatable("Save and leave."), leaving_to_view<ViewAction::quit>},
}};

// The first word may be typed in full-width letters, but the rest stays as it is: it may be chat.
std::pair<const Command*, std::string> find_command(std::string_view line) {
    const std::u32string characters = to_code_points(line);
    const auto is_blank = [](char32_t character) {
        return fold_width(character) == U' ' || character == U'\t';
    };
    const auto start = std::ranges::find_if_not(characters, is_blank);
    const auto end = std::find_if(start, characters.end(), is_blank);
    std::string word = to_lower(fold_width(to_utf8({start, end})));
    if (word.starts_with(':')) word.erase(0, 1);
    word = english_command(word);
    if (word == "q" || word == "exit") word = "quit";
    if (word == "?") word = "help";
    const auto found = std::ranges::find(command_table, word, &Command::word);
    const std::string rest = to_utf8({std::find_if_not(end, characters.end(), is_blank), characters.end()});
    return {found == command_table.end() ? nullptr : &*found, std::string(trim(rest))};
}

}  // namespace

std::string action_in(std::string_view line) {
    const auto [word, rest] = split_first_word(line);
    const std::string english = english_command(word);
    return std::string(trim(english == word ? std::string(line) : english + " " + std::string(rest)));
}

std::span<const Command> commands() {
    return command_table;
}

const Command* command_in(std::string_view line) {
    return find_command(line).first;
}

Result<ViewAction> run_command(Controller& controller, std::string_view line) {
    if (const auto [command, rest] = find_command(line); command) return command->run(controller, rest);
    return finished(controller.request(Verb::act, action_in(line)));
}

Message warning_for(const Controller& controller, std::string_view line) {
    if (find_command(line).first || !controller.may_act()) return {};
    const auto action = controller.view().read(action_in(line));
    return action ? action->warning : Message{};
}

Result<void> save_copy(Controller& controller, const std::string& path) {
    Session& session = controller.session();
    const GameKind& kind = controller.view().kind();
    const auto tell_of = [&](auto& file, Result<void> written) {
        if (written) controller.say({msg("Saved as {0}.", printable(path)), file.take_remark()});
        return written;
    };
    if (SaveFile& autosave = session.save_file(); autosave.writes_to(path)) {
        (void)session.save_to(autosave);
        return tell_of(autosave, autosave.trouble().empty() ? Result<void>() : Failure{autosave.trouble()});
    }
    const bool is_layout = names_layout_file(kind, path);
    if (is_layout || writer_named_by(kind, path)) {
        if (auto allowed = check_not_collection({&kind}, path); !allowed) return allowed;
        const auto bytes = is_layout ? own_layout_file(controller.view()) : record_file_of(session, path);
        OwnedFile file(path);
        return bytes ? tell_of(file, file.write(*bytes, is_layout ? Access::secret : Access::usual))
                     : bytes.failure();
    }
    if (auto allowed = check_ending(controller.context().catalog, kind, path); !allowed) return allowed;
    if (session.is_hosted())
        return fail("The club keeps this game. For a copy of its record, give a name that ends in .{0}.",
                    kind.formats.front().extension);
    auto copy = SaveFile::create(path);
    return copy ? tell_of(*copy, session.save_to(*copy)) : copy.failure();
}

}  // namespace qiguan::tui
