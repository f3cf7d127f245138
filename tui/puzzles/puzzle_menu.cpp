#include "tui/puzzles/puzzle_menu.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <iterator>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/base/random.h"
#include "tui/puzzles/puzzle_screen.h"
#include "tui/study/file_picker.h"
#include "tui/translation.h"
#include "tui/widgets/filter_list.h"
#include "tui/widgets/menu_screen.h"
#include "tui/widgets/popup.h"

namespace qiguan::tui {
namespace {

// The course belongs to the menu below, which is refreshed only when it is on top again.
class ThemeMenu final : public MenuScreen {
public:
    ThemeMenu(Shell& shell, Course& course) : MenuScreen(shell), course_(course) { count(); }

    void on_return() override {
        course_.refresh();
        count();
    }

private:
    Message title() const override { return msg("{0}  themes", course_.kind().title); }
    Rows rows() override { return rows_; }

    void count() {
        rows_.clear();
        for (const Motif& theme : course_.kind().puzzles->themes) {
            int all = 0;
            int solved = 0;
            for (const PuzzleSet::Entry& entry : course_.set().entries()) {
                if (!entry.has_theme(theme.id)) continue;
                ++all;
                solved += course_.progress().is_solved(entry.id) ? 1 : 0;
            }
            if (all == 0) continue;
            const auto open = [this, id = theme.id] {
                open_puzzle_screen(shell(), course_.kind(), {.theme = id, .seed = fresh_seed()});
            };
            rows_.push_back({.label = theme.title,
                             .choose = open,
                             .value = msg("{0} of {1} solved", solved, all),
                             .help = msg("Rated puzzles of this theme only.")});
        }
    }

    Course& course_;
    Rows rows_;
};

class ProblemList final : public FilterListScreen {
public:
    ProblemList(Shell& shell, Course& course, std::shared_ptr<const ProblemBook> book)
        : FilterListScreen(shell), course_(course), book_(std::move(book)) {
        select_unsolved();
    }

    void on_return() override {
        course_.refresh();
        select_unsolved();
    }

private:
    Frame frame() const override {
        return {.title = tr(course_.kind().title) + "  " + book_->name(),
                .status = tr(msg("Problems: {0}. Type a name or a number to find one.", book_->size()))};
    }

    // Empty for a problem that cannot be read.
    const std::string& id_of(std::size_t index) const {
        const auto [place, is_new] = ids_.try_emplace(index);
        if (is_new)
            if (const auto problem = book_->read(index)) place->second = problem->puzzle.id;
        return place->second;
    }

    Entry entry(std::size_t index) const override {
        Entry entry{
            fmt::format("{:>{}}  {}", index + 1, std::to_string(book_->size()).size(), book_->title(index))};
        if (!course_.progress().puzzles.contains(id_of(index))) return entry;
        const bool is_solved = course_.progress().is_solved(id_of(index));
        return {entry.text, tr(is_solved ? msg("puzzle|solved") : msg("puzzle|failed")),
                is_solved ? Foreground::good : Foreground::bad};
    }

    void choose(std::size_t index) override {
        open_puzzle_screen(shell(), course_.kind(),
                           {.mode = CoursePlan::Mode::book, .book = book_, .first = index});
    }

    void select_unsolved() {
        std::size_t index = 0;
        while (index < book_->size() && course_.progress().is_solved(id_of(index))) ++index;
        show_entries(book_->size(), index % book_->size());
    }

    Course& course_;
    std::shared_ptr<const ProblemBook> book_;
    mutable std::map<std::size_t, std::string> ids_;
};

class PuzzleMenu final : public MenuScreen {
public:
    PuzzleMenu(Shell& shell, const GameKind* kind) : MenuScreen(shell) {
        std::ranges::copy_if(context().catalog, std::back_inserter(games_),
                             [](const GameKind* each) { return each->puzzles != nullptr; });
        const auto latest = kind || context().is_guest ? Result<std::string>(kind ? kind->id : "")
                                                       : latest_puzzle_game(trouble());
        const auto found = std::ranges::find(games_, latest ? *latest : "", &GameKind::id);
        show(found == games_.end() ? 0 : static_cast<std::size_t>(found - games_.begin()));
        menu().select(1);
    }

    void on_return() override { show(game_); }

    // The game changes from any row.
    void on_key(const Key& key) override {
        if (key.is(Key::Code::left) || key.is(Key::Code::right))
            return change_game(key.is(Key::Code::left) ? -1 : 1);
        MenuScreen::on_key(key);
    }

private:
    std::vector<KeyHint> more_keys() const override { return {{msg("Left/Right"), msg("progress|game")}}; }
    void change_game(int step) { show((game_ + (step < 0 ? games_.size() - 1 : 1)) % games_.size()); }
    Message title() const override { return msg("Puzzles"); }
    const GameKind& kind() const { return *games_[game_]; }
    OnDamage trouble() {
        return [this](const Message& reason) { report(Failure{reason}); };
    }

    void show(std::size_t game) {
        game_ = game;
        course_.emplace(kind(), CoursePlan{CoursePlan::Mode::due}, !context().is_guest, trouble());
        due_ = course_->due_count(today());
        mistakes_ = course_->mistake_count(today());
        solved_ = std::ranges::count_if(course_->set().entries(), [this](const PuzzleSet::Entry& entry) {
            return course_->progress().is_solved(entry.id);
        });
    }

    std::vector<Message> introduction() const override {
        return {msg("Your puzzle rating is {0}. You have solved {1} of {2}.",
                    std::lround(course_->progress().rating.value), solved_, course_->set().entries().size())};
    }

    void open_book(const std::string& path) {
        auto book = ProblemBook::open(kind(), path);
        if (!book) return tell(shell(), msg("This file cannot be opened"), {book.error()});
        const auto shared = std::make_shared<const ProblemBook>(*std::move(book));
        if (shared->size() == 1)
            return open_puzzle_screen(shell(), kind(), {.mode = CoursePlan::Mode::book, .book = shared});
        shell().open<ProblemList>(*course_, shared);
    }

    Message daily_value() const {
        const int streak = course_->progress().daily_streak(today());
        if (course_->progress().daily_days.contains(today())) return msg("done; days in a row: {0}", streak);
        return streak > 0 ? msg("waiting; days in a row: {0}", streak) : msg("daily|waiting");
    }

    Rows rows() override {
        using enum CoursePlan::Mode;
        const auto opener = [this](CoursePlan::Mode mode) {
            return
                [this, mode] { open_puzzle_screen(shell(), kind(), {.mode = mode, .seed = fresh_seed()}); };
        };
        std::vector<Message> titles;
        for (const GameKind* each : games_)
            titles.push_back(each == &kind() ? msg("puzzle|[{0}]", each->title) : each->title);
        Rows rows{{.label = msg("puzzle|Game"),
                   .choose = [this] { change_game(1); },
                   .key = 'g',
                   .value = joined(titles, Message::verbatim("  ")),
                   .help = kind().puzzles->credit},
                  {.label = msg("Rated puzzles"),
                   .choose = opener(rated),
                   .key = '1',
                   .help = msg("Puzzles that suit your rating, mixed with those that are due again."),
                   .gap_above = true},
                  {.label = msg("Daily puzzle"),
                   .choose = opener(daily),
                   .key = '2',
                   .value = daily_value(),
                   .help = msg("One a day, and the same for everybody.")},
                  {.label = msg("Choose a theme"),
                   .choose = [this] { shell().open<ThemeMenu>(*course_); },
                   .key = '3',
                   .help = msg("Practise one kind of puzzle.")},
                  {.label = msg("Failed puzzles"),
                   .choose = opener(due),
                   .key = '4',
                   .value = due_ > 0 ? msg("{0} due", due_) : Message{},
                   .help = msg("A failed puzzle comes back the next day, and then less and less often.")},
                  {.label = msg("Your own mistakes"),
                   .choose = opener(mistakes),
                   .key = '5',
                   .value = mistakes_ > 0 ? msg("{0} to solve", mistakes_) : Message{},
                   .help = msg("Review a game of yours, and its mistakes become puzzles.")}};
        const auto pick = [this] {
            pick_path(shell(), folder_, msg("Open problems"),
                      [this](const std::string& path) { open_book(path); });
        };
        if (!context().is_guest)
            rows.push_back({.label = msg("Open problems"),
                            .choose = pick,
                            .key = '6',
                            .value = msg("a file or a folder"),
                            .help = msg("Solve problems of your own, in SGF, XQF, PGN or another format.")});
        return rows;
    }

    Catalog games_;
    std::size_t game_ = 0;
    std::optional<Course> course_;
    std::size_t due_ = 0;
    std::size_t mistakes_ = 0;
    std::ptrdiff_t solved_ = 0;
    std::string folder_ = ".";
};

}  // namespace

void open_puzzles(Shell& shell, const GameKind* kind) {
    shell.open<PuzzleMenu>(kind);
}

}  // namespace qiguan::tui
