#include "games/xiangqi/rules/history.h"

#include "games/xiangqi/rules/movegen.h"
#include "games/xiangqi/rules/names.h"

namespace qiguan::xiangqi {
namespace {

constexpr int quiet_plies_announced = 20;

Outcome repetition_outcome(const Ruling& ruling) {
    if (!ruling.loser) return {{}, "repetition", msg("The same position has come up three times.")};
    const Team winner = team_of(other(*ruling.loser));
    const Message loser = side_name(*ruling.loser);
    if (ruling.offence == Offence::check)
        return {winner, "perpetual-check", msg("{0} loses by perpetual check.", loser)};
    return {winner, "perpetual-chase", msg("{0} loses by perpetual chase.", loser)};
}

Message repetition_alert(const Ruling& ruling) {
    if (!ruling.loser) return msg("The position has repeated; a third time draws.");
    const Message loser = side_name(*ruling.loser);
    if (ruling.offence == Offence::check) return msg("{0} must stop the perpetual check, or lose.", loser);
    return msg("{0} must stop the perpetual chase, or lose.", loser);
}

}  // namespace

void History::play(Move move) {
    const PlayedMove played = position_.play(move);
    if (played.captured) played_moves_.clear();
    // Only a record runs this far past the move limit. Drop old moves, so that the cost of a move stays
    // bounded.
    if (std::ssize(played_moves_) == 3 * no_capture_limit)
        played_moves_.erase(played_moves_.begin(), played_moves_.begin() + no_capture_limit);
    played_moves_.push_back(played);
}

std::optional<Ruling> History::ruling(int times) const {
    const auto cycle = find_cycle(position_, played_moves_, times);
    if (cycle.empty()) return std::nullopt;
    return judge_cycle(position_, cycle);
}

std::optional<Outcome> History::outcome() const {
    if (legal_moves(position_).empty()) {
        const Team winner = team_of(other(position_.turn()));
        const Message loser = side_name(position_.turn());
        if (position_.in_check()) return Outcome{winner, "checkmate", msg("{0} is checkmated.", loser)};
        return Outcome{winner, "stalemate", msg("{0} has no legal move, which loses in Xiangqi.", loser)};
    }
    if (const auto repeated = ruling(deciding_occurrence)) return repetition_outcome(*repeated);
    if (position_.attacking_pieces() == 0)
        return Outcome{{}, "no-attackers", msg("Neither side has a piece that can cross the river.")};
    if (position_.plies_since_capture() >= no_capture_limit)
        return Outcome{{}, "move-limit", msg("Sixty moves have passed without a capture.")};
    return std::nullopt;
}

Message History::alert() const {
    std::vector<Message> parts;
    if (position_.in_check()) parts.push_back(msg("xiangqi|Check!"));
    const int plies_left = no_capture_limit - position_.plies_since_capture();
    if (const auto repeated = ruling(deciding_occurrence - 1))
        parts.push_back(repetition_alert(*repeated));
    else if (plies_left <= quiet_plies_announced)
        parts.push_back(msg("Moves left to capture before a draw: {0}.", (plies_left + 1) / 2));
    if (parts.empty()) return {};
    return parts.size() == 1 ? parts.front() : joined(parts, Message::verbatim(" "));
}

Message History::warning(Move move) const {
    const Color mover = position_.turn();
    History after = *this;
    after.play(move);
    if (const auto repeated = after.ruling(deciding_occurrence)) {
        if (repeated->loser != mover) return {};
        return repeated->offence == Offence::check ? msg("This repeats the check and loses.")
                                                   : msg("This repeats the chase and loses.");
    }
    for (const DecidingMove& reply : deciding_moves(after.position_, after.played_moves_))
        if (reply.ruling.loser == mover)
            return reply.ruling.offence == Offence::check
                       ? msg("This repeats the check, and loses if the reply is repeated too.")
                       : msg("This repeats the chase, and loses if the reply is repeated too.");
    return {};
}

}  // namespace qiguan::xiangqi
