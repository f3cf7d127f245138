#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "tui/play/move_numbers.h"
#include "tui/study/commentary.h"
#include "tui/study/tree_graph.h"
#include "tui/study/viewer.h"
#include "tui/translation.h"
#include "tui/widgets/text_layout.h"

namespace qiguan::tui {
namespace {

constexpr int viewer_status_cells = 78;
constexpr std::size_t variations_in_panel = 8;
constexpr int most_variations_counted = 99;
// The whole of a longer one is under "About this game".
constexpr std::size_t comment_bytes_in_panel = 20'000;

// The order in which the panel's sections get rows.
enum ViewerRank : std::uint8_t {
    analysis_first,
    variations_next,
    comment_next,
    moves_next,
    notes_next,
    legend_last
};

}  // namespace

// The sentences that matter most come first, and those that do not fit are left out.
std::vector<Message> Viewer::status(const Scene& scene, const Narrator& narrator) const {
    std::vector<Message> parts = describe_last_step(tree_, narrator);
    if (std::ranges::count(parts, here().status().alert) == 0) parts.push_back(here().status().alert);
    if (trying_ && marking_)
        parts = {msg("Enter places a mark, or takes it away. Esc ends this.")};
    else if (trying_)
        parts.insert(parts.begin(), {msg("Try a move for {0}.", narrator.side(mover())), scene.at_cursor});
    else if (tree_.at_start())
        parts.insert(parts.end(),
                     {msg("{0} to move.", narrator.side(mover())),
                      tree_.at_end()  ? Message{}
                      : hides_future_ ? msg("The solution is hidden. Enter tries a move, and H shows it.")
                                      : msg("Right steps on, and Space plays the whole game.")});
    while (parts.size() > 1 && width_of(sentences(parts)) > viewer_status_cells) parts.pop_back();
    return parts;
}

Frame Viewer::frame(const Scene& scene, const Narrator& narrator) const {
    Frame frame{.title = tr(kind().title)};
    const std::string event = name_of_game(tree_.record());
    frame.title += "  " + (event.empty() ? tr(scene.variant) : printable(event));
    const MoveNumbers numbers(tree_.line());
    frame.corner = tr(tree_.in_variation() ? msg("variation, {0}", numbers.name(here().move_count()))
                      : hides_future_      ? numbers.name(here().move_count())
                                           : numbers.name(here().move_count(), tree_.line().move_count()));
    if (tree_.in_variation()) frame.corner_colour = Foreground::accent;

    const std::vector<Message> ending =
        trying_ && !here().over() ? std::vector<Message>{} : describe_end(tree_, narrator);
    frame.status = sentences(ending.empty() ? status(scene, narrator) : ending);
    if (!ending.empty()) frame.status_colour = Foreground::accent;

    if (trying_)
        frame.keys = {{msg("Enter"), marking_         ? msg("mark")
                                     : scene.has_ends ? msg("pick/place")
                                                      : msg("play")}};
    else if (next_step_)
        frame.keys = {{msg("Space"), msg("stop")}};
    else
        frame.keys = {{msg("Left/Right"), msg("step")}, {msg("Enter"), msg("try")}};
    return frame;
}

Section Viewer::move_list(const Scene& scene, const Narrator& narrator) const {
    const Seat seat = narrator.view().seat();
    const std::vector<Ply>& log = (hides_future_ ? tree_.here(seat) : tree_.line(seat)).log();
    const auto name_of = [this, &log, narrator](std::size_t index) {
        const MoveTree& tree = tree_.record().tree;
        const MoveTree::Node& node = tree[tree_.node_of_entry(index)];
        int variations = 0;
        for (MoveTree::Id child = tree[node.parent].first_child;
             child != MoveTree::none && variations < most_variations_counted;
             child = tree[child].next_sibling)
            ++variations;
        return Message::verbatim(
            tr(narrator.move_name(log[index])) + std::string(glyph_of(node.properties)) +
            (variations > 1 && !hides_future_ ? "(" + std::to_string(variations) + ")" : ""));
    };
    const auto marked =
        here().move_count() == 0 ? std::nullopt : std::optional<std::size_t>(here().move_count() - 1);
    return moves_section(log, name_of, marked, here().kind(), scene.remark, moves_next);
}

Section Viewer::comment_section(int width) {
    const std::vector<std::string> lines =
        wrap(trim(comment_with_name(tree_).substr(0, comment_bytes_in_panel)), width - 2);
    const int count = static_cast<int>(lines.size());
    return {tr(msg("Comment")), std::min(count, 2), count, comment_next,
            [this, lines, count](Canvas& canvas, Box box) {
                comment_scroll_ = std::clamp(comment_scroll_, 0, std::max(count - box.height, 0));
                for (int row = 0; row < std::min(count, box.height); ++row)
                    canvas.write({box.x + 1, box.y + row}, lines[comment_scroll_ + row]);
                if (comment_scroll_ > 0) canvas.write({box.right() - 1, box.y}, "^", {Foreground::accent});
                if (comment_scroll_ + box.height < count)
                    canvas.write({box.right() - 1, box.bottom() - 1}, "v", {Foreground::accent});
            }};
}

// In two columns, each move after the digit that follows it.
Section Viewer::variation_section(const Narrator& narrator) const {
    const std::vector<Continuation> offered = continuations(tree_, narrator, variations_in_panel);
    if (offered.size() < 2 || trying_ || hides_future_ || explorer_) return {};
    const int count = static_cast<int>(offered.size());
    const int rows = (count + 1) / 2;
    return {tr(msg("Variations")), std::min(rows, 2), rows, variations_next,
            [offered, count](Canvas& canvas, Box box) {
                const int column = box.width / 2;
                for (int index = 0; index < std::min(count, 2 * box.height); ++index) {
                    const Spot spot{box.x + 1 + index % 2 * column, box.y + index / 2};
                    canvas.write(spot, std::to_string(index + 1), {Foreground::accent});
                    canvas.write(spot + Spot{2, 0}, shorten(tr(offered[index].name), column - 3));
                }
            }};
}

void Viewer::draw(Canvas& canvas) {
    const Narrator teller = narrator();
    Scene shown = scene();
    Overlay overlay = trying_ ? board().overlay(shown, choices()) : Overlay{};
    if (trying_ && marking_) overlay.targets.clear();
    overlay.labels = shown_marks(tree_, shown);
    if (group_) group_->mark(overlay);
    if (analysis_) analysis_->mark(shown, overlay);
    const BoardPage page = draw_page(canvas, shown, std::move(overlay), frame(shown, teller));

    const int width = page.panel.width;
    std::vector<Section> sections{move_list(shown, teller),
                                  shows_tree_ && !hides_future_ ? tree_section(tree_, width, variations_next)
                                                                : variation_section(teller),
                                  comment_section(width),
                                  text_section(msg("Notes"), shown.help, width, notes_next)};
    add_explorer_sections(sections, teller, width, variations_next, notes_next);
    if (analysis_)
        sections.push_back(analysis_->section(shown, analysis_first, width));
    else if (comment_with_name(tree_).empty() && !explorer_)
        sections.push_back(text_section(msg("Legend"), page.legend, width, legend_last, {Foreground::faint}));

    const PerSeat<std::string> players = players_at(tree_);
    std::vector<PlayerCard> cards;
    for (const Seat seat :
         seats_from(kind(), shown.has_ends ? seat_at(kind(), board().facing()) : Seat::first))
        cards.push_back({.side = shown.sides[seat],
                         .who = printable(players[seat]),
                         .to_act = here().status().may_act[seat]});
    draw_panel(canvas, page.panel, cards, sections, context().display());
}

}  // namespace qiguan::tui
