#include "games/othello/coach/coach.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "games/othello/game.h"
#include "games/othello/rules/notation.h"

namespace qiguan::othello {
namespace {

constexpr Bitboard edges = file_a | file_h | 0xff000000000000ff;
constexpr std::size_t refutation_plies = 5;
// A corner that falls later in a line than this is no longer the move's plain consequence.
constexpr std::size_t latest_corner = 8;
// With more empty squares than this, the regions are not yet apart.
constexpr int parity_empties = 18;
// Differences in moves, or in frontier discs, that explain a mistake: by themselves, and if nothing else
// does.
constexpr int telling_mobility = 3;
constexpr int slight_mobility = 2;
// An edge is lost if the answer flips this many discs on it.
constexpr int telling_edge = 2;

const Position& position_in(const Game& view) {
    return dynamic_cast<const OthelloGame&>(view).state();
}

struct Step {
    Position before;
    Square square;
};

// As far as it is legal.
std::vector<Step> steps_of(Position position, const std::vector<std::string>& actions) {
    std::vector<Step> steps;
    for (const std::string& action : actions) {
        const auto square = parse_square(action);
        if (!square || !(position.board.moves() & bit(*square))) break;
        steps.push_back({position, *square});
        position.play(*square);
        if (position.must_pass()) position.pass();
    }
    return steps;
}

// The empty corner that a square touches, as a set.
Bitboard corner_beside(const Board& board, Square square) {
    return around(bit(square)) & ~bit(square) & corners & board.empty();
}

// The moves that do not touch an empty corner.
int safe_moves(const Board& board) {
    return count(board.moves() & ~(around(corners & board.empty()) & ~corners));
}

// The discs of the side that has just moved that touch an empty square. They are what the opponent's later
// moves flip.
Bitboard frontier_of(const Board& after) {
    return after.enemy & around(after.empty());
}

// The empty squares that hang together with this one.
Bitboard region_of(const Board& board, Square square) {
    Bitboard region = bit(square);
    while (region != (around(region) & board.empty())) region = around(region) & board.empty();
    return region;
}

// A move on an edge between two enemy discs. Nothing along that edge can flip it until a corner is taken.
bool is_wedge(const Board& board, Square square) {
    if (!(bit(square) & edges & ~corners)) return false;
    const int along = bit(square) & (file_a | file_h) ? board_side : 1;
    const Bitboard sides = bit(square) << along | bit(square) >> along;
    return (board.enemy & sides) == sides;
}

// The index of the first step at which that side takes one of these corners.
std::optional<std::size_t> corner_taken(const std::vector<Step>& steps, Color side,
                                        Bitboard among = corners) {
    for (std::size_t index = 0; index < std::min(steps.size(), latest_corner); ++index)
        if (steps[index].before.turn == side && (bit(steps[index].square) & among)) return index;
    return std::nullopt;
}

Aim aim(const Game& view, const PrincipalVariation& line) {
    const std::vector<Step> steps = steps_of(position_in(view), line.actions);
    if (steps.empty()) return {};
    const auto& [position, square] = steps.front();
    const Board after = position.board.after(square);
    if (bit(square) & corners) return {"corner", msg("take a corner")};
    if (is_wedge(position.board, square)) return {"wedge", msg("wedge between two discs on an edge")};
    if (!after.moves() && after.after_pass().moves()) return {"mobility", msg("leave the opponent no move")};
    if (corner_taken(steps, position.turn) == 2) return {"corner", msg("win a corner by force")};
    if (position.board.after_pass().moves() & corners & ~after.moves())
        return {{}, msg("keep the opponent out of a corner")};
    const int region = count(region_of(position.board, square));
    if (count(position.board.empty()) <= parity_empties && region % 2 == 1 &&
        region < count(position.board.empty()))
        return {{}, msg("play where an odd number of squares is left")};
    const Bitboard flips = position.board.flips(square);
    if (flips & edges) return {{}, msg("take discs along an edge")};
    if ((flips & around(after.empty())) == 0)
        return {{}, msg("play a quiet move, which flips only inner discs")};
    if (safe_moves(after) < safe_moves(position.board.after_pass()))
        return {{}, msg("take moves away from the opponent")};
    if (count(flips) == 1) return {{}, msg("flip only one disc")};
    return {{}, bit(square) & edges ? msg("play on an edge") : msg("stay off the edges")};
}

class Diagnosis {
public:
    explicit Diagnosis(const Mistake& mistake)
        : mistake_(mistake),
          start_(position_in(mistake.view)),
          played_(steps_of(start_, mistake.played.actions)),
          best_(steps_of(start_, mistake.best.actions)) {}

    Explanation explanation() const {
        for (const auto test : {&Diagnosis::wedge, &Diagnosis::corner_given, &Diagnosis::corner_missed,
                                &Diagnosis::parity, &Diagnosis::x_square, &Diagnosis::edge_lost})
            if (auto found = (this->*test)()) return *std::move(found);
        if (auto found = mobility(telling_mobility)) return *std::move(found);
        for (const auto test : {&Diagnosis::c_square, &Diagnosis::key_square, &Diagnosis::access})
            if (auto found = (this->*test)()) return *std::move(found);
        if (auto found = mobility(slight_mobility)) return *std::move(found);
        return saying("discs", by_reading(), 0);
    }

private:
    bool is_ending() const { return count(start_.board.empty()) <= parity_empties; }

    // What is left to say where no rule of thumb parts the two moves.
    Message by_reading() const {
        const Aim better = aim(mistake_.view, mistake_.best);
        const bool differs = better.idea != aim(mistake_.view, mistake_.played).idea &&
                             (better.idea != msg("stay off the edges") || (bit(move()) & edges) != 0);
        if (differs && (!is_ending() || !better.motif.empty()))
            return msg("othello|{0} was better, to {1}.", square_name(best()), better.idea);
        if (!reply() || is_ending())
            return msg("The order matters here: {0} had to come first.", square_name(best()));
        return msg("No rule of thumb shows it, but reading ahead favours {0}.", square_name(best()));
    }

    Square move() const { return played_.front().square; }
    Square best() const { return best_.front().square; }
    std::optional<Square> reply() const {
        if (played_.size() < 2 || played_[1].before.turn == start_.turn) return std::nullopt;
        return played_[1].square;
    }
    Message opponent() const { return colour_name(other(start_.turn)); }

    Explanation saying(const char* motif, const Message& cause, Bitboard squares,
                       std::size_t plies = refutation_plies) const {
        const Score& score = mistake_.played.score;
        const long cost = std::max(std::lround(lead_lost(mistake_)), 1L);
        const bool is_exact = score.exact && mistake_.best.score.exact;
        const Message reason =
            !is_exact ? msg("{0} That costs about {1}.", cause, disc_count(static_cast<int>(cost)))
            : mistake_.best.score.expectation == 1 && score.expectation < 1
                ? msg("{0} That costs exactly {1} discs, and the win.", cause, cost)
                : msg("{0} That costs exactly {1} discs.", cause, cost);
        Explanation explanation{motif, reason, {}, replies_to(mistake_, std::min(plies, played_.size() - 1))};
        for (const Square square : Each{squares})
            explanation.points.push_back({column_of(square), row_of(square)});
        return explanation;
    }

    // The step at which the opponent takes a corner that the best move neither leaves open nor gives later.
    std::optional<std::size_t> corner_lost() const {
        Bitboard safe = corners & ~start_.board.after(best()).moves();
        for (const Step& step : best_)
            if (step.before.turn != start_.turn) safe &= ~bit(step.square);
        return corner_taken(played_, other(start_.turn), safe);
    }

    std::optional<Explanation> wedge() const {
        if (!reply() || !is_wedge(played_[1].before.board, *reply())) return std::nullopt;
        const Board better = start_.board.after(best());
        if (is_wedge(better, *reply()) && (better.moves() & bit(*reply()))) return std::nullopt;
        return saying("wedge",
                      msg("This lets {0} wedge in at {1}, between two discs on the edge.", opponent(),
                          square_name(*reply())),
                      bit(*reply()));
    }

    std::optional<Explanation> corner_given() const {
        const auto step = corner_lost();
        if (!step) return std::nullopt;
        const Square corner = played_[*step].square;
        if (corner_beside(start_.board, move()) != bit(corner))
            return saying("corner", msg("This gives {0} the corner {1}.", opponent(), square_name(corner)),
                          bit(corner), *step);
        if (bit(move()) & edges)
            return saying("c-square",
                          msg("This C-square, beside an empty corner, lets {0} take {1}.", opponent(),
                              square_name(corner)),
                          bit(corner), *step);
        return saying("x-square",
                      msg("This X-square, diagonally beside an empty corner, lets {0} take {1}.", opponent(),
                          square_name(corner)),
                      bit(corner), *step);
    }

    std::optional<Explanation> corner_missed() const {
        const auto step = corner_taken(best_, start_.turn);
        if (!step || *step > 2 || corner_taken(played_, start_.turn, bit(best_[*step].square)))
            return std::nullopt;
        const Square corner = best_[*step].square;
        return saying("corner",
                      *step == 0 ? msg("This misses the corner {0}.", square_name(corner))
                                 : msg("This misses {0}, which wins the corner {1} next move.",
                                       square_name(best()), square_name(corner)),
                      bit(corner));
    }

    std::optional<Explanation> parity() const {
        const Bitboard region = region_of(start_.board, move());
        if (!is_ending() || count(region) % 2 == 1 || count(region_of(start_.board, best())) % 2 == 0)
            return std::nullopt;
        Bitboard left = region;
        for (std::size_t index = 0; index < played_.size(); ++index) {
            left &= ~bit(played_[index].square);
            if (left != 0) continue;
            if (played_[index].before.turn == start_.turn) break;
            return saying("parity",
                          msg("This plays first into a region of {0} squares, an even number, so {1} gets "
                              "the last move there.",
                              count(region), opponent()),
                          region, index);
        }
        return std::nullopt;
    }

    // The three measures of it: the opponent's moves, one's own after the answer, and one's frontier.
    std::optional<Explanation> mobility(int least) const {
        const Board after = start_.board.after(move());
        const Board better = start_.board.after(best());
        if (count(after.moves()) - count(better.moves()) >= least && safe_moves(after) > safe_moves(better))
            return saying("mobility",
                          msg("This gives {0} {1} moves to choose from, where {2} would leave {3}.",
                              opponent(), count(after.moves()), square_name(best()), count(better.moves())),
                          after.moves() & ~better.moves());
        if (!is_ending() && count(frontier_of(after)) - count(frontier_of(better)) >= least)
            return saying(
                "mobility",
                msg("This leaves {0} discs next to empty squares, where {1} would leave {2}. Such "
                    "discs give {3} moves.",
                    count(frontier_of(after)), square_name(best()), count(frontier_of(better)), opponent()),
                frontier_of(after) & ~frontier_of(better));
        if (!reply() || reply() == best() || played_.size() < 3 || best_.size() < 3 ||
            played_[2].before.turn != start_.turn || best_[2].before.turn != start_.turn)
            return std::nullopt;
        const int left = safe_moves(played_[2].before.board);
        const int kept = safe_moves(best_[2].before.board);
        if (kept - left < (left > 1 ? least : slight_mobility)) return std::nullopt;
        const Message few = left == 0   ? msg("no safe move")
                            : left == 1 ? msg("only one safe move")
                                        : msg("{0} safe moves", left);
        return saying("mobility",
                      msg("After the answer at {0}, {1} has {2}, where {3} would keep {4}.",
                          square_name(*reply()), colour_name(start_.turn), few, square_name(best()), kept),
                      0);
    }

    // The empty corner beside the move, if the best move is beside none.
    Bitboard corner_risked() const {
        return corner_beside(start_.board, best()) != 0 ? 0 : corner_beside(start_.board, move());
    }

    std::optional<Explanation> x_square() const {
        if (corner_risked() == 0 || (bit(move()) & edges)) return std::nullopt;
        return saying("x-square",
                      msg("This X-square puts the empty corner {0} at risk, and {1} was safe.",
                          square_name(*Each{corner_risked()}), square_name(best())),
                      corner_risked());
    }

    std::optional<Explanation> c_square() const {
        if (corner_risked() == 0 || !(bit(move()) & edges)) return std::nullopt;
        return saying("c-square",
                      msg("This C-square puts the empty corner {0} at risk, and {1} was safe.",
                          square_name(*Each{corner_risked()}), square_name(best())),
                      corner_risked());
    }

    std::optional<Explanation> edge_lost() const {
        if (!reply()) return std::nullopt;
        const Bitboard lost = played_[1].before.board.flips(*reply()) & edges;
        if (count(lost) < telling_edge || (start_.board.after(best()).flips(*reply()) & edges) != 0 ||
            *reply() == best())
            return std::nullopt;
        return saying("discs",
                      msg("This lets {0} take {1} discs along the edge, at {2}.", opponent(), count(lost),
                          square_name(*reply())),
                      lost, 1);
    }

    std::optional<Explanation> key_square() const {
        if (reply() != best()) return std::nullopt;
        return saying("key-square",
                      msg("Both sides want {0}, and this leaves it to {1}.", square_name(best()), opponent()),
                      bit(best()));
    }

    std::optional<Explanation> access() const {
        if (!reply() || (start_.board.after(best()).moves() & bit(*reply()))) return std::nullopt;
        return saying("key-square",
                      msg("This lets {0} play {1}, a good move that {2} would not allow.", opponent(),
                          square_name(*reply()), square_name(best())),
                      bit(*reply()));
    }

    const Mistake& mistake_;
    const Position& start_;
    std::vector<Step> played_;
    std::vector<Step> best_;
};

Result<std::unique_ptr<Game>> after_null_move(const Game& view) {
    Position position = position_in(view);
    position.pass();
    if (!position.board.moves()) return fail("othello|{0} has no move to make.", colour_name(position.turn));
    return std::make_unique<OthelloGame>(position);
}

}  // namespace

Coach coach() {
    return {.motifs = {{"corner", msg("motif|Corner")},
                       {"x-square", msg("motif|X-square")},
                       {"c-square", msg("motif|C-square")},
                       {"wedge", msg("motif|Wedge")},
                       {"parity", msg("motif|Parity")},
                       {"mobility", msg("motif|Mobility")},
                       {"key-square", msg("motif|Key square")},
                       {"discs", msg("motif|Reading ahead")}},
            .explain = [](const Mistake& mistake) { return Diagnosis(mistake).explanation(); },
            .aim = aim,
            .after_null_move = after_null_move,
            .level_ratings = {500, 770, 1090, 1330, 1590, 1790, 2100, 2380, 2610, 2770}};
}

}  // namespace qiguan::othello
