#include "tui/study/review_screen.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <memory>
#include <stop_token>
#include <string>
#include <utility>
#include <vector>

#include "core/os/task.h"
#include "core/storage/engine_settings.h"
#include "core/study/progress.h"
#include "tui/coach/demonstration.h"
#include "tui/coach/quiz.h"
#include "tui/play/move_numbers.h"
#include "tui/study/advice.h"
#include "tui/study/gauges.h"
#include "tui/study/play_on.h"
#include "tui/study/viewer.h"
#include "tui/translation.h"
#include "tui/widgets/text_layout.h"

namespace qiguan::tui {
namespace {

// With the row of numbers.
constexpr int lowest_graph = 6;
constexpr int highest_graph = 22;
// Kept free for a reason and its heading, so that the lists seldom jump from one move to the next.
constexpr int reason_rows = 5;

class ReviewScreen final : public StudyScreen {
public:
    ReviewScreen(Shell& shell, TreeCursor replay, Seat own, const ReviewPlan& plan);

    void draw(Canvas& canvas) override;

private:
    // A row of the lists of worst moves.
    struct Listed {
        std::size_t index;  // into the review's moves
        Message better;
        Box drawn;
    };

    std::vector<KeyBinding> bindings() override;
    bool on_own_key(const Key& key) override;
    std::vector<KeyHint> own_key_help() const override;

    const JudgedMove& move() const { return review_.moves[*selected_]; }
    void finish(const Result<Review>& review);
    void select(std::size_t index);
    void select_listed(int step);
    void click(Spot spot);
    void show_why();
    void try_again();
    Frame frame() const;
    Overlay mark_moves() const;
    Section graph_section(int rows);
    Section move_section(int width) const;
    Section worst_section(Team team, int rows);
    void draw_listed(Canvas& canvas, Box line, Listed& listed) const;

    TreeCursor tree_;
    Advice advice_;
    Seat own_;
    Review review_;
    std::optional<std::size_t> selected_;
    std::vector<Listed> listed_;
    Box graph_;
    std::optional<Task> task_;  // while the review is under way
};

ReviewScreen::ReviewScreen(Shell& shell, TreeCursor replay, Seat own, const ReviewPlan& plan)
    : StudyScreen(shell, replay.kind()),
      tree_(std::move(replay)),
      advice_(kind(), tree_.record(), tree_.last_node(), context().notation(kind())),
      own_(own) {
    board().face(edge_of(kind(), tree_.here().board().scene({}), own));
    const auto engines = std::make_shared<std::vector<std::unique_ptr<Engine>>>(
        context().make_reviewers(kind(), default_engine(context().settings, kind())));
    // The worker only reads the record, which nothing here changes.
    task_.emplace(context().loop, [this, engines, plan, last = tree_.last_node()](
                                      const std::stop_token& stop, const Task::Deliver& deliver) {
        const auto progress = [&](const Review& so_far) {
            deliver([this, so_far] {
                review_ = so_far;
                if (!review_.moves.empty()) tree_.go_to_move(review_.moves.back().number);
            });
        };
        const auto review = review_game(kind(), tree_.record(), last, *engines, plan, stop, progress);
        Message trouble;
        if (review && !context().is_guest)
            if (const auto kept = keep_own_mistakes(kind(), tree_.record(), *review,
                                                    [&](const Message& damage) { trouble = damage; });
                !kept)
                trouble = kept.error();
        deliver([this, review, trouble] {
            if (!trouble.empty()) flash(trouble, Foreground::bad);
            finish(review);
        });
    });
}

void ReviewScreen::finish(const Result<Review>& review) {
    task_.reset();
    if (!review || review->moves.empty()) {
        close();
        if (!review) tell(shell(), msg("This game cannot be reviewed"), {review.error()});
        return;
    }
    review_ = *review;
    std::vector<Seat> seats = seats_from(kind(), own_);
    std::ranges::stable_partition(seats,
                                  [this](Seat seat) { return kind().team_of(seat) == kind().team_of(own_); });
    for (const Seat seat : seats)
        for (const std::size_t index : review_.worst(seat, worst_moves_listed))
            listed_.push_back({index, advice_.better_name(review_.moves[index])});
    select(listed_.empty() ? review_.moves.size() - 1 : listed_.front().index);
}

// The board shows what the mover had before them.
void ReviewScreen::select(std::size_t index) {
    selected_ = std::min(index, review_.moves.size() - 1);
    tree_.go_to(tree_.record().tree[move().node].parent);
}

void ReviewScreen::select_listed(int step) {
    const auto count = std::ssize(listed_);
    const auto place = std::ranges::find(listed_, *selected_, &Listed::index) - listed_.begin();
    if (count > 0) select(listed_[place == count ? 0 : (place + step + count) % count].index);
}

void ReviewScreen::click(Spot spot) {
    for (const Listed& listed : listed_)
        if (listed.drawn.contains(spot)) select(listed.index);
    if (!graph_.contains(spot)) return;
    if (const auto index = move_in_column(review_, spot.x - graph_.x, graph_.width)) select(*index);
}

void ReviewScreen::show_why() {
    if (move().grade() == Grade::sound) return flash(msg("Nothing is wrong with this move."));
    const SeatView& view = tree_.here(move().seat);
    open_demonstration(shell(), kind(), view.game(), &view.board(), move(), board().facing());
}

// This move, and then that side's later mistakes.
void ReviewScreen::try_again() {
    if (move().grade() == Grade::sound) return report(offer_play_on(shell(), tree_));
    std::vector<JudgedMove> mistakes{move()};
    for (const JudgedMove& later : review_.moves)
        if (later.number > move().number && later.seat == move().seat && later.grade() >= Grade::mistake)
            mistakes.push_back(later);
    open_retry(shell(), tree_, mistakes, board().facing());
}

std::vector<KeyBinding> ReviewScreen::bindings() {
    if (task_)
        return {{0, msg("Stop and show results"), [this] {
                     if (task_) task_->hurry();
                 }}};
    const auto replay = [this] {
        if (Viewer* viewer = open_viewer(shell(), kind(), advice_.annotated(review_), own_))
            viewer->go_to(move().node);
    };
    return {{'w', msg("Show why"), [this] { show_why(); }, msg("why")},
            {'t', msg("Try this position again"), [this] { try_again(); }, msg("try again")},
            {'o', msg("Play on from here"), [this] { report(offer_play_on(shell(), tree_)); }},
            {'v', msg("Replay with the notes"), replay, msg("replay")},
            {'s', msg("Save with the notes..."), [this] { ask_to_write(advice_.annotated(review_), {}); },
             msg("save")}};
}

bool ReviewScreen::on_own_key(const Key& key) {
    using enum Key::Code;
    if (task_) {
        if (key.confirms()) task_->hurry();
        return key.confirms();
    }
    if (key.is(up) || key.is('k') || key.is(wheel_up)) select_listed(-1);
    if (key.is(down) || key.is('j') || key.is(wheel_down)) select_listed(1);
    if ((key.is(left) || key.is('h')) && selected_ > 0) select(*selected_ - 1);
    if (key.is(right) || key.is('l')) select(*selected_ + 1);
    if (key.is(home) || key.is(end)) select(key.is(home) ? 0 : review_.moves.size());
    if (key.is(Key::Code::click)) this->click(key.spot);
    if (key.confirms()) open_bindings();
    return false;
}

std::vector<KeyHint> ReviewScreen::own_key_help() const {
    return {{msg("Up/Down"), msg("Go through each side's worst moves.")},
            {msg("Left/Right"), msg("Go through all the moves. A click on the graph goes there.")},
            {context().display().look == Look::pictures ? msg("mark|Hollow arrow") : Message::verbatim("! !"),
             msg("On the board: the mistake.")},
            {context().display().look == Look::pictures ? msg("mark|Solid arrow") : Message::verbatim("{ }"),
             msg("On the board: the better move, or the played one if it is sound.")},
            {Message::verbatim("??  ?  ?!"), msg("A blunder, a mistake and an inaccuracy.")}};
}

Frame ReviewScreen::frame() const {
    Frame frame{.title = tr(msg("{0}  review", kind().title))};
    if (task_) {
        const bool checking = !review_.moves.empty() && review_.moves.back().number == review_.move_count;
        frame.status =
            tr(checking ? msg("Looking again at the worst moves...") : msg("Judging the moves..."));
        frame.keys = {{msg("Enter"), msg("stop early")}};
        return frame;
    }
    frame.corner = tr(MoveNumbers(tree_.line()).name(move().number, review_.move_count));
    frame.status = sentences(advice_.verdict(move()));
    frame.keys = {{msg("Up/Down"), msg("worst moves")}, {msg("Left/Right"), msg("step")}};
    return frame;
}

Overlay ReviewScreen::mark_moves() const {
    if (!selected_) return {};
    const std::vector<Choice> choices = tree_.here(move().seat).game().choices(move().seat);
    const std::vector<Point> played = picks_of(choices, tree_.record().tree[move().node].action);
    if (move().grade() == Grade::sound) return {.hint = played};
    Overlay overlay{.hint = picks_of(choices, move().best.actions.front())};
    overlay.add_move(played, Tone::bad);
    overlay.areas.push_back({move().explanation.points, Tone::bad});
    return overlay;
}

Section ReviewScreen::graph_section(int rows) {
    return {tr(msg("Who is ahead")), rows, rows, 0, [this](Canvas& canvas, Box box) {
                graph_ = draw_graph(canvas, box, review_, advice_.numbers(), selected_,
                                    gauge_names(kind(), tree_.here().board().scene({})), context().display());
            }};
}

Section ReviewScreen::move_section(int width) const {
    constexpr std::size_t moves_of_best_line = 8;
    const auto chance = [](const Score& score) { return percent_of(score.expectation); };
    const std::vector<Message> line = name_line(tree_.here(move().seat).game(), move().seat, move().best,
                                                context().notation(kind()), moves_of_best_line);
    return text_section(
        msg("This move"),
        {{tr(msg("Played {0}: {1}%", advice_.played_name(move()), chance(move().played.score)))},
         {tr(msg("Best {0}: {1}%", line.front(), chance(move().best.score))), {Foreground::good}},
         {line.size() > 1 ? tr(joined(line, Message::verbatim(" "))) : "", {Foreground::faint}}},
        width, 2);
}

void ReviewScreen::draw_listed(Canvas& canvas, Box line, Listed& listed) const {
    constexpr int number_end = 4;
    constexpr int mark_width = 3;
    const JudgedMove& judged = review_.moves[listed.index];
    const Background background = listed.index == selected_ ? Background::bar : Background::none;
    const int column = (line.width - number_end - 1) / 2;
    listed.drawn = line;
    canvas.fill(line, {.background = background});
    if (listed.index == selected_) canvas.write(line.corner(), ">", {Foreground::accent, background, true});
    write_right(canvas, {line.x + number_end, line.y},
                std::to_string(MoveNumbers(tree_.line()).of(judged.number)), {Foreground::faint, background});
    const Spot played{line.x + number_end + 1, line.y};
    const int end = canvas.write(played, shorten(tr(advice_.played_name(judged)), column - mark_width),
                                 {.background = background});
    canvas.write({end + 1, line.y}, grade_mark(judged.grade()), {Foreground::bad, background, true});
    canvas.write(played + Spot{column + 1, 0}, shorten(tr(msg("best {0}", listed.better)), column - 1),
                 {Foreground::good, background});
}

// It scrolls to the selected row if it has not room for all.
Section ReviewScreen::worst_section(Team team, int rows) {
    std::vector<Listed*> own;
    for (Listed& listed : listed_)
        if (review_.moves[listed.index].team == team) own.push_back(&listed);
    const int count = static_cast<int>(own.size());
    const int height = std::clamp(count, 1, std::max(rows, 1));
    std::vector<Message> players;
    for (const Seat seat : kind().seats())
        if (kind().team_of(seat) == team)
            players.push_back(msg(
                "{0}: {1}", advice_.side(seat),
                kind().has_allies()
                    ? Message::verbatim(std::to_string(std::lround(review_.accuracy(seat).value_or(0))) + "%")
                    : Advice::accuracy(review_, seat)));
    return {tr(joined(players, msg("list|, "))), height, height, 0,
            [this, own, count](Canvas& canvas, Box box) {
                if (own.empty())
                    canvas.write({box.x + 1, box.y}, tr(msg("no mistakes found")), {Foreground::faint});
                const auto place =
                    static_cast<int>(std::ranges::find(own, *selected_, &Listed::index) - own.begin());
                const int first = place == count ? 0 : std::max(place - box.height + 1, 0);
                for (int row = 0; row < std::min(count, box.height); ++row)
                    draw_listed(canvas, {box.x, box.y + row, box.width, 1}, *own[first + row]);
            }};
}

void ReviewScreen::draw(Canvas& canvas) {
    const Seat mover = selected_ ? move().seat : own_;
    const Scene scene = tree_.here(mover).game().scene({.seat = mover});
    Overlay overlay = mark_moves();
    const BoardPage page = draw_page(canvas, scene, std::move(overlay), frame());

    // The reason comes first, then the lists, and the graph has the rest in an even number of rows.
    constexpr int headings_and_gaps = 8;
    constexpr int move_rows = 4;
    Section why = text_section(msg("Why"), std::vector{selected_ ? move().explanation.reason : Message{}},
                               page.panel.width, -1);
    why.least = why.wanted;
    const int list_rows = static_cast<int>(std::max<std::size_t>(listed_.size(), 2));
    const int spare = page.panel.height - headings_and_gaps - move_rows - reason_rows -
                      (task_ ? 2 * static_cast<int>(worst_moves_listed) : list_rows);
    const int graph_rows = std::clamp(spare, lowest_graph, highest_graph) & ~1;
    std::vector<Section> sections{graph_section(graph_rows)};
    if (task_) {
        sections.push_back({tr(msg("Reviewing: {0}%", percent_of(review_.share_done))), 1, 1, 0,
                            [this](Canvas& onto, Box box) {
                                write_progress(onto, box.corner(), box.width, review_.share_done);
                            }});
    } else {
        for (Listed& listed : listed_) listed.drawn = {};
        const int rows = (page.panel.height - graph_rows - std::max(reason_rows, why.wanted + 1) - 4) / 2;
        for (const Team team : {kind().team_of(own_), other(kind().team_of(own_))})
            sections.push_back(worst_section(team, rows));
        sections.push_back(why);
        sections.push_back(move_section(page.panel.width));
        if (const Message gaps = Advice::gaps(review_); !gaps.empty())
            sections.push_back(
                text_section(msg("Notes"), std::vector{gaps}, page.panel.width, 1, {Foreground::faint}));
    }
    draw_sections(canvas, page.panel, sections);
}

}  // namespace

void open_review(Shell& shell, const GameKind& kind, Result<Record> record, std::optional<MoveTree::Id> last,
                 Seat own, ReviewPlan plan) {
    auto replay = record ? TreeCursor::open(kind, *std::move(record)) : record.failure();
    if (!replay) return tell(shell, msg("This game cannot be reviewed"), {replay.error()});
    if (last) replay->go_to(*last);
    replay->go_to_move(0);
    shell.open<ReviewScreen>(*std::move(replay), own, plan);
}

}  // namespace qiguan::tui
