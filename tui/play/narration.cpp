#include "tui/play/narration.h"

#include <array>
#include <cstddef>

#include "tui/translation.h"

namespace qiguan::tui {
namespace {

struct OfferWords {
    const char* own;
    const char* theirs;
    const char* refusal;
};

// In the order of Offer::Kind.
constexpr std::array<OfferWords, 4> offer_words{{
    {translatable("You offer a draw."), translatable("{0} offers a draw."),
     translatable("{0} declines the draw.")},
    {translatable("You ask to take back a move."), translatable("{0} asks to take back a move."),
     translatable("{0} declines the undo.")},
    {translatable("You offer a rematch."), translatable("{0} offers a rematch."),
     translatable("{0} declines a rematch.")},
    {translatable("You ask to allow hints for both."), translatable("{0} asks to allow hints for both."),
     translatable("{0} declines hints.")},
}};

}  // namespace

Message describe_opposition(const GameKind& kind, const MatchConfig& config) {
    const std::vector<Seat> people = seats_of(kind, config, PlayerType::human);
    if (people.empty() && !seats_of(kind, config, PlayerType::remote).empty()) return msg("watching");
    if (people.size() > 2) return msg("for {0} players", people.size());
    if (people.size() != 1) return people.empty() ? msg("computer against computer") : msg("for two players");
    const Player& opponent = config.players[kind.next_seat(people.front())];
    if (kind.has_allies() && opponent.type == PlayerType::remote) return msg("in the club");
    if (opponent.type == PlayerType::computer) return msg("against the computer");
    return opponent.name.empty() ? msg("against a friend") : msg("against {0}", opponent.name);
}

Message name_in(const MoveInfo& played, std::size_t notation, std::string_view action) {
    if (played.names.empty()) return Message::verbatim(action);
    const Message& name = played.names[notation < played.names.size() ? notation : 0];
    return name.is_verbatim() ? Message::verbatim(in_script(name.id())) : name;
}

Message engine_title(const GameKind& kind, const std::string& name) {
    const auto built_in = find_engine(kind, name);
    return built_in ? (*built_in)->title : Message::verbatim(name);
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
    const Message name =
        has_default_engine(seat) ? msg("computer") : engine_title(view_.kind(), player.engine);
    return player.move_time ? name : msg("{0} (level {1})", name, player.level);
}

Message Narrator::short_player(Seat seat) const {
    const Player& who = view_.config().players[seat];
    if (who.type != PlayerType::computer || who.move_time) return player(seat);
    return has_default_engine(seat) ? msg("level {0}", who.level) : engine_title(view_.kind(), who.engine);
}

bool Narrator::has_default_engine(Seat seat) const {
    const std::string& engine = view_.config().players[seat].engine;
    return stand_in_ || engine.empty() || engine == view_.kind().engines.front().id;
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
    const OfferWords& words = offer_words[static_cast<std::size_t>(offer.kind)];
    return view_.lone_human() == offer.from ? msg(words.own) : msg(words.theirs, who);
}

Message Narrator::refusal(Seat seat, Offer::Kind kind) const {
    if (view_.lone_human() == seat) return msg("You decline.");
    return msg(offer_words[static_cast<std::size_t>(kind)].refusal, side(seat));
}

Message Narrator::headline() const {
    const std::optional<Team> winner = view_.status().outcome->winner;
    if (!winner) return msg("It is a draw.");
    const auto human = view_.lone_human();
    if (!human)
        return view_.kind().has_allies() ? msg("{0} win.", team(*winner)) : msg("{0} wins.", team(*winner));
    return view_.kind().team_of(*human) == winner ? msg("You win!") : msg("You lose.");
}

std::vector<Message> Narrator::result() const {
    const Outcome& outcome = *view_.status().outcome;
    std::vector<Message> lines{outcome.explanation};
    lines.insert(lines.end(), outcome.details.begin(), outcome.details.end());
    if (const Message score = series(); !score.empty())
        lines.push_back(msg("{0}: {1}", msg("Series"), score));
    return lines;
}

Message Narrator::series() const {
    if (view_.config().half_points == PerSeat<int>{}) return {};
    const auto human = view_.lone_human();
    const Seat own = human.value_or(Seat::first);
    const Seat theirs = view_.kind().next_seat(own);
    const PerSeat<int> points = view_.series_points();
    if (human) return msg("you {0}, opponent {1}", points[own] / 2.0, points[theirs] / 2.0);
    return msg("{0} {1}, {2} {3}", team(Team::first), points[own] / 2.0, team(Team::second),
               points[theirs] / 2.0);
}

}  // namespace qiguan::tui
