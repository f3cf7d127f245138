#include "tui/plain/replay.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "core/os/files.h"
#include "core/storage/drafts.h"
#include "core/storage/record_output.h"
#include "tui/library/explorer_panel.h"
#include "tui/plain/line_input.h"
#include "tui/plain/line_output.h"
#include "tui/puzzles/group_inquiry.h"
#include "tui/study/advice.h"
#include "tui/study/commentary.h"
#include "tui/study/record_commands.h"
#include "tui/terminal/signals.h"
#include "tui/translation.h"
#include "tui/widgets/text_layout.h"

namespace qiguan::tui {
namespace {

constexpr std::size_t most_printed_variations = 20;
constexpr std::size_t most_printed_games = 40;
constexpr Milliseconds plain_analysis_time{2000};
constexpr int plain_analysis_lines = 3;
constexpr std::size_t plain_analysis_moves = 8;

class PlainReplay {
public:
    PlainReplay(Context& context, RecordFile file) : context_(context), file_(std::move(file)) {}

    Result<void> open_game(std::size_t index);
    void run(LineInput& input);

private:
    struct Verb {
        const char* usage;  // starts with the word
        const char* help;
        Result<void> (PlainReplay::*run)(std::string_view rest);
    };
    static const std::array<Verb, 21> verbs;

    Narrator narrator() const { return {tree_->here(), context_.notation(*file_.kind)}; }
    Result<void> execute(std::string_view line);
    void print_place() const;
    void step_on(int entries);
    void keep_edits() const;

    Result<void> next(std::string_view count);
    Result<void> back(std::string_view count);
    Result<void> go(std::string_view number);
    Result<void> all(std::string_view /*rest*/);
    Result<void> variation(std::string_view number);
    Result<void> main_line(std::string_view /*rest*/);
    Result<void> board(std::string_view /*rest*/);
    Result<void> hint(std::string_view /*rest*/);
    Result<void> life(std::string_view name);
    Result<void> explore(std::string_view source);
    Result<void> save(std::string_view path);
    Result<void> comment(std::string_view text);
    Result<void> mark(std::string_view rest);
    Result<void> set(std::string_view rest);
    template <Result<void> (TreeCursor::*Change)()>
    Result<void> edit(std::string_view /*rest*/);
    Result<void> list(std::string_view words);
    Result<void> game(std::string_view number);
    Result<void> help(std::string_view /*rest*/);

    Context& context_;
    RecordFile file_;
    bool is_typed_ = false;
    std::optional<TreeCursor> tree_;
};

const std::array<PlainReplay::Verb, 21> PlainReplay::verbs{{
    {"next [N]", translatable("One move on, or N. An empty line does it too."), &PlainReplay::next},
    {"back [N]", translatable("One move back, or N."), &PlainReplay::back},
    {"go N", translatable("Go to that move. 0 is the start."), &PlainReplay::go},
    {"all", translatable("All the moves from here on."), &PlainReplay::all},
    {"variation N", translatable("Follow that variation."), &PlainReplay::variation},
    {"main", translatable("Back to the game"), &PlainReplay::main_line},
    {"board", translatable("Print the board."), &PlainReplay::board},
    {"hint", translatable("The computer's best moves here."), &PlainReplay::hint},
    {"life P", translatable("In Go, whether the group on that point can live."), &PlainReplay::life},
    {"explore [mine]", translatable("The moves that masters play here, or those of your library."),
     &PlainReplay::explore},
    {"comment TEXT", translatable("Write a comment"), &PlainReplay::comment},
    {"mark P WHAT", translatable("Put a triangle, square, circle, cross or label on a point."),
     &PlainReplay::mark},
    {"set ID VALUE", translatable("Change the game's information. set alone lists the IDs."),
     &PlainReplay::set},
    {"delete", translatable("Delete from here on"), &PlainReplay::edit<&TreeCursor::delete_from_here>},
    {"promote", translatable("Make this the main line"), &PlainReplay::edit<&TreeCursor::promote>},
    {"undo", translatable("Undo the last edit"), &PlainReplay::edit<&TreeCursor::undo>},
    {"redo", translatable("Redo the edit"), &PlainReplay::edit<&TreeCursor::redo>},
    {"save FILE", translatable("Write the record, with your edits."), &PlainReplay::save},
    {"list [WORDS]", translatable("List the file's games, or those with these words."), &PlainReplay::list},
    {"game N", translatable("Open that game of the file."), &PlainReplay::game},
    {"help", translatable("These commands. quit leaves."), &PlainReplay::help},
}};

Result<int> number_in(std::string_view text, std::optional<int> fallback = std::nullopt) {
    const std::optional<int> number = text.empty() ? fallback : parse_int(fold_width(text));
    if (number < 0) return fail("Give a number.");
    return *number;
}

Result<Point> point_named(const Scene& scene, std::string_view name) {
    const auto cell =
        std::ranges::find(scene.cells, to_lower(name), [](const Cell& one) { return to_lower(one.name); });
    if (cell == scene.cells.end()) return fail("There is no point {0} on the board.", excerpt(name));
    return scene.point(static_cast<int>(cell - scene.cells.begin()));
}

Result<void> PlainReplay::open_game(std::size_t index) {
    auto record = file_.read(index);
    auto replay = record ? TreeCursor::open(*file_.kind, *std::move(record)) : record.failure();
    if (!replay) return replay.failure();
    keep_edits();
    tree_ = *std::move(replay);
    print_line(file_.size() == 1 ? file_.kind->title
                                 : msg("{0}, game {1} of {2}", file_.kind->title, index + 1, file_.size()));
    for (const auto& [name, value] : record_details(tree_->record(), narrator()))
        print_line(msg("{0}: {1}", name, value));
    if (const auto draft = find_draft(tree_->record().origin))
        print_line(msg("Your unsaved edits are kept in {0}.", *draft));
    (void)board("");
    print_place();
    return {};
}

void PlainReplay::print_place() const {
    const Narrator teller = narrator();
    if (const std::string last = sentences(describe_last_step(*tree_, teller)); !last.empty())
        print_text(fmt::format("{}. {}", tree_->here().move_count(), last));
    const std::string comment = comment_with_name(*tree_);
    for (const std::string_view line : Lines(comment)) print_text(fmt::format("    {}", line));

    const MoveTree::Node& node = tree_->record().tree[tree_->node()];
    if (!node.properties.empty()) {
        const Scene scene = tree_->here().board().scene({});
        std::vector<std::string> marks;
        if (const std::string_view glyph = glyph_of(node.properties); !glyph.empty())
            marks.emplace_back(glyph);
        for (const Label& label : shown_marks(*tree_, scene))
            marks.push_back(scene.at(label.point).name + ' ' + label.text);
        if (!marks.empty()) print_line(msg("{0}: {1}", msg("Marks"), join(marks, ", ")));
    }
    if (node.first_child != node.last_child) {
        std::vector<std::string> names;
        for (const Continuation& next : continuations(*tree_, teller, most_printed_variations))
            names.push_back(fmt::format("({}) {}", names.size() + 1, tr(next.name)));
        print_line(msg("{0}: {1}", msg("Variations"), join(names, "  ")));
    }
    print_sentences(describe_end(*tree_, teller));
}

void PlainReplay::step_on(int entries) {
    for (; entries > 0 && !tree_->at_end(); --entries) {
        tree_->step(1);
        print_place();
    }
}

Result<void> PlainReplay::next(std::string_view count) {
    const auto entries = number_in(count, 1);
    if (!entries) return entries.failure();
    if (tree_->at_end()) return fail("The record ends here.");
    step_on(*entries);
    return {};
}

Result<void> PlainReplay::back(std::string_view count) {
    const auto moves = number_in(count, 1);
    return moves ? go(std::to_string(std::max(tree_->here().move_count() - *moves, 0))) : moves.failure();
}

Result<void> PlainReplay::go(std::string_view number) {
    const auto move = number_in(number);
    if (!move) return move.failure();
    tree_->go_to_move(*move);
    print_place();
    return board("");
}

Result<void> PlainReplay::all(std::string_view /*rest*/) {
    step_on(INT32_MAX);
    return board("");
}

Result<void> PlainReplay::variation(std::string_view number) {
    const auto place = number_in(number);
    if (!place) return place.failure();
    const std::vector<MoveTree::Id> children = tree_->record().tree.children(tree_->node());
    if (*place == 0 || *place > std::ssize(children)) return fail("There is no such variation here.");
    tree_->go_to(children[*place - 1]);
    print_place();
    return {};
}

Result<void> PlainReplay::main_line(std::string_view /*rest*/) {
    tree_->leave_variation();
    print_place();
    return board("");
}

Result<void> PlainReplay::board(std::string_view /*rest*/) {
    print_scene(context_, *file_.kind, tree_->here().board().scene({}));
    return {};
}

Result<void> PlainReplay::hint(std::string_view /*rest*/) {
    if (tree_->here().over()) return fail("The game is over.");
    const Seat seat = next_to_act(tree_->here().status());
    const Game& view = tree_->here(seat).game();
    const SearchLimits limits{.move_time = plain_analysis_time,
                              .threads = context_.threads(),
                              .lines = plain_analysis_lines,
                              .analysing = true};
    const auto analysis = context_.make_adviser(*file_.kind)->think(view, seat, limits, {}, {});
    if (!analysis) return analysis.failure();
    for (const PrincipalVariation& line : analysis->lines) {
        const auto names = name_line(view, seat, line, context_.notation(*file_.kind), plain_analysis_moves);
        print_text(
            fmt::format("{:>6}  {}", score_text(line.score), tr(joined(names, Message::verbatim(" ")))));
    }
    return {};
}

Result<void> PlainReplay::life(std::string_view name) {
    const GameKind& kind = *file_.kind;
    if (!GroupInquiry::is_offered(kind)) return fail("{0} has no groups.", kind.title);
    const Game& game = tree_->here().board();
    const auto point = point_named(game.scene({}), fold_width(name));
    const auto status = point ? kind.puzzles->group_status(game, *point, {}) : point.failure();
    if (!status) return status.failure();
    print_sentences(status->sentences);
    return {};
}

Result<void> PlainReplay::explore(std::string_view source) {
    const GameKind& kind = *file_.kind;
    if (!kind.master_games) return fail("There is no explorer for {0}.", kind.title);
    if (!source.empty() && search_key(source) != "mine") return fail("Type explore, or explore mine.");
    const Game& game = tree_->here().game();
    const Library library(context_.catalog, print_line);
    if (auto ready = source.empty() ? Result<void>() : library.add_finished_saves(); !ready) return ready;
    const auto rows = source.empty() ? master_moves(kind, game) : library.explore(game);
    if (!rows) return rows.failure();

    const Narrator teller = narrator();
    print_sentences({opening_title(game.opening())});
    if (rows->empty()) print_line(msg("No game went on from here."));
    for (const ExplorerRow& row : *rows | std::views::take(most_printed_variations)) {
        const auto [first, draws, second] = result_shares(row.tally);
        print_line(msg("{0}: played {1}; {2} {3}, draws {4}, {5} {6}",
                       teller.action_name(next_to_act(game.status()), row.action()), row.tally.games,
                       teller.side(Seat::first), first, draws, teller.side(Seat::second), second));
    }
    return {};
}

Result<void> PlainReplay::save(std::string_view path) {
    if (path.empty()) return fail("Give it a name.");
    const auto origin = save_record(context_.catalog, *file_.kind, tree_->record(), expand_home(path));
    if (!origin) return origin.failure();
    tree_->note_written(*origin);
    print_line(msg("Saved as {0}.", path));
    if (is_same_file(file_.path, origin->path))
        if (auto file = open_record_file({file_.kind}, file_.path)) file_ = *std::move(file);
    return {};
}

Result<void> PlainReplay::comment(std::string_view text) {
    tree_->set_comment(text);
    return {};
}

Result<void> PlainReplay::mark(std::string_view rest) {
    const auto [name, what] = split_first_word(rest);
    if (std::ranges::count(move_glyphs, name) > 0 || name.empty()) return tree_->set_glyph(name);
    const auto point = point_named(tree_->here().board().scene({}), name);
    if (!point) return point.failure();
    if (const auto* kind = std::ranges::find(mark_kinds, what, &MarkKind::id); kind != mark_kinds.end())
        toggle_mark(*tree_, *point, *kind);
    else
        tree_->set_mark({*point, what.empty() ? "" : "LB", std::string(what)});
    return {};
}

Result<void> PlainReplay::set(std::string_view rest) {
    const auto [id, value] = split_first_word(rest);
    return set_information_field(*tree_, id, std::string(value));
}

template <Result<void> (TreeCursor::*Change)()>
Result<void> PlainReplay::edit(std::string_view /*rest*/) {
    auto done = (*tree_.*Change)();
    if (done) print_place();
    return done;
}

// Only a person's edits are kept: a script can be run again.
void PlainReplay::keep_edits() const {
    if (!is_typed_ || !tree_ || !tree_->changed()) return;
    const auto kept = keep_draft(*file_.kind, tree_->record());
    print_line(kept ? msg("Your unsaved edits are kept in {0}.", *kept) : kept.error());
}

Result<void> PlainReplay::list(std::string_view words) {
    std::size_t found = 0;
    for (std::size_t index = 0; file_.games && index < file_.size(); ++index)
        if (const std::string title = file_.games->title(index);
            holds_words(title, words) && found++ < most_printed_games)
            print_text(fmt::format("{}  {}", index + 1, title));
    print_line(msg("Games found: {0}", found));
    return {};
}

Result<void> PlainReplay::game(std::string_view number) {
    const auto place = number_in(number);
    if (!place || *place == 0) return fail("Give a number.");
    return open_game(*place - 1);
}

// NOLINTNEXTLINE(readability-make-member-function-const): the table holds members of one type.
Result<void> PlainReplay::help(std::string_view /*rest*/) {
    print_line(msg("Type a move, such as {0}, or a command:", file_.kind->move_example));
    for (const Verb& verb : verbs)
        print_text(
            fmt::format("  {:<18} {}", command_usage(Message::verbatim(verb.usage)), tr(msg(verb.help))));
    return {};
}

Result<void> PlainReplay::execute(std::string_view line) {
    if (line.empty()) return next("");
    const auto [word, rest] = split_first_word(line);
    for (const Verb& verb : verbs)
        if (split_first_word(verb.usage).first == english_command(to_lower(fold_width(word))))
            return (this->*verb.run)(rest);
    auto tried = tree_->try_move(line);
    if (tried) print_place();
    return tried;
}

void PlainReplay::run(LineInput& input) {
    if (input.is_terminal()) print_line(msg("Press Enter for the next move. Type help for the commands."));
    bool was_told = is_typed_ = input.is_terminal();
    // While there are edits, a hang-up ends the input and not the program.
    std::optional<Signals> signals;
    bool is_interrupted = false;
    for (std::optional<std::string> typed;;) {
        if (is_typed_ && tree_->changed() && !signals)
            signals.emplace(context_.loop, std::initializer_list<int>{SIGINT, SIGTERM, SIGHUP},
                            [&](int /*number*/) { is_interrupted = true; });
        context_.loop.run_until([&] { return (typed = input.next()) || input.ended() || is_interrupted; });
        if (!typed) break;
        const std::string_view line = trim(*typed);
        // The second half of a script's CRLF is no request for a move.
        if (line.starts_with('#') || (line.empty() && !input.is_terminal())) continue;
        was_told = true;
        if (const std::string word = english_command(to_lower(fold_width(line)));
            word == "quit" || word == "q" || word == "leave")
            break;
        if (const auto done = execute(line); !done)
            print_line(line.empty() ? done.error()
                                    : msg("Refused \"{0}\": {1}", excerpt(line), done.error()));
    }
    keep_edits();
    if (!was_told) (void)all("");
}

}  // namespace

Result<void> replay_plain(Context& context, RecordFile file, std::size_t index) {
    LineInput input(context.loop);
    return replay_plain(context, std::move(file), index, input);
}

Result<void> replay_plain(Context& context, RecordFile file, std::size_t index, LineInput& input) {
    PlainReplay replay(context, std::move(file));
    auto opened = replay.open_game(index);
    if (opened) replay.run(input);
    return opened;
}

}  // namespace qiguan::tui
