#include "core/match/match.h"

#include <algorithm>

#include "core/base/limits.h"
#include "core/base/text.h"

namespace qiguan {
namespace {

Outcome outcome_of(const Ending& ending, const Message& side) {
    switch (ending.kind) {
        case Ending::Kind::resignation:
            return {other(ending.seat), "resignation", msg("{0} resigned.", side)};
        case Ending::Kind::time: return {other(ending.seat), "time", msg("{0} ran out of time.", side)};
        case Ending::Kind::agreement: break;
    }
    return {std::nullopt, "agreement", msg("The players agreed to a draw.")};
}

// The note with the point where the scene's last move ended changed to that where it began.
std::string before_last_move(std::string_view note, const Scene& scene) {
    const auto from = std::ranges::find_if(scene.cells, &Cell::last_from);
    const auto to = std::ranges::find_if(scene.cells, &Cell::last_to);
    if (from == scene.cells.end() || to == scene.cells.end()) return std::string(note);
    std::vector<std::string> words;
    for (const std::string_view word : split_words(note))
        words.emplace_back(word == to->name ? from->name : word);
    return join(words, " ");
}

}  // namespace

Result<Match> Match::start(const GameKind& kind, MatchConfig config) {
    auto options = complete_options(kind.options, config.setup.options);
    if (!options) return options.failure();
    config.setup.options = *std::move(options);
    if (config.only_seat) config.setup.deal = 0;

    Match match(kind, std::move(config));
    if (const auto ready = match.reset(); !ready) return ready.failure();
    return match;
}

Result<void> Match::reset() {
    for (const std::optional<Seat> viewer : {std::optional<Seat>{}, {Seat::first}, {Seat::second}}) {
        if (config_.only_seat && viewer != config_.only_seat) continue;
        auto game = new_game(*kind_, config_.setup, viewer);
        if (!game) return game.failure();
        (viewer ? views_[*viewer] : referee_) = *std::move(game);
    }
    log_.clear();
    move_count_ = 0;
    ending_.reset();
    if (config_.clock) clocks_.emplace(config_.clock->base);
    update_status();
    return {};
}

void Match::update_status() {
    status_ = fullest_view().status();
    if (ending_) {
        status_.phase = Phase::over;
        status_.may_act = {};
        status_.alert = {};
        status_.needs_proposal = false;
        status_.outcome = outcome_of(*ending_, fullest_view().scene({}).sides[ending_->seat].name);
    }
    if (status_.outcome && saw_hidden_pieces_)
        status_.outcome->details.push_back(msg("Hidden pieces were seen and then taken back."));
    if (clocks_)
        clocks_->run(status_.phase == Phase::play && !paused_ ? std::optional(status_.turn) : std::nullopt);
}

Result<Action> Match::read(Seat seat, std::string_view typed) const {
    if (over()) return fail("The game is over.");
    auto action = view(seat).parse(seat, typed);
    const bool is_note = action && action->kind == Action::Kind::note;
    if (!is_note && !status_.may_act[seat]) return fail("It is not your turn.");
    return action;
}

Result<void> Match::play(Seat seat, const Action& action) {
    const bool is_note = action.kind == Action::Kind::note;
    auto added = replay({seat, is_note, action.text, "", is_note ? std::nullopt : time_after_move(seat)});
    if (added && !is_note) undone_.clear();
    return added;
}

Result<void> Match::replay(const LogEntry& entry) {
    if (ending_) return fail("The game is over.");
    if (log_.size() >= limits::tree_moves)
        return fail("The game has more than {0} moves.", limits::tree_moves);
    auto ply = apply_everywhere(entry);
    if (!ply) return ply.failure();
    log_.push_back(*std::move(ply));
    move_count_ += log_.back().is_move() ? 1 : 0;
    if (entry.is_note) return {};

    if (offer_ && (offer_->kind != Offer::Kind::draw || offer_->from != entry.seat)) offer_.reset();
    if (entry.time_left) set_time_left(entry.seat, *entry.time_left);
    update_status();
    return {};
}

Result<Ply> Match::apply_everywhere(LogEntry entry) {
    const Seat mover = entry.seat;
    static const auto unheard = std::make_shared<const MoveInfo>(MoveInfo{.is_move = false});
    Ply ply{std::move(entry), {unheard, unheard}};
    PerSeat<std::optional<std::string>> heard;
    if (ply.entry.is_note) {
        heard[mover] = ply.entry.action;
    } else if (config_.only_seat) {
        heard[*config_.only_seat] = ply.entry.event;
    } else {
        const auto event = referee_->judge(mover, ply.entry.action);
        if (!event) return event.failure();
        if (!ply.entry.event.empty() && ply.entry.event != event->referee)
            return fail("It should have come to \"{0}\".", event->referee);
        if (const auto played = referee_->apply(mover, event->referee); !played) return played.failure();
        ply.entry.event = event->referee;
        heard = {event->heard.first, event->heard.second};
    }
    for (const Seat seat : both_seats) {
        if (!heard[seat] || !views_[seat]) continue;
        auto played = views_[seat]->apply(mover, *heard[seat]);
        if (!played) return played.failure();
        ply.accounts[seat] = *played == ply.played(other(seat))
                                 ? ply.accounts[other(seat)]
                                 : std::make_shared<const MoveInfo>(*std::move(played));
    }
    return ply;
}

std::optional<std::size_t> Match::undo_point(std::optional<Seat> seat) const {
    for (std::size_t index = log_.size(); index-- > 0;)
        if (log_[index].is_move() && (!seat || log_[index].entry.seat == seat)) return index;
    return std::nullopt;
}

void Match::take_back(std::size_t length) {
    saw_hidden_pieces_ |= over() && status_.secrecy != Secrecy::none && referee_;
    std::vector<LogEntry> notes;
    for (std::size_t index = log_.size(); index-- > length;) {
        const Ply& ply = log_[index];
        if (ply.entry.is_note) {
            notes.insert(notes.begin(), ply.entry);
            continue;
        }
        saw_hidden_pieces_ |= ply.played(Seat::first).reveals || ply.played(Seat::second).reveals;
        undone_.push_back(ply.entry);
        if (!notes.empty()) carry_back(notes, index);
    }
    offer_.reset();
    replay_first(length);
    for (const LogEntry& note : notes) (void)replay(note);
}

// Goes back to before an entry, and makes notes from after it fit there: one on the piece that the entry
// moved goes back with that piece.
void Match::carry_back(std::vector<LogEntry>& notes, std::size_t index) {
    replay_first(index + 1);
    const Scene after = fullest_view().scene({});
    replay_first(index);
    const auto misfits = [this](const LogEntry& note) {
        return !view(note.seat).clone()->apply(note.seat, note.action);
    };
    for (LogEntry& note : notes)
        if (misfits(note)) note.action = before_last_move(note.action, after);
    std::erase_if(notes, misfits);
}

// Games need no undo of their own: any earlier state is a replay of the log. These steps cannot fail,
// because each was taken before.
void Match::replay_first(std::size_t length) {
    const std::vector<Ply> old = std::move(log_);
    (void)reset();
    for (std::size_t index = 0; index < length; ++index) (void)replay(old[index].entry);
}

Result<void> Match::redo(std::optional<Seat> seat) {
    if (undone_.empty()) return fail("There is nothing to redo.");
    for (bool moved = false; !undone_.empty(); undone_.pop_back()) {
        const LogEntry& next = undone_.back();
        const bool at_a_turn = status_.phase == Phase::play && !next.is_note && (!seat || next.seat == seat);
        if (moved && at_a_turn) break;
        // A save may hold an undone note, which need no longer fit.
        if (auto added = replay(next); !added && !next.is_note) return added;
        moved |= !next.is_note;
    }
    return {};
}

void Match::end(Ending ending) {
    ending_ = ending;
    offer_.reset();
    update_status();
}

void Match::set_paused(bool paused) {
    paused_ = paused;
    update_status();
}

void Match::set_time_left(Seat seat, Milliseconds left) {
    if (clocks_) clocks_->set(seat, left);
}

std::optional<Milliseconds> Match::time_after_move(Seat seat) const {
    if (!clocks_) return std::nullopt;
    return clocks_->left(seat) + (clocks_->running() == seat ? config_.clock->increment : Milliseconds{0});
}

MatchConfig Match::rematch_config() const {
    MatchConfig next = config_;
    if (status_.outcome)
        for (const Seat seat : both_seats)
            next.half_points[seat] += !status_.outcome->winner ? 1 : status_.outcome->winner == seat ? 2 : 0;
    std::swap(next.players.first, next.players.second);
    std::swap(next.half_points.first, next.half_points.second);
    if (next.only_seat) next.only_seat = other(*next.only_seat);
    next.seed = derive_seed(config_.seed, 0);
    next.setup.deal = derive_seed(config_.setup.deal, 0);
    return next;
}

Result<Match> Match::verify_and_reveal(std::uint64_t deal, const std::vector<std::string>& secrets) const {
    MatchConfig whole_config = config_;
    whole_config.only_seat.reset();
    whole_config.setup.deal = deal;
    auto whole = start(*kind_, whole_config);
    if (!whole) return whole;

    auto secret = secrets.begin();
    for (const Ply& ply : log_) {
        LogEntry entry = ply.entry;
        if (entry.action.empty() && secret != secrets.end()) entry.action = *secret++;
        const auto refuse = [&](const Message& why) {
            return Failure{bad_move(whole->move_count() + 1, ply.entry.event, why)};
        };
        if (!entry.is_note && config_.only_seat) {
            const auto event = whole->referee_->judge(entry.seat, entry.action);
            if (!event) return refuse(event.error());
            const std::string& truth = event->heard[*config_.only_seat];
            if (truth != entry.event) return refuse(msg("It should have come to \"{0}\".", truth));
            entry.event.clear();
        }
        if (const auto added = whole->replay(entry); !added) return refuse(added.error());
    }
    whole->attachments_ = attachments_;
    whole->saw_hidden_pieces_ = saw_hidden_pieces_;
    whole->ending_ = ending_;
    if (clocks_)
        for (const Seat seat : both_seats) whole->set_time_left(seat, clocks_->left(seat));
    whole->update_status();
    return whole;
}

void Match::replace_players(PerSeat<Player> players, std::uint64_t seed) {
    config_.players = std::move(players);
    config_.seed = seed;
}

void Match::restore(std::vector<LogEntry> undone, bool saw_hidden_pieces) {
    undone_ = std::move(undone);
    saw_hidden_pieces_ = saw_hidden_pieces;
    update_status();
}

}  // namespace qiguan
