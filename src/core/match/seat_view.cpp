#include "core/match/seat_view.h"

namespace qiguan {

Result<SeatView> SeatView::start(const GameKind& kind, MatchConfig config, Seat seat) {
    auto options = complete_options(kind.options, config.setup.options);
    if (!options) return options.failure();
    config.setup = {*std::move(options), config.setup.position};
    auto game = new_game(kind, config.setup, seat);
    if (!game) return game.failure();
    return SeatView(kind, std::move(config), *std::move(game), seat);
}

Result<SeatView> SeatView::start_spectating(const GameKind& kind, MatchConfig config) {
    auto first = start(kind, std::move(config), Seat::first);
    if (!first) return first;
    return SeatView(kind, first->config(), first->game().spectator_copy(), Seat::first);
}

Result<Action> SeatView::read(std::string_view typed) const {
    if (over()) return fail("The game is over.");
    auto action = game().parse(seat_, typed);
    const bool is_note = action && action->kind == Action::Kind::note;
    if (!is_note && !status().may_act[seat_]) return fail("It is not your turn.");
    return action;
}

Result<void> SeatView::replay(const LogEntry& entry) {
    if (ending()) return fail("The game is over.");
    auto added = log_.append(entry);
    if (added && !entry.is_note) event_added(entry);
    return added;
}

void SeatView::take_back(std::size_t events) {
    std::vector<LogEntry> notes;
    std::size_t length = log().size();
    for (std::size_t left = event_count(); left > events;) {
        const Ply ply = log()[--length];
        if (ply.entry().is_note) {
            notes.insert(notes.begin(), ply.entry());
            continue;
        }
        --left;
        if (ply.info().reveals) record_assistance(&Assistance::saw_hidden_pieces);
        if (!notes.empty()) carry_back(notes, length);
    }
    log_.truncate(length);
    for (const LogEntry& note : notes) (void)log_.append(note);
    events_removed();
}

// Takes back the ply at `index`. A later note that no longer fits is reworded by the game, or else dropped.
void SeatView::carry_back(std::vector<LogEntry>& notes, std::size_t index) {
    log_.truncate(index + 1);
    const auto after = game().clone();
    log_.truncate(index);
    const auto misfits = [this](const LogEntry& note) { return !game().clone()->apply(seat_, note.action); };
    for (LogEntry& note : notes)
        if (misfits(note)) note.action = after->note_before_last_move(note.action);
    std::erase_if(notes, misfits);
}

LogEntry as_heard_by(Seat hearer, LogEntry entry, const Event& event) {
    entry.event = event.heard[hearer];
    if (hearer != entry.seat && !entry.event.starts_with(entry.action)) entry.action.clear();
    return entry;
}

}  // namespace qiguan
