#include "tui/study/results_screen.h"

#include <algorithm>
#include <array>
#include <string>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "core/storage/player_stats.h"
#include "tui/preferences.h"
#include "tui/screens/new_game.h"
#include "tui/translation.h"
#include "tui/widgets/frame.h"
#include "tui/widgets/text_layout.h"

namespace qiguan::tui {
namespace {

constexpr int level_column_width = 12;
constexpr int results_rows = highest_level + 7;

// "3-0-1": won, drawn and lost. Empty if there was no game.
std::string tally_text(const std::vector<GameResult>& results, std::optional<int> level) {
    using enum GameResult::Kind;
    const auto count = [&](GameResult::Kind kind) {
        return std::ranges::count_if(results, [&](const GameResult& result) {
            return result.kind == kind && result.level == level.value_or(result.level);
        });
    };
    if (count(won) + count(helped) + count(drawn) + count(lost) == 0) return "";
    return join({std::to_string(count(won) + count(helped)), std::to_string(count(drawn)),
                 std::to_string(count(lost))},
                "-");
}

class ResultsScreen final : public Screen {
public:
    explicit ResultsScreen(Shell& shell) : Screen(shell) {
        for (const GameKind* kind : context().catalog) results_.push_back(read_results(*kind));
    }

    void draw(Canvas& canvas) override {
        const bool has_none = std::ranges::all_of(results_, &std::vector<GameResult>::empty);
        const Message status = has_none
                                   ? msg("Finish a game against the computer, and it will be counted here.")
                                   : msg("Two wins in a row, without undo or hints, suggest the next level.");
        const Box page = draw_frame(
            canvas,
            {.title = tr(msg("Your results")), .status = tr(status), .keys = {{msg("Esc"), msg("back")}}});
        const Box table{page.x + 3, page.y + std::max((page.height - results_rows) / 3, 1), page.width - 6,
                        0};
        const int rows_y = table.y + 4;
        canvas.write(table.corner(), tr(msg("Games won, drawn and lost against the computer")),
                     {Foreground::faint});
        canvas.write({table.x, rows_y - 2}, tr(msg("Level")), {Foreground::accent});
        for (int level = lowest_level; level <= highest_level; ++level)
            write_right(canvas, {table.x + 3, rows_y + level - 1}, std::to_string(level));
        for (const int y : {rows_y - 1, rows_y + highest_level})
            canvas.fill({table.x, y, table.width, 1}, {Foreground::faint}, '-');
        canvas.write({table.x, rows_y + highest_level + 1}, tr(msg("In all")), {Foreground::accent});
        canvas.write({table.x, rows_y + highest_level + 2}, tr(msg("Next level")), {Foreground::accent});

        const int width = (table.width - level_column_width) / static_cast<int>(results_.size());
        for (int game = 0; game < std::ssize(results_); ++game)
            draw_game(canvas, {table.x + level_column_width + game * width, rows_y, width, 1}, game);
    }

    void on_key(const Key& key) override {
        if (key.leaves() || key.confirms()) close();
    }

private:
    // `cell` is that of the lowest level.
    void draw_game(Canvas& canvas, Box cell, int game) const {
        const auto write_row = [&](int row, const std::string& text, Style style) {
            write_centred(canvas, {cell.x, cell.y + row, cell.width, 1}, text.empty() ? "." : text,
                          text.empty() ? Style{Foreground::faint} : style);
        };
        const std::vector<GameResult>& results = results_[game];
        const std::optional<int> next = suggested_level(results);
        write_row(-2, tr(context().catalog[game]->title), {Foreground::accent, Background::none, true});
        for (int level = lowest_level; level <= highest_level; ++level)
            write_row(level - 1, tally_text(results, level), {.bold = level == next});
        write_row(highest_level + 1, tally_text(results, std::nullopt), {});
        write_row(highest_level + 2, next ? std::to_string(*next) : "",
                  {Foreground::good, Background::none, true});
    }

    std::vector<std::vector<GameResult>> results_;
};

}  // namespace

void open_results(Shell& shell) {
    shell.open<ResultsScreen>();
}

std::optional<Row> next_level_row(Shell& shell, const SeatView& match, std::function<void()> leave) {
    if (!counts_as_result(match)) return std::nullopt;
    const GameKind& kind = match.kind();
    const std::optional<int> level = suggested_level(read_results(kind));
    if (!level || level == opponent_level(match)) return std::nullopt;
    return Row{msg("Try level {0} next", *level), [&shell, &kind, level, leave = std::move(leave)] {
                   // If the settings cannot be written, the value still holds for this run.
                   (void)shell.change_setting(new_game_prefix(kind) + ".level", std::to_string(*level));
                   leave();
                   open_new_game(shell, kind);
               }};
}

}  // namespace qiguan::tui
