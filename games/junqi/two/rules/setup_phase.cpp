#include "games/junqi/two/rules/setup_phase.h"

#include <cstddef>
#include <vector>

#include "core/base/text.h"
#include "games/junqi/common/rules/formations.h"
#include "games/junqi/common/rules/names.h"
#include "games/junqi/two/rules/notation.h"

namespace qiguan::junqi {
namespace {

Failure already_set_up() {
    return fail("This side's layout is already final.");
}

}  // namespace

SetupPhase::SetupPhase(const Rules& rules, std::optional<Seat> viewer) : rules_(rules), viewer_(viewer) {
    if (viewer) layouts_[*viewer] = starting_layout();
}

SetupPhase SetupPhase::for_spectators(const Rules& rules) {
    SetupPhase phase(rules, std::nullopt);
    phase.is_public_ = true;
    return phase;
}

Layout SetupPhase::draft(Seat seat) const {
    return layouts_[seat] ? *layouts_[seat] : starting_layout();
}

std::string SetupPhase::final_action(Seat seat) const {
    return "layout " + text_of(draft(seat));
}

Position position_of(const Rules& rules, const ByArmy<std::optional<Layout>>& layouts) {
    Position position(rules);
    for (const Army army : both_armies)
        for (int index = 0; index < army_size; ++index)
            position.put(layout_square(army, index),
                         {army, layouts[army] ? (*layouts[army])[index] : unknown});
    return position;
}

Diagram SetupPhase::diagram() const {
    return {position_of(rules_, {layouts_[home_seat(red)], layouts_[home_seat(blue)]})};
}

Result<Layout> SetupPhase::draft_after_swap(Seat seat, std::string_view points) const {
    const auto move = read_move(points);
    if (!move || move->is_flip())
        return fail("Name two of your pieces to swap them, as in a2 b2, or type ready.");
    return swapped(draft(seat), home_army(seat), move->from, move->to);
}

Result<Action> SetupPhase::parse(Seat seat, std::string_view text) const {
    if (ready_[seat]) return already_set_up();
    const auto [word, rest] = split_first_word(text);
    // The referee's copy has no draft to submit.
    if (viewer_ && (text == "ready" || text == "layout"))
        return Action{final_action(seat), Action::Kind::secret};
    if (word == "layout" || word == "draft") {
        const auto layout = read_layout(rest, home_army(seat));
        if (!layout) return layout.failure();
        return Action{std::string(word) + ' ' + text_of(*layout),
                      word == "layout" ? Action::Kind::secret : Action::Kind::note};
    }
    if (!viewer_) return fail("Both sides must give a layout before the first move.");
    const std::string_view points = word == "swap" ? rest : text;
    if (const auto layout = draft_after_swap(seat, points); !layout) return layout.failure();
    const Move move = *read_move(points);
    return Action{"swap " + text_of(move.from) + ' ' + text_of(move.to), Action::Kind::note};
}

Result<Event> SetupPhase::judge(Seat seat, std::string_view action) const {
    if (ready_[seat]) return already_set_up();
    const auto [word, rest] = split_first_word(action);
    if (word != "layout") return fail("Both sides must give a layout before the first move.");
    const auto layout = read_layout(rest, home_army(seat));
    if (!layout) return layout.failure();

    Event event{.referee = "layout " + text_of(*layout)};
    event.heard[seat] = event.referee;
    event.heard[opponent_of(seat)] = event.overheard = "ready";
    if (rules_.mode == Mode::open && ready_[opponent_of(seat)]) {
        event.heard[seat] += ' ' + text_of(draft(opponent_of(seat)));
        event.heard[opponent_of(seat)] += ' ' + text_of(*layout);
        for (const Seat owner : two_seats)
            event.overheard += ' ' + text_of(owner == seat ? *layout : draft(owner));
    }
    return event;
}

Result<MoveInfo> SetupPhase::apply(Seat seat, std::string_view event) {
    if (ready_[seat]) return already_set_up();
    const auto [word, rest] = split_first_word(event);
    if (viewer_ == seat && (word == "draft" || word == "swap")) return apply_note(seat, word, rest);
    return apply_layout(seat, event);
}

Result<MoveInfo> SetupPhase::apply_note(Seat seat, std::string_view word, std::string_view rest) {
    const auto layout = word == "swap" ? draft_after_swap(seat, rest) : read_layout(rest, home_army(seat));
    if (!layout) return layout.failure();
    layouts_[seat] = *layout;
    return MoveInfo{.names = {msg("junqi|draft")}, .is_move = false};
}

Result<MoveInfo> SetupPhase::apply_layout(Seat seat, std::string_view event) {
    const bool is_own = !is_public_ && viewer_.value_or(seat) == seat;
    const bool reveals = rules_.mode == Mode::open && ready_[opponent_of(seat)];
    std::vector<Seat> owners;  // of the layouts that the event must bring
    if (is_own) owners.push_back(seat);
    if (reveals && viewer_) owners.push_back(opponent_of(*viewer_));
    if (reveals && is_public_) owners.assign(two_seats.begin(), two_seats.end());

    const auto words = split_words(event);
    if (words.size() != owners.size() + 1 || words.front() != (is_own ? "layout" : "ready"))
        return fail("\"{0}\" cannot be what happened.", excerpt(event));
    auto layouts = layouts_;
    for (std::size_t index = 0; index < owners.size(); ++index) {
        const auto layout = read_layout(words[index + 1], home_army(owners[index]));
        if (!layout) return layout.failure();
        layouts[owners[index]] = *layout;
    }
    layouts_ = layouts;
    ready_[seat] = true;
    return MoveInfo{.names = {msg("junqi|ready")},
                    .detail = msg("{0} has set up.", name_of(home_army(seat))),
                    .is_move = false,
                    .reveals = reveals};
}

}  // namespace qiguan::junqi
