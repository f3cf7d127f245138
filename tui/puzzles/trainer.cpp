#include "tui/puzzles/trainer.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <stop_token>
#include <utility>

#include "core/base/text.h"
#include "core/study/tree_cursor.h"
#include "tui/play/commands.h"
#include "tui/play/narration.h"
#include "tui/study/advice.h"

namespace qiguan::tui {
namespace {

Message source_sentence(std::string_view source, bool shows_hanzi) {
    const auto [origin, name] = split_first_word(source);
    const bool is_named = !name.empty() && (shows_hanzi || to_code_points(name).size() == name.size());
    if (origin == "book") return is_named ? msg("From {0}.", name) : msg("From a classical book.");
    if (!is_named) return origin.empty() ? Message{} : msg("Based on a game between masters.");
    return origin == "game" ? msg("From the game {0}.", name) : msg("Based on the game {0}.", name);
}

Message file_comment(const MoveTree::Node& node) {
    const std::string text = printable(node.comment);
    const std::vector<std::string_view> words = split_words(text);
    return Message::verbatim(join({words.begin(), words.end()}, " "));
}

// A line that ends the game in the solver's favour is a mate, to the coach of a game that has mates.
PrincipalVariation hinted_line(const Attempt& attempt) {
    PrincipalVariation line{attempt.solution()};
    const std::unique_ptr<Game> end = attempt.game().clone();
    for (const std::string& action : line.actions) (void)referee_play(*end, end->status().turn, action);
    if (const auto outcome = end->status().outcome;
        outcome && outcome->winner && line.actions.size() % 2 == 1)
        line.score.mate = static_cast<int>(line.actions.size() + 1) / 2;
    return line;
}

}  // namespace

Trainer::Trainer(Context& context, const GameKind& kind, CoursePlan plan, std::function<void()> on_change)
    : context_(context),
      on_change_(std::move(on_change)),
      course_(kind, std::move(plan), !context.is_guest,
              [this](const Message& trouble) { trouble_ = trouble; }) {}

template <class Answer, class Hear>
void Trainer::search(Attempt::Job<Answer> job, const Hear& hear) {
    search_.emplace(context_.loop, [this, job = std::move(job), hear](const std::stop_token& stop,
                                                                      const Task::Deliver& deliver) {
        deliver([this, hear, answer = job(stop)] {
            search_.reset();
            hear(answer);
            if (on_change_) on_change_();
        });
    });
}

Result<bool> Trainer::next() {
    auto problem = course_.next(today());
    if (!problem) return problem.failure();
    if (!*problem) return false;
    auto attempt = Attempt::begin(kind(), **std::move(problem));
    if (!attempt) return attempt.failure();
    is_counted_ = was_helped_ = false;
    rating_change_ = 0;
    begin(*std::move(attempt));
    return true;
}

void Trainer::restart() {
    if (auto attempt = Attempt::begin(kind(), attempt_->problem())) begin(*std::move(attempt));
}

void Trainer::begin(Attempt attempt) {
    search_.reset();
    attempt_ = std::move(attempt);
    told_theme_ = false;
    say(Foreground::plain, {});
    const auto set_task = [this] {
        const std::string& goal = attempt_->problem().puzzle.goal;
        task_ = goal.empty() ? PuzzleTask{} : kind().puzzles->task(attempt_->start(), goal);
    };
    set_task();
    if (!attempt_->lacks_solution()) return;
    search(attempt_->posing(), [this, set_task](const Puzzle& posed) {
        attempt_->take_solution(posed);
        set_task();
        if (!attempt_->lacks_solution()) return;
        attempt_->give_up();
        say(Foreground::bad, {msg("The file gives no solution, and the computer can prove none.")});
    });
}

bool Trainer::awaits_move() const {
    return attempt_ && !is_searching() && !attempt_->has_queued_move() &&
           attempt_->stage() == Attempt::Stage::solving;
}

bool Trainer::is_over() const {
    return attempt_->stage() == Attempt::Stage::solved || attempt_->stage() == Attempt::Stage::shown;
}

void Trainer::say(Foreground colour, std::vector<Message> sentences) {
    std::erase_if(sentences, [](const Message& sentence) { return sentence.empty(); });
    comment_ = std::move(sentences);
    comment_colour_ = colour;
    faulted_.clear();
    hint_.reset();
}

void Trainer::count(PuzzleResult::Kind result) {
    if (std::exchange(is_counted_, true)) return;
    const long before = std::lround(course_.progress().rating.value);
    course_.record(attempt_->problem().puzzle, result, today());
    rating_change_ = std::lround(course_.progress().rating.value) - before;
}

Result<void> Trainer::try_move(std::string_view typed) {
    if (!awaits_move()) return fail("This puzzle is over.");
    const auto action = attempt_->game().parse(attempt_->solver(), action_in(typed));
    if (!action) return action.failure();
    if (const auto known = attempt_->look_up(action->text))
        hear(action->text, *known);
    else
        search(attempt_->ruling(action->text),
               [this, text = action->text](const Result<PuzzleRuling>& ruling) { hear(text, ruling); });
    return {};
}

void Trainer::hear(const std::string& action, const Result<PuzzleRuling>& ruling) {
    if (!ruling) return say(Foreground::bad, {ruling.error()});
    const Message name = name_move(attempt_->game(), attempt_->solver(), action, context_.notation(kind()));
    attempt_->take(action, *ruling);
    switch (ruling->verdict) {
        case PuzzleRuling::Verdict::second_best:
            return say(Foreground::accent, {msg("{0} is not quite it.", name), ruling->explanation.reason});
        case PuzzleRuling::Verdict::fails:
            count(PuzzleResult::Kind::failed);
            say(Foreground::bad, {msg("{0} is wrong.", name), ruling->explanation.reason});
            faulted_ = ruling->explanation.points;
            return;
        case PuzzleRuling::Verdict::solves:
            say(Foreground::good, {msg("{0} is right.", name), file_comment(attempt_->node())});
            if (is_over()) conclude();
    }
}

void Trainer::conclude() {
    const bool is_clean = !is_counted_ && !was_helped_;
    count(was_helped_ ? PuzzleResult::Kind::helped : PuzzleResult::Kind::solved);
    const auto outcome = attempt_->game().status().outcome;
    const Problem& problem = attempt_->problem();
    const bool returns = !is_clean && problem.source != Problem::Source::file &&
                         !course_.progress().is_solved(problem.puzzle.id);
    say(Foreground::good,
        {msg("Solved!"), outcome ? outcome->explanation : task_.success, file_comment(attempt_->node()),
         returns ? msg("It will come back tomorrow.") : Message{}});
}

void Trainer::play_queued_move() {
    const bool was_over = is_over();
    attempt_->play_queued_move();
    if (is_over() && !was_over) conclude();
}

// The first step is the coach's idea where it has a name for one, or else the puzzle's theme.
Result<void> Trainer::give_hint() {
    if (!awaits_move()) return fail("This puzzle is over.");
    was_helped_ = true;
    std::optional<Hint> hint = hint_;
    if (hint) {
        hint->tell_more();
    } else {
        const PrincipalVariation line = hinted_line(*attempt_);
        hint.emplace(kind(), attempt_->game(), attempt_->solver(), line, context_.notation(kind()));
        const Problem& problem = attempt_->problem();
        const bool has_idea = problem.source == Problem::Source::mistake ||
                              !kind().coach.aim(attempt_->game(), line).motif.empty();
        const auto& themes = problem.puzzle.themes;
        const auto theme = std::ranges::find_if(themes.rbegin(), themes.rend(),
                                                [](const std::string& id) { return id != "classical"; });
        if (!has_idea && theme != themes.rend() && attempt_->log().plies().empty() &&
            !std::exchange(told_theme_, true) && !problem.puzzle.goal.starts_with(*theme))
            if (const auto motif = find_theme(kind(), *theme)) {
                say(Foreground::accent, {msg("Hint: the theme is \"{0}\".", (*motif)->title)});
                return {};
            }
        if (!has_idea) hint->tell_more();
    }
    say(Foreground::accent, {hint->sentence()});
    hint_ = std::move(hint);
    return {};
}

void Trainer::retry() {
    if (attempt_->stage() != Attempt::Stage::refuted) return;
    attempt_->retry();
    faulted_.clear();
}

void Trainer::give_up() {
    if (is_over() || attempt_->lacks_solution()) return;
    search_.reset();
    count(PuzzleResult::Kind::failed);
    attempt_->give_up();
    say(Foreground::accent, {msg("This is the solution."), task_.success, file_comment(attempt_->node())});
}

Message Trainer::heading() const {
    if (course_.plan().book)
        return msg("Problem {0} of {1}", course_.book_index() + 1, course_.plan().book->size());
    if (attempt_->problem().source == Problem::Source::mistake) return msg("From your own game");
    return course_.is_daily() ? msg("Daily puzzle") : msg("Puzzle {0}", attempt_->problem().puzzle.id);
}

std::vector<Message> Trainer::task() const {
    const Problem& problem = attempt_->problem();
    const Message side = msg("{0} to play.", kind().name_of(attempt_->solver()));
    if (!problem.mistake.empty()) {
        const Message name =
            name_move(attempt_->start(), attempt_->solver(), problem.mistake, context_.notation(kind()));
        return {side, msg("You played {0} here. Find a better move.", name)};
    }
    std::vector<Message> sentences{side};
    // A file's own words often begin with the same.
    std::string own = file_comment(problem.tree[MoveTree::root]).id();
    if (own.starts_with(side.english())) own.erase(0, side.english().size() + 1);
    if (!task_.sentence.empty() || own.empty())
        sentences.push_back(task_.sentence.empty() ? msg("Find the best move.") : task_.sentence);
    if (!own.empty()) sentences.push_back(Message::verbatim(own));
    return sentences;
}

std::vector<Message> Trainer::details() const {
    const Puzzle& puzzle = attempt_->problem().puzzle;
    if (!is_over() || puzzle.rating == 0) return {};
    std::vector<Message> titles;
    for (const std::string& id : puzzle.themes)
        if (const auto theme = find_theme(kind(), id)) titles.push_back((*theme)->title);
    return {msg("Difficulty {0}: {1}.", puzzle.rating, joined(titles, msg("list|, "))),
            source_sentence(puzzle.source, context_.display().unicode && context_.capabilities.cjk_font)};
}

Message Trainer::standing() const {
    const std::string change = rating_change_ == 0 ? "" : fmt::format(" ({:+})", rating_change_);
    return msg("Your rating: {0}", std::to_string(std::lround(course_.progress().rating.value)) + change);
}

Message Trainer::farewell() const {
    switch (course_.plan().mode) {
        case CoursePlan::Mode::due:
            return msg("No more puzzles are due today. Those that you fail come back here.");
        case CoursePlan::Mode::mistakes:
            return msg("No mistake is waiting. Review a game of yours, and its mistakes become puzzles.");
        case CoursePlan::Mode::book: return msg("That was the last problem.");
        default: return msg("There are no more such puzzles.");
    }
}

Message Trainer::take_trouble() {
    return std::exchange(trouble_, {});
}

Message Trainer::move_name(const Ply& ply) const {
    return name_in(ply.info(), context_.notation(kind()), ply.entry().action);
}

Record Trainer::record() const {
    const Problem& problem = attempt_->problem();
    Record record{.setup = problem.puzzle.setup, .event = problem.title, .tree = problem.tree};
    MoveTree::Id node = MoveTree::root;
    for (const Ply& ply : attempt_->log().plies())
        if (const auto child = find_or_add(record.tree, node, ply.entry().seat, ply.entry().action))
            node = *child;
    return record;
}

}  // namespace qiguan::tui
