#include "tui/study/gauges.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "core/base/text.h"
#include "tui/study/advice.h"
#include "tui/translation.h"
#include "tui/widgets/text_layout.h"

namespace qiguan::tui {
namespace {

constexpr PerTeam<Foreground> gauge_colours{Foreground::accent, Foreground::faint};
// How the cells of a column are drawn, by how full they are. Blocks all rise from the bottom, so a hanging
// one is a reversed one.
constexpr int steps_per_cell = 8;
constexpr std::u32string_view block_cells = U" ▁▂▃▄▅▆▇█";
constexpr PerTeam<std::u32string_view> ascii_cells{U" ...:::##", U" ''':::##"};

void fill_solid(Canvas& canvas, Box box, Team team, const DisplayOptions& display) {
    if (display.colours == 0) return canvas.fill(box, {}, team == Team::first ? '#' : '=');
    canvas.fill(box, {.foreground = gauge_colours[team], .reverse = true});
}

// The judged moves that fall into a column, as a range of indexes. Each move has at least one column.
std::pair<std::size_t, std::size_t> moves_of_column(const Review& review, int column, int width) {
    const auto index_at = [&](std::int64_t number) -> std::size_t {
        return std::ranges::lower_bound(review.moves, number, {}, &JudgedMove::number) - review.moves.begin();
    };
    const std::int64_t first = std::int64_t{column} * review.move_count / width + 1;
    const std::int64_t next = std::int64_t{column + 1} * review.move_count / width + 1;
    return {index_at(first), index_at(std::max(next, first + 1))};
}

void draw_column(Canvas& canvas, Spot axis, int reach, double expectation) {
    const Team leader = expectation >= 0.5 ? Team::first : Team::second;
    const int direction = leader == Team::first ? -1 : 1;
    const auto steps = static_cast<int>(std::lround(std::abs(2 * expectation - 1) * reach * steps_per_cell));
    for (int row = 0; row < reach && row * steps_per_cell < steps; ++row) {
        const int filled = std::min(steps - row * steps_per_cell, steps_per_cell);
        // A full block would leave a hairline between the rows.
        const bool hangs = canvas.has_lines() && (leader == Team::second || filled == steps_per_cell);
        const std::u32string_view cells = canvas.has_lines() ? block_cells : ascii_cells[leader];
        canvas.write({axis.x, axis.y + direction * (row + 1)},
                     to_utf8(cells.substr(hangs ? steps_per_cell - filled : filled, 1)),
                     {.foreground = gauge_colours[leader], .reverse = hangs});
    }
}

// Returns the room that is left for the columns, which has an odd number of rows.
Box draw_axes(Canvas& canvas, Box room, int move_count, const MoveNumbers& numbers,
              const PerTeam<Message>& sides) {
    const int gutter =
        2 + std::max({width_of("100%"), width_of(tr(sides[Team::first])), width_of(tr(sides[Team::second]))});
    const int reach = (room.height - 2) / 2;
    const Box box{room.x + gutter, room.y, room.width - gutter, 2 * reach + 1};
    const int axis = box.y + reach;
    const Style faint{Foreground::faint};
    const std::u32string_view parts = canvas.has_lines() ? U"│┤┼─" : U"|++-";
    canvas.fill({box.x - 1, box.y, 1, box.height}, faint, parts[0]);
    canvas.fill({box.x, axis, box.width, 1}, faint, parts[3]);
    for (const int y : {box.y, axis, box.bottom() - 1}) {
        write_right(canvas, {box.x - 1, y}, y == axis ? "50%" : "100%", faint);
        canvas.fill({box.x - 1, y, 1, 1}, faint, parts[y == axis ? 2 : 1]);
    }
    write_right(canvas, {box.x - 1, box.y + 1}, tr(sides[Team::first]), {gauge_colours[Team::first]});
    write_right(canvas, {box.x - 1, box.bottom() - 2}, tr(sides[Team::second]),
                {gauge_colours[Team::second]});
    if (move_count == 0) return box;
    canvas.write({box.x, box.bottom()}, "1", faint);
    if (move_count > 3)
        write_centred(canvas, {box.x, box.bottom(), box.width, 1},
                      std::to_string(numbers.of(move_count / 2 + 1)), faint);
    write_right(canvas, {box.right(), box.bottom()}, std::to_string(numbers.of(move_count)), faint);
    return box;
}

}  // namespace

PerTeam<Message> gauge_names(const GameKind& kind, const Scene& scene) {
    if (!kind.has_allies()) return {scene.sides[Seat::first].name, scene.sides[Seat::second].name};
    PerTeam<std::string> initials;
    for (const Seat seat : kind.seats())
        initials[kind.team_of(seat)] += to_utf8(to_code_points(tr(kind.name_of(seat))).substr(0, 1));
    return {Message::verbatim(initials[Team::first]), Message::verbatim(initials[Team::second])};
}

void draw_balance(Canvas& canvas, Box line, double expectation, const PerTeam<Message>& sides,
                  const DisplayOptions& display) {
    const int percent = percent_of(expectation);
    const int start =
        canvas.write(line.corner(), tr(sides[Team::first]) + " " + std::to_string(percent) + "% ");
    const int end = write_right(canvas, {line.right(), line.y}, " " + tr(sides[Team::second]));
    const auto filled = static_cast<int>(std::lround(expectation * (end - start)));
    fill_solid(canvas, {start, line.y, filled, 1}, Team::first, display);
    fill_solid(canvas, {start + filled, line.y, end - start - filled, 1}, Team::second, display);
}

std::optional<std::size_t> move_in_column(const Review& review, int column, int width) {
    const auto [first, end] = moves_of_column(review, column, width);
    if (first == end) return std::nullopt;
    const auto moves = review.moves.begin();
    return std::ranges::max_element(moves + static_cast<std::ptrdiff_t>(first),
                                    moves + static_cast<std::ptrdiff_t>(end), {}, &JudgedMove::loss) -
           moves;
}

Box draw_graph(Canvas& canvas, Box room, const Review& review, const MoveNumbers& numbers,
               std::optional<std::size_t> marked, const PerTeam<Message>& sides,
               const DisplayOptions& display) {
    const Box box = draw_axes(canvas, room, review.move_count, numbers, sides);
    const int reach = box.height / 2;
    const int axis = box.y + reach;
    bool is_marked = false;
    for (int column = 0; column < box.width; ++column) {
        const auto [first, end] = moves_of_column(review, column, box.width);
        if (first == end) continue;
        double sum = 0;
        for (std::size_t index = first; index < end; ++index) sum += review.standing(index);
        const Spot spot{box.x + column, axis};
        draw_column(canvas, spot, reach, sum / static_cast<double>(end - first));

        const bool shows_mark = marked >= first && marked < end;
        const std::size_t worst = *move_in_column(review, column, box.width);
        const bool begins_blunder = marked && review.moves[worst].grade() == Grade::blunder &&
                                    (column == 0 || move_in_column(review, column - 1, box.width) != worst);
        if (begins_blunder) canvas.write(spot, "?", {Foreground::bad, Background::none, true});
        if (shows_mark && !std::exchange(is_marked, true))
            canvas.write(spot, begins_blunder ? "?" : "|",
                         {Foreground::cursor, Background::cursor, true, display.colours == 0});
    }
    return box;
}

}  // namespace qiguan::tui
