#include "tui/widgets/panel.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <string_view>
#include <utility>

#include "core/base/text.h"
#include "tui/painters/marks.h"
#include "tui/translation.h"
#include "tui/widgets/text_layout.h"

namespace qiguan::tui {
namespace {

constexpr int panel_indent = 2;

// Equal pieces are counted: "Pawn x3" takes less room than three pawns.
std::string listed_pieces(const std::vector<Piece>& pieces, const DisplayOptions& display) {
    std::vector<std::pair<std::string, int>> counts;
    for (const Piece& piece : pieces) {
        std::string glyph = piece_glyph(piece, display);
        if (glyph.empty()) glyph = "?";
        const auto found = std::ranges::find(counts, glyph, &std::pair<std::string, int>::first);
        if (found == counts.end())
            counts.emplace_back(glyph, 1);
        else
            ++found->second;
    }
    std::vector<std::string> words;
    words.reserve(counts.size());
    for (const auto& [glyph, count] : counts)
        words.push_back(count > 1 ? glyph + "x" + std::to_string(count) : glyph);
    return words.empty() ? tr(msg("pieces|none")) : join(words, " ");
}

// Lines break only between words, since a piece's name may be two Hanzi.
std::vector<std::string> card_details(const SidePanel& side, int width, const DisplayOptions& display) {
    std::vector<std::string> lines{tr(side.summary)};
    if (side.pieces_caption.empty()) return lines;
    lines.back() += (side.summary.empty() ? "" : "  ") + tr(side.pieces_caption);
    const std::string pieces = listed_pieces(side.pieces, display);
    for (const std::string_view word : split_words(pieces)) {
        if (width_of(lines.back()) + 1 + width_of(word) > width)
            lines.emplace_back(word);
        else
            lines.back().append(" ").append(word);
    }
    return lines;
}

// Around the rows of a heading and what it heads, and on the row below them.
void draw_panel_border(Canvas& canvas, Box box, Foreground colour) {
    draw_border(canvas, {box.x - 1, box.y, box.width + 3, box.height + 1}, {colour});
}

// A player's card, laid out: the side and the player, and lines of details under them.
struct CardLayout {
    std::string side;
    std::vector<std::string> details;
    std::optional<Seat> army;  // whose colour the name wears, where there are more than two to tell apart
    int clock_row = 0;         // a later one, if the clock would cut the player's name short

    int rows() const { return 1 + static_cast<int>(details.size()); }
};

CardLayout lay_out_card(const PlayerCard& card, int width, const DisplayOptions& display) {
    CardLayout layout{tr(card.side.name), card_details(card.side, width - panel_indent, display)};
    const int room = width - panel_indent - width_of(card.clock) - 2;
    if (card.clock.empty() ||
        width_of(layout.side) + 2 + width_of(card.who) + (display.has_lines ? 2 : -1) <= room)
        return layout;
    layout.clock_row = 1;
    if (width_of(layout.details.front()) > room) layout.details.insert(layout.details.begin(), "");
    return layout;
}

void draw_card(Canvas& canvas, Box box, const PlayerCard& card, const CardLayout& layout) {
    const bool is_framed = canvas.has_lines();
    if (is_framed)
        draw_panel_border(canvas, {box.x, box.y, box.width, layout.rows()},
                          card.to_act ? Foreground::accent : Foreground::faint);
    const Style name_style{card.to_act ? Foreground::accent : Foreground::plain, Background::none, true};
    const std::string_view pointer = is_framed ? (card.to_act ? " ► " : " ") : card.to_act ? "> " : "  ";
    const int start = canvas.write(box.corner(), std::string(pointer) + layout.side + " ", name_style);
    if (layout.army)
        canvas.write({start - 1 - width_of(layout.side), box.y}, layout.side,
                     {Foreground::on_tile, tile_colours[*layout.army], true});
    if (!card.who.empty())
        canvas.write({start, box.y},
                     " " + shorten(card.who, box.right() - start - 1) + (is_framed ? " " : ""));

    const int indent = is_framed ? 1 : panel_indent;
    for (int y = box.y; const std::string& line : layout.details)
        write_fitted(canvas, {box.x + indent, ++y}, box.width - indent, line, {Foreground::faint});
    if (card.clock.empty()) return;
    const Foreground clock_colour = card.short_of_time ? Foreground::bad
                                    : card.to_act      ? Foreground::plain
                                                       : Foreground::faint;
    write_right(canvas, {box.right() + (is_framed ? 1 : 0), box.y + layout.clock_row},
                " " + card.clock + (is_framed ? " " : ""), {clock_colour, Background::none, card.to_act});
}

// The rows of each section, without its heading. Zero leaves it out.
std::vector<int> share_rows(const std::vector<Section>& sections, int& rows) {
    std::vector<std::size_t> order(sections.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t index) { return sections[index].rank; });

    std::vector<int> shares(sections.size());
    for (const std::size_t index : order) {
        if (sections[index].least == 0 || sections[index].least + 1 > rows) continue;
        shares[index] = sections[index].least;
        rows -= shares[index] + 1;
    }
    for (const std::size_t index : order) {
        if (shares[index] == 0 || sections[index].wanted == unbounded_rows) continue;
        const int more = std::clamp(sections[index].wanted - shares[index], 0, rows);
        shares[index] += more;
        rows -= more;
    }
    return shares;
}

struct ListedMove {
    Seat seat;
    std::size_t ply;
};

using MovePair = std::array<std::optional<std::size_t>, 2>;

// Whoever moved first has the left column. A pass leaves a gap.
std::vector<MovePair> pair_moves(const std::vector<ListedMove>& moves) {
    std::vector<MovePair> pairs;
    for (std::size_t index = 0; index < moves.size(); ++index) {
        const bool on_left = moves[index].seat == moves.front().seat;
        if (on_left || pairs.back()[1]) pairs.emplace_back();
        pairs.back()[on_left ? 0 : 1] = index;
    }
    return pairs;
}

void draw_moves(Canvas& canvas, Box box, const std::vector<ListedMove>& moves, const MoveNamer& name_of,
                std::optional<std::size_t> marked, bool numbers_pairs) {
    constexpr int number_width = 5;
    const std::vector<MovePair> pairs = pair_moves(moves);
    const auto holds_mark = [&](const MovePair& pair) {
        return marked && (pair[0] == marked || pair[1] == marked);
    };
    const int count = static_cast<int>(pairs.size());
    const int marked_row =
        marked ? static_cast<int>(std::ranges::find_if(pairs, holds_mark) - pairs.begin()) : 0;
    const int first = std::clamp(marked_row - box.height / 2, 0, std::max(count - box.height, 0));
    const int column = std::min((box.width - number_width) / 2, 15);
    for (int row = first; row < std::min(count, first + box.height); ++row) {
        const int y = box.y + row - first;
        const auto write_number = [&](int x, std::size_t index) {
            write_right(canvas, {x - 1, y}, std::to_string(index + 1) + ".", {Foreground::faint});
        };
        if (numbers_pairs) write_number(box.x + number_width, row);
        for (const int side : {0, 1}) {
            const auto index = pairs[row][side];
            if (!index) continue;
            const int x = box.x + number_width + side * column;
            if (!numbers_pairs) write_number(x, *index);
            const int room = side == 1 ? column : column - (numbers_pairs ? 1 : number_width + 1);
            canvas.write({x, y}, shorten(tr(name_of(moves[*index].ply)), room),
                         index == marked ? Style{Foreground::accent, Background::none, true} : Style{});
        }
    }
}

// Among four seats, each move has a row and names its player.
void draw_move_column(Canvas& canvas, Box box, const std::vector<ListedMove>& moves, const MoveNamer& name_of,
                      std::optional<std::size_t> marked, const GameKind& kind) {
    constexpr int number_end = 5;
    int name_width = 0;
    for (const Seat seat : kind.seats()) name_width = std::max(name_width, width_of(tr(kind.name_of(seat))));
    const int count = static_cast<int>(moves.size());
    const int first =
        std::clamp(static_cast<int>(marked.value_or(0)) - box.height / 2, 0, std::max(count - box.height, 0));
    for (int index = first; index < std::min(count, first + box.height); ++index) {
        const Spot spot{box.x + number_end + 1, box.y + index - first};
        write_right(canvas, {box.x + number_end, spot.y}, std::to_string(index + 1) + ".",
                    {Foreground::faint});
        canvas.write(spot, tr(kind.name_of(moves[index].seat)), {Foreground::faint});
        canvas.write(spot + Spot{name_width + 1, 0},
                     shorten(tr(name_of(moves[index].ply)), box.width - number_end - name_width - 2),
                     static_cast<std::size_t>(index) == marked
                         ? Style{Foreground::accent, Background::none, true}
                         : Style{});
    }
}

}  // namespace

Section text_section(const Message& title, const std::vector<PanelLine>& lines, int width, int rank,
                     bool keep_end) {
    std::vector<PanelLine> wrapped;
    for (const PanelLine& line : lines)
        for (std::string& text : wrap(line.text, width - 1)) wrapped.push_back({std::move(text), line.style});
    const int count = static_cast<int>(wrapped.size());
    return {
        tr(title), std::min(count, 2), count, rank, [wrapped, count, keep_end](Canvas& canvas, Box box) {
            const int first = keep_end ? std::max(count - box.height, 0) : 0;
            for (int row = 0; row < std::min(count, box.height); ++row)
                canvas.write({box.x + 1, box.y + row}, wrapped[first + row].text, wrapped[first + row].style);
        }};
}

Section text_section(const Message& title, const std::vector<Message>& lines, int width, int rank,
                     Style style) {
    std::vector<PanelLine> translated;
    translated.reserve(lines.size());
    for (const Message& line : lines) translated.push_back({tr(line), style});
    return text_section(title, translated, width, rank);
}

Section moves_section(const std::vector<Ply>& log, MoveNamer name_of, std::optional<std::size_t> marked,
                      const GameKind& kind, const Message& remark, int rank) {
    constexpr int least_rows = 3;
    std::vector<ListedMove> moves;
    for (std::size_t index = 0; index < log.size(); ++index)
        if (log[index].is_move()) moves.push_back({log[index].entry().seat, index});
    return {
        tr(msg("Moves")), least_rows, unbounded_rows, rank,
        [moves = std::move(moves), name_of = std::move(name_of), marked, &kind, remark](Canvas& canvas,
                                                                                        Box box) {
            if (!remark.empty()) {
                canvas.write({box.x + 1, box.y++}, shorten(tr(remark), box.width - 1), {Foreground::faint});
                --box.height;
            }
            if (kind.has_allies()) return draw_move_column(canvas, box, moves, name_of, marked, kind);
            draw_moves(canvas, box, moves, name_of, marked, kind.numbers_pairs);
        }};
}

void draw_sections(Canvas& canvas, Box box, const std::vector<Section>& sections) {
    const bool is_framed = canvas.has_lines();
    int spare = box.height - (is_framed ? 1 : 0);
    std::vector<int> shares = share_rows(sections, spare);
    const int gaps = static_cast<int>(std::ranges::count_if(shares, [](int rows) { return rows > 0; })) - 1;
    // Frames close in the gaps. With too few for all, they all share their borders.
    int gaps_left = is_framed && gaps > spare ? 0 : std::clamp(gaps, 0, std::max(spare, 0));
    spare -= gaps_left;

    for (std::size_t index = 0; index < sections.size(); ++index) {
        if (shares[index] == 0) continue;
        if (sections[index].wanted == unbounded_rows) shares[index] += std::exchange(spare, 0);
        if (is_framed) {
            draw_panel_border(canvas, {box.x, box.y, box.width, 1 + shares[index]}, Foreground::faint);
            write_fitted(canvas, box.corner(), box.width + 1, " " + sections[index].title + " ",
                         {Foreground::accent});
        } else {
            write_heading(canvas, box.corner(), box.width, sections[index].title);
        }
        sections[index].draw(canvas, {box.x, box.y + 1, box.width, shares[index]});
        box.y += 1 + shares[index] + (gaps_left-- > 0 ? 1 : 0);
    }
}

void draw_panel(Canvas& canvas, Box box, const std::vector<PlayerCard>& cards,
                const std::vector<Section>& sections, const DisplayOptions& display) {
    constexpr int roomy_rows = 12;
    constexpr int rows_for_four_whole_cards = 30;
    const bool has_allies = cards.size() > 2;
    const int border = canvas.has_lines() ? 1 : 0;
    std::vector<CardLayout> layouts;
    int between = box.height - border;
    for (const PlayerCard& card : cards) {
        CardLayout& layout = layouts.emplace_back(lay_out_card(card, box.width, display));
        if (has_allies && display.colours > 0) layout.army = card.side.army;
        if (has_allies && box.height < rows_for_four_whole_cards && layouts.size() > 1 &&
            layout.details.size() > 1)
            layout.details = {shorten(join(layout.details, " "), box.width - panel_indent)};
        between -= layout.rows();
    }
    const int gap = between >= roomy_rows + 2 ? 1 : 0;
    const auto draw_next = [&](std::size_t index) {
        draw_card(canvas, {box.x, box.y, box.width, layouts[index].rows()}, cards[index], layouts[index]);
        box.y += layouts[index].rows();
    };
    for (std::size_t index = 1; index < cards.size(); index += 2) draw_next(index);
    draw_sections(canvas, {box.x, box.y + gap, box.width, between - 2 * gap + border}, sections);
    box.y += between;
    if (has_allies) draw_next(2);
    draw_next(0);
}

}  // namespace qiguan::tui
