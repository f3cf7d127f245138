#include "tui/plain/puzzles.h"

#include <fmt/format.h>

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "core/base/text.h"
#include "tui/plain/line_input.h"
#include "tui/plain/line_output.h"
#include "tui/puzzles/trainer.h"
#include "tui/translation.h"

namespace qiguan::tui {
namespace {

class PlainPuzzles {
public:
    PlainPuzzles(Context& context, const GameKind& kind, CoursePlan plan)
        : context_(context), trainer_(context, kind, std::move(plan)) {}

    Result<void> next();
    void run();

private:
    struct Verb {
        const char* word;
        const char* help;
        Result<void> (PlainPuzzles::*run)();
    };
    static const std::array<Verb, 7> verbs;

    const Attempt& attempt() const { return trainer_.attempt(); }
    void wait() {
        context_.loop.run_until([this] { return !trainer_.is_searching(); });
    }
    void print_trouble() { print_sentences({trainer_.take_trouble()}); }
    void print_puzzle();
    void print_outcome();
    Result<void> execute(std::string_view line);

    Result<void> hint();
    Result<void> solution();
    Result<void> again();
    Result<void> board();
    Result<void> help();

    Context& context_;
    Trainer trainer_;
    bool is_finished_ = false;
};

const std::array<PlainPuzzles::Verb, 7> PlainPuzzles::verbs{{
    {"hint", translatable("A hint. Ask again for more."), &PlainPuzzles::hint},
    {"solution", translatable("Show the solution"), &PlainPuzzles::solution},
    {"next", translatable("Next puzzle"), &PlainPuzzles::next},
    {"skip", translatable("Next puzzle"), &PlainPuzzles::next},
    {"again", translatable("Solve it again"), &PlainPuzzles::again},
    {"board", translatable("Print the board."), &PlainPuzzles::board},
    {"help", translatable("These commands. quit leaves."), &PlainPuzzles::help},
}};

Result<void> PlainPuzzles::next() {
    const Result<bool> found = trainer_.next();
    print_trouble();
    if (!found) return found.failure();
    is_finished_ = !*found;
    if (is_finished_)
        print_line(trainer_.farewell());
    else
        print_puzzle();
    return {};
}

void PlainPuzzles::print_puzzle() {
    wait();
    print_text(tr(trainer_.kind().title) + "  " + tr(trainer_.heading()));
    print_line(msg("{0}: {1}", msg("record|Position"), attempt().start().position()));
    (void)board();
    print_sentences(trainer_.task());
    print_sentences(trainer_.comment());
}

// A refutation is played out and printed, and then taken back for another try.
void PlainPuzzles::print_outcome() {
    wait();
    const bool was_over = trainer_.is_over();
    const bool is_refuted = attempt().stage() == Attempt::Stage::refuted;
    const bool has_moves = attempt().has_queued_move();
    print_sentences(trainer_.comment());
    while (attempt().has_queued_move()) {
        const std::size_t before = attempt().log().plies().size();
        trainer_.play_queued_move();
        if (attempt().log().plies().size() == before) continue;
        const Ply& ply = attempt().log().plies().back();
        print_sentences(
            {msg("{0} played {1}.", trainer_.kind().name_of(ply.entry().seat), trainer_.move_name(ply)),
             ply.info().detail});
    }
    if (has_moves) (void)board();
    if (trainer_.is_over() && !was_over) print_sentences(trainer_.comment());
    if (is_refuted) {
        trainer_.retry();
        print_line(msg("That is taken back. Try another move."));
    }
    if (trainer_.is_over()) {
        print_sentences(trainer_.details());
        if (attempt().problem().puzzle.rating > 0) print_line(trainer_.standing());
        print_line(msg("Type next for another puzzle."));
    }
    print_trouble();
}

Result<void> PlainPuzzles::hint() {
    auto given = trainer_.give_hint();
    if (given) print_sentences(trainer_.comment());
    return given;
}

Result<void> PlainPuzzles::solution() {
    if (trainer_.is_over()) return fail("This puzzle is over.");
    trainer_.give_up();
    print_outcome();
    return {};
}

Result<void> PlainPuzzles::again() {
    trainer_.restart();
    print_puzzle();
    return {};
}

Result<void> PlainPuzzles::board() {
    const Scene scene = attempt().game().scene({});
    print_scene(context_, trainer_.kind(), scene, attempt().solver());
    return {};
}

// NOLINTNEXTLINE(readability-make-member-function-const): the table holds members of one type.
Result<void> PlainPuzzles::help() {
    print_line(msg("Type a move, such as {0}, or a command:", trainer_.kind().move_example));
    for (const Verb& verb : verbs)
        print_text(
            fmt::format("  {:<18} {}", command_usage(Message::verbatim(verb.word)), tr(msg(verb.help))));
    return {};
}

Result<void> PlainPuzzles::execute(std::string_view line) {
    const std::string word = english_command(to_lower(fold_width(line)));
    is_finished_ = word == "quit" || word == "q" || word == "leave";
    if (is_finished_) return {};
    if (line.empty() && trainer_.is_over()) return next();
    for (const Verb& verb : verbs)
        if (verb.word == word) return (this->*verb.run)();
    if (line.empty()) return {};
    auto tried = trainer_.try_move(line);
    if (tried) print_outcome();
    return tried;
}

void PlainPuzzles::run() {
    if (is_finished_) return;
    LineInput input(context_.loop);
    if (input.is_terminal()) print_line(msg("Type a move, or help for the commands."));
    while (!is_finished_) {
        const std::optional<std::string> typed = input.wait();
        if (!typed) return;
        const std::string_view line = trim(*typed);
        // The second half of a script's CRLF is no request for the next puzzle.
        if (line.starts_with('#') || (line.empty() && !input.is_terminal())) continue;
        if (const auto done = execute(line); !done)
            print_line(line.empty() ? done.error()
                                    : msg("Refused \"{0}\": {1}", excerpt(line), done.error()));
    }
}

}  // namespace

Result<void> solve_puzzles_plain(Context& context, const GameKind& kind, CoursePlan plan) {
    PlainPuzzles puzzles(context, kind, std::move(plan));
    auto opened = puzzles.next();
    if (opened) puzzles.run();
    return opened;
}

}  // namespace qiguan::tui
