#include "games/junqi/four/rules/setup_phase.h"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "core/base/text.h"
#include "games/junqi/common/rules/formations.h"
#include "games/junqi/four/rules/notation.h"

namespace qiguan::junqi::four {
namespace {

Square start_of(Seat seat, int index) {
    return square_in(seat, layout_square(red, index));
}

Result<Layout> read_layout_of(Seat seat, std::string_view text) {
    LayoutPoints points;
    for (int index = 0; index < army_size; ++index) points[index] = text_of(start_of(seat, index));
    return read_layout(text, points);
}

Failure layout_is_final() {
    return fail("This side's layout is already final.");
}

Failure layouts_come_first() {
    return fail("Every seat must give a layout before the first move.");
}

}  // namespace

SetupPhase::SetupPhase(Sight sight) : sight_(sight) {
    if (sight.viewer) layouts_[*sight.viewer] = starting_layout();
}

int SetupPhase::seats_ready() const {
    return static_cast<int>(std::ranges::count(ready_, true));
}

Layout SetupPhase::draft(Seat seat) const {
    return layouts_[seat] ? *layouts_[seat] : starting_layout();
}

std::string SetupPhase::final_action(Seat seat) const {
    return "layout " + text_of(draft(seat));
}

Position SetupPhase::position() const {
    Position position;
    for (const Seat seat : all_seats)
        for (int index = 0; index < army_size; ++index) {
            position.put(first_piece_of(seat) + index, start_of(seat, index));
            if (layouts_[seat]) position.set_kind(first_piece_of(seat) + index, (*layouts_[seat])[index]);
        }
    return position;
}

Result<Layout> SetupPhase::draft_after_swap(Seat seat, std::string_view points) const {
    const auto move = read_move(points);
    if (!move) return fail("Name two of your pieces to swap them, as in g6 h6, or type ready.");
    for (const Square square : {move->from, move->to}) {
        if (!is_in_arm(square, seat)) return fail("{0} is not in your arm of the board.", text_of(square));
        if (is_camp(square)) return fail("{0} is a camp, and the camps start empty.", text_of(square));
    }
    const Position drafted = position();
    Layout layout = draft(seat);
    std::swap(layout[drafted.piece_at(move->from) % army_size],
              layout[drafted.piece_at(move->to) % army_size]);
    return read_layout_of(seat, text_of(layout));
}

Result<Action> SetupPhase::parse(Seat seat, std::string_view text) const {
    if (ready_[seat]) return layout_is_final();
    const bool has_draft = sight_.viewer == seat;
    if (has_draft && (text == "ready" || text == "layout"))
        return Action{final_action(seat), Action::Kind::secret};
    const auto [word, rest] = split_first_word(text);
    if (word == "layout" || word == "draft") {
        const auto layout = read_layout_of(seat, rest);
        if (!layout) return layout.failure();
        return Action{std::string(word) + ' ' + text_of(*layout),
                      word == "draft" ? Action::Kind::note : Action::Kind::secret};
    }
    if (!has_draft) return layouts_come_first();
    const std::string_view points = word == "swap" ? rest : text;
    if (const auto layout = draft_after_swap(seat, points); !layout) return layout.failure();
    const auto [one, two] = *read_move(points);
    return Action{"swap " + text_of(one) + ' ' + text_of(two), Action::Kind::note};
}

std::vector<Seat> SetupPhase::layouts_heard(const Sight& hearer, Seat mover) const {
    std::vector<Seat> owners;
    if (hearer.is_referee || hearer.viewer == mover) owners.push_back(mover);
    if (hearer.is_referee || seats_ready() + 1 < std::ssize(all_seats)) return owners;
    for (const Seat owner : all_seats)
        if (hearer.sees(owner) && hearer.viewer != owner) owners.push_back(owner);
    return owners;
}

Result<Event> SetupPhase::judge(Seat seat, std::string_view action) const {
    if (ready_[seat]) return layout_is_final();
    const auto [word, rest] = split_first_word(action);
    if (word != "layout") return layouts_come_first();
    const auto layout = read_layout_of(seat, rest);
    if (!layout) return layout.failure();

    const auto told_to = [&](const Sight& hearer) {
        std::string text = hearer.is_referee || hearer.viewer == seat ? "layout" : "ready";
        for (const Seat owner : layouts_heard(hearer, seat))
            text += ' ' + text_of(owner == seat ? *layout : draft(owner));
        return text;
    };
    Event event{.referee = told_to(sight_), .overheard = told_to({sight_.mode})};
    for (const Seat hearer : all_seats) event.heard[hearer] = told_to({sight_.mode, hearer});
    return event;
}

Result<MoveInfo> SetupPhase::apply(Seat seat, std::string_view event) {
    if (ready_[seat]) return layout_is_final();
    const auto [word, rest] = split_first_word(event);
    if (sight_.viewer == seat && (word == "draft" || word == "swap")) {
        const auto layout = word == "swap" ? draft_after_swap(seat, rest) : read_layout_of(seat, rest);
        if (!layout) return layout.failure();
        layouts_[seat] = *layout;
        return MoveInfo{.names = {msg("junqi|draft")}, .is_move = false};
    }

    const std::vector<Seat> owners = layouts_heard(sight_, seat);
    const auto texts = split_words(rest);
    if (texts.size() != owners.size() ||
        word != (sight_.is_referee || sight_.viewer == seat ? "layout" : "ready"))
        return fail("\"{0}\" cannot be what happened.", excerpt(event));
    auto layouts = layouts_;
    for (std::size_t index = 0; index < owners.size(); ++index) {
        const auto layout = read_layout_of(owners[index], texts[index]);
        if (!layout) return layout.failure();
        layouts[owners[index]] = *layout;
    }
    layouts_ = layouts;
    ready_[seat] = true;
    return MoveInfo{.names = {msg("junqi|ready")},
                    .detail = msg("{0} has set up.", name_of(seat)),
                    .is_move = false,
                    .reveals = sight_.mode != Mode::dark && seats_ready() == std::ssize(all_seats)};
}

}  // namespace qiguan::junqi::four
