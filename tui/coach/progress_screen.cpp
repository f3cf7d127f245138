#include "tui/coach/progress_screen.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/text.h"
#include "core/study/progress.h"
#include "tui/translation.h"
#include "tui/widgets/frame.h"
#include "tui/widgets/text_layout.h"

namespace qiguan::tui {
namespace {

constexpr int levels_width = 27;
constexpr int scale_width = 6;
constexpr int most_motifs_shown = 5;
constexpr double least_rating_span = 200;

// The latest ratings as columns, with a scale on the left.
void draw_history(Canvas& canvas, Box box, std::span<const Rating> history, bool has_blocks) {
    constexpr std::u32string_view eighths = U" ▁▂▃▄▅▆▇█";
    const int room = box.width - scale_width;
    history = history.last(std::min<std::size_t>(history.size(), room));
    const auto [least, most] = std::ranges::minmax(history, {}, &Rating::value);
    const double top = 50 * std::ceil(most.value / 50);
    const double bottom = std::min(50 * std::floor(least.value / 50) - 50, top - least_rating_span);
    write_right(canvas, {box.x + scale_width - 1, box.y}, std::to_string(std::lround(top)),
                {Foreground::faint});
    write_right(canvas, {box.x + scale_width - 1, box.y + box.height - 1},
                std::to_string(std::lround(bottom)), {Foreground::faint});
    const int column_width = std::clamp(room / static_cast<int>(history.size()), 1, 3);
    for (int game = 0; game < std::ssize(history); ++game) {
        const long height = std::lround(8 * box.height * (history[game].value - bottom) / (top - bottom));
        for (int row = 0; row < box.height; ++row) {
            const long part = std::clamp(height - 8 * row, 0L, 8L);
            const char32_t glyph = has_blocks ? eighths[part] : part >= 6 ? U'#' : part >= 2 ? U'.' : U' ';
            canvas.write({box.x + scale_width + game * column_width, box.y + box.height - 1 - row},
                         to_utf8(std::u32string(std::max(column_width - 1, 1), glyph)), {Foreground::good});
        }
    }
}

class ProgressScreen final : public Screen {
public:
    explicit ProgressScreen(Shell& shell) : Screen(shell) {
        const auto is_played = [](const GameKind* kind) { return !read_results(*kind).empty(); };
        const auto played = std::ranges::find_if(context().catalog, is_played);
        show(played == context().catalog.end() ? 0 : played - context().catalog.begin());
    }

    void draw(Canvas& canvas) override {
        const Message status = !trouble_.empty() ? trouble_
                               : results_.empty()
                                   ? msg("Finish a game against the computer, and it will be counted here.")
                                   : msg("Two wins in a row, without undo or hints, suggest the next level.");
        const Box page = draw_frame(
            canvas, {.title = tr(msg("Your results")),
                     .status = tr(status),
                     .keys = {{msg("Left/Right"), msg("progress|game")}, {msg("Esc"), msg("back")}}});
        draw_tabs(canvas, {page.x + 2, page.y + 1});
        const Box body{page.x + 2, page.y + 3, page.width - 4, page.height - 3};
        draw_levels(canvas, {body.x, body.y, levels_width, body.height});
        const Box right{body.x + levels_width + 3, body.y, body.width - levels_width - 3, body.height};
        const int graph_rows = std::clamp(right.height - most_motifs_shown - 5, 3, 14);
        draw_rating(canvas, {right.x, right.y, right.width, graph_rows + 2});
        draw_motifs(canvas, {right.x, right.y + graph_rows + 3, right.width, right.height - graph_rows - 3});
    }

    void on_key(const Key& key) override {
        const std::size_t games = context().catalog.size();
        if (key.is(Key::Code::right) || key.is('l') || key.is(Key::Code::tab)) show((game_ + 1) % games);
        if (key.is(Key::Code::left) || key.is('h')) show((game_ + games - 1) % games);
        for (std::size_t game = 0; game < tabs_.size(); ++game)
            if (key.is(Key::Code::click) && tabs_[game].contains(key.spot)) show(game);
        if (key.leaves() || key.confirms()) close();
    }

private:
    const GameKind& kind() const { return *context().catalog[game_]; }

    void show(std::size_t game) {
        game_ = game;
        results_ = read_results(kind());
        history_ = rating_history(kind(), results_);
        const auto motifs = missed_motifs(kind(), [this](const Message& damage) { trouble_ = damage; });
        if (!motifs) trouble_ = motifs.error();
        motifs_ = motifs ? *motifs : std::vector<MotifCount>();
    }

    void draw_tabs(Canvas& canvas, Spot spot) {
        tabs_.clear();
        for (const GameKind* each : context().catalog) {
            const bool is_shown = each == &kind();
            const std::string title = is_shown ? "[" + tr(each->title) + "]" : " " + tr(each->title) + " ";
            tabs_.push_back({spot.x, spot.y, width_of(title), 1});
            spot.x = canvas.write(spot, title,
                                  is_shown ? Style{Foreground::accent, Background::none, true}
                                           : Style{Foreground::faint}) +
                     1;
        }
    }

    // "3-0-1": won, drawn and lost.
    std::string tally(std::optional<int> level) const {
        using enum GameResult::Kind;
        const auto count = [&](GameResult::Kind outcome) {
            return std::ranges::count_if(results_, [&](const GameResult& result) {
                return result.kind == outcome && result.level == level.value_or(result.level);
            });
        };
        if (count(won) + count(helped) + count(drawn) + count(lost) == 0) return ".";
        return fmt::format("{}-{}-{}", count(won) + count(helped), count(drawn), count(lost));
    }

    void draw_levels(Canvas& canvas, Box box) const {
        const auto write_row = [&](int row, const std::string& name, const std::string& rating,
                                   const std::string& games, Style style) {
            canvas.write({box.x, box.y + row}, name, style);
            write_right(canvas, {box.x + 14, box.y + row}, rating, style);
            write_right(canvas, {box.right(), box.y + row}, games, style);
        };
        const std::optional<int> next = suggested_level(results_);
        write_row(0, tr(msg("Level")), tr(msg("Rating")), tr(msg("results|W-D-L")), {Foreground::accent});
        for (int level = lowest_level; level <= highest_level; ++level)
            write_row(level, fmt::format("{}{:>3}", level == next ? '>' : ' ', level),
                      std::to_string(rating_of_level(kind(), level)), tally(level),
                      level == next ? Style{Foreground::good, Background::none, true} : Style{});
        write_row(highest_level + 2, tr(msg("In all")), "", tally(std::nullopt), {Foreground::accent});
        if (next)
            write_row(highest_level + 3, tr(msg("Next level")), "", std::to_string(*next),
                      {Foreground::good});
    }

    void draw_rating(Canvas& canvas, Box box) const {
        if (history_.empty()) {
            canvas.write(box.corner(), tr(msg("No rating yet")), {Foreground::accent});
        } else {
            canvas.write(box.corner(),
                         tr(msg("Your rating: {0}, give or take {1}", std::lround(history_.back().value),
                                std::lround(history_.back().deviation))),
                         {Foreground::accent, Background::none, true});
            draw_history(canvas, {box.x, box.y + 2, box.width, box.height - 2}, history_,
                         context().display().look != Look::ascii);
        }
        canvas.write({box.x, box.y + 1},
                     tr(msg("On a scale where level 1 is {0}.", rating_of_level(kind(), lowest_level))),
                     {Foreground::faint});
    }

    void draw_motifs(Canvas& canvas, Box box) const {
        canvas.write(box.corner(), tr(msg("What you miss most")), {Foreground::accent});
        if (motifs_.empty())
            canvas.write({box.x, box.y + 1}, tr(msg("Review your games to find out.")), {Foreground::faint});
        for (int row = 0;
             row < std::min({static_cast<int>(motifs_.size()), most_motifs_shown, box.height - 1}); ++row) {
            write_right(canvas, {box.x + 4, box.y + row + 1}, std::to_string(motifs_[row].count));
            canvas.write({box.x + 6, box.y + row + 1}, tr(motifs_[row].title));
        }
    }

    std::size_t game_ = 0;
    std::vector<GameResult> results_;
    std::vector<Rating> history_;
    std::vector<MotifCount> motifs_;
    std::vector<Box> tabs_;
    Message trouble_;
};

}  // namespace

void open_progress(Shell& shell) {
    shell.open<ProgressScreen>();
}

}  // namespace qiguan::tui
