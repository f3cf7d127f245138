#include "tui/play/narration.h"

#include <cmath>

namespace qiguan::tui {

Message describe_opposition(const GameKind& kind, const MatchConfig& config) {
    const std::vector<Seat> people = seats_of(kind, config, PlayerType::human);
    if (people.size() != 1) return people.empty() ? msg("computer against computer") : msg("for two players");
    const Player& opponent = config.players[kind.next_seat(people.front())];
    if (opponent.type == PlayerType::computer) return msg("against the computer");
    return opponent.name.empty() ? msg("against a friend") : msg("against {0}", opponent.name);
}

Message name_in(const MoveInfo& played, std::size_t notation, std::string_view action) {
    if (played.names.empty()) return Message::verbatim(action);
    return played.names[notation < played.names.size() ? notation : 0];
}

Message describe_score(const Score& score, const Message& own_side, const Message& other_side) {
    constexpr double slight = 0.08;
    constexpr double clear = 0.22;
    constexpr double decisive = 0.42;
    const Message& leader = score.expectation >= 0.5 ? own_side : other_side;
    if (score.mate)
        return msg("{0} wins in {1}", *score.mate > 0 ? own_side : other_side, std::abs(*score.mate));
    const double edge = std::abs(score.expectation - 0.5);
    if (edge < slight) return msg("about even");
    if (edge < clear) return msg("{0} is a little ahead", leader);
    return edge < decisive ? msg("{0} is ahead", leader) : msg("{0} is winning", leader);
}

Narrator::Narrator(const SeatView& view, std::size_t notation, bool stand_in)
    : view_(view), notation_(notation), stand_in_(stand_in) {
    const Scene scene = view.game().scene({.seat = view.seat()});
    for (const Seat seat : view.seats()) sides_[seat] = scene.sides[seat].name;
}

// A team of one goes by the name of its seat.
const Message& Narrator::team(Team team) const {
    const Message& name = view_.kind().team_names[team];
    return name.empty() ? side(static_cast<Seat>(team)) : name;
}

Message Narrator::player(Seat seat) const {
    const Player& player = view_.config().players[seat];
    if (view_.lone_human() == seat) return msg("you");
    if (player.type == PlayerType::remote && player.name.empty()) return msg("your friend");
    if (player.type != PlayerType::computer) return Message::verbatim(player.name);
    const bool is_default =
        stand_in_ || player.engine.empty() || player.engine == view_.kind().engines.front().id;
    const Message name = is_default ? msg("computer") : Message::verbatim(player.engine);
    return player.move_time ? name : msg("{0} (level {1})", name, player.level);
}

Message Narrator::move_name(const Ply& ply) const {
    return name_in(ply.info(), notation_, ply.entry().action);
}

Message Narrator::action_name(Seat seat, const std::string& action) const {
    // A copy that is not the referee's may be unable to tell what the action comes to.
    const auto played = view_.game().clone()->apply(seat, action);
    return name_in(played ? *played : MoveInfo{}, notation_, action);
}

std::vector<Message> Narrator::ply(const Ply& ply) const {
    const MoveInfo& played = ply.info();
    const Seat mover = ply.entry().seat;
    if (!played.is_move) return {played.detail};
    const Message name = move_name(ply);
    // A name of several words is no object for a verb: "a7xa6 wins", "c3: red Brigadier".
    if (ply.entry().action == "pass" || name.english().find(' ') != std::string::npos)
        return {msg("mover|{0}: {1}.", side(mover), name), played.detail};
    return {view_.lone_human() == mover ? msg("You played {0}.", name)
                                        : msg("{0} played {1}.", side(mover), name),
            played.detail};
}

Message Narrator::turn() const {
    const Status& status = view_.status();
    const auto human = view_.lone_human();
    const Seat seat = human && status.may_act[*human] ? *human : next_to_act(status);
    const PlayerType type = view_.config().players[seat].type;
    if (view_.over()) return headline();
    if (status.needs_proposal) return msg("Working out which stones are dead...");
    if (type == PlayerType::computer) return msg("{0} is thinking...", side(seat));
    if (type == PlayerType::remote) return msg("Waiting for {0}.", side(seat));
    if (status.phase == Phase::setup) return msg("{0}, arrange your pieces.", side(seat));
    if (status.phase == Phase::counting) return msg("{0}, check the count.", side(seat));
    return human ? msg("Your move.") : msg("{0} to move.", side(seat));
}

Message Narrator::offer(const Offer& offer) const {
    const Message& who = side(offer.from);
    if (view_.lone_human() == offer.from) return msg("You have asked. Waiting for the answer.");
    switch (offer.kind) {
        case Offer::Kind::undo: return msg("{0} asks to take back a move.", who);
        case Offer::Kind::rematch: return msg("{0} offers a rematch.", who);
        case Offer::Kind::hints: return msg("{0} asks to allow hints for both.", who);
        case Offer::Kind::draw: break;
    }
    return msg("{0} offers a draw.", who);
}

Message Narrator::headline() const {
    const std::optional<Team> winner = view_.status().outcome->winner;
    if (!winner) return msg("It is a draw.");
    const auto human = view_.lone_human();
    return human && view_.kind().team_of(*human) == winner ? msg("You win!")
                                                           : msg("{0} wins.", team(*winner));
}

std::vector<Message> Narrator::result() const {
    const Outcome& outcome = *view_.status().outcome;
    std::vector<Message> lines{outcome.explanation};
    lines.insert(lines.end(), outcome.details.begin(), outcome.details.end());
    if (view_.config().half_points != PerSeat<int>{}) {
        const PerSeat<int> points = view_.series_points();
        lines.push_back(msg("Series: {0} {1}, {2} {3}", team(Team::first), points[Seat::first] / 2.0,
                            team(Team::second), points[Seat::second] / 2.0));
    }
    return lines;
}

}  // namespace qiguan::tui
