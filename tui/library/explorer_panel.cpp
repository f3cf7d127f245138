#include "tui/library/explorer_panel.h"

#include <algorithm>
#include <array>
#include <memory>
#include <stop_token>
#include <utility>

#include "tui/translation.h"
#include "tui/widgets/text_layout.h"

namespace qiguan::tui {
namespace {

constexpr int explorer_rows_listed = 6;
constexpr int explorer_move_x = 3;
constexpr int explorer_count_end = 17;
constexpr std::array<int, 3> explorer_share_ends{22, 27, 33};

}  // namespace

Message opening_title(const OpeningName& opening) {
    return opening.ecco.empty()
               ? opening.name
               : joined({Message::verbatim(opening.ecco), opening.name}, Message::verbatim(" "));
}

std::array<std::string, 3> result_shares(const Tally& tally) {
    const std::uint64_t known = tally.first_wins + tally.draws + tally.second_wins;
    const auto share = [known](std::uint64_t games) {
        return known == 0 ? "-" : std::to_string((100 * games + known / 2) / known) + "%";
    };
    return {share(tally.first_wins), share(tally.draws), share(tally.second_wins)};
}

ExplorerPanel::ExplorerPanel(Context& context, const GameKind& kind, ExplorerSource source,
                             std::function<void(const Message&)> on_damage)
    : kind_(kind), source_(source), task_(context, std::move(on_damage)) {}

void ExplorerPanel::follow(const Game& game) {
    if (const std::string position = game.position(); std::exchange(position_, position) == position) return;
    trouble_ = {};
    if (source_ == ExplorerSource::masters) {
        rows_ = master_moves(kind_, game);
        return;
    }
    rows_.clear();
    task_.start(
        [copy = std::shared_ptr<const Game>(game.clone()), catches_up = !has_caught_up_](
            const Library& library, const std::stop_token& stop) {
            const auto ready = catches_up ? library.add_finished_saves(stop) : Result<void>();
            return ready ? library.explore(*copy) : ready.failure();
        },
        [this](Result<std::vector<ExplorerRow>> rows) {
            has_caught_up_ = true;
            trouble_ = rows.error();
            if (rows) rows_ = *std::move(rows);
        });
}

std::optional<std::string> ExplorerPanel::action(std::size_t row) const {
    return row < rows_.size() ? std::optional(rows_[row].action()) : std::nullopt;
}

void ExplorerPanel::draw_rows(Canvas& canvas, Box box, const Narrator& narrator) const {
    const std::array headings{narrator.side(Seat::first), msg("explorer|Draw"), narrator.side(Seat::second)};
    for (std::size_t column = 0; column < headings.size(); ++column)
        write_right(canvas, {box.x + explorer_share_ends[column], box.y}, tr(headings[column]),
                    {Foreground::faint});

    const Seat mover = next_to_act(narrator.view().status());
    for (int index = 0; index < std::min(static_cast<int>(rows_.size()), box.height - 1); ++index) {
        const ExplorerRow& row = rows_[index];
        const int y = box.y + 1 + index;
        canvas.write({box.x + 1, y}, std::to_string(index + 1), {Foreground::accent});
        canvas.write({box.x + explorer_move_x, y}, tr(narrator.action_name(mover, row.action())));
        write_right(canvas, {box.x + explorer_count_end, y}, std::to_string(row.tally.games));
        const auto shares = result_shares(row.tally);
        for (std::size_t column = 0; column < shares.size(); ++column)
            write_right(canvas, {box.x + explorer_share_ends[column], y}, shares[column],
                        {Foreground::faint});
    }
}

Section ExplorerPanel::section(const Narrator& narrator, int width, int rank) const {
    const Message source = source_ == ExplorerSource::masters ? msg("masters") : msg("your library");
    if (rows_.empty()) {
        const Message text = task_.busy()       ? msg("searching...")
                             : trouble_.empty() ? msg("No game went on from here.")
                                                : trouble_;
        return text_section(msg("Explorer: {0}", source), std::vector{text}, width, rank,
                            {trouble_.empty() ? Foreground::faint : Foreground::bad});
    }
    std::uint32_t games = 0;
    for (const ExplorerRow& row : rows_) games += row.tally.games;
    const int listed = std::min(static_cast<int>(rows_.size()), explorer_rows_listed);
    return {tr(msg("Explorer: {0}, {1}", source, games)), 1 + std::min(listed, 3), 1 + listed, rank,
            [this, narrator](Canvas& canvas, Box box) { draw_rows(canvas, box, narrator); }};
}

}  // namespace qiguan::tui
