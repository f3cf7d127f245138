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
constexpr int telling_mobility = 3;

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
    if (bit(square) & edges) return {{}, msg("play on an edge")};
    if (safe_moves(after) <= safe_moves(position.board.after_pass()))
        return {{}, msg("give the opponent no more moves")};
    return {{}, msg("keep the most moves for later")};
}

class Diagnosis {
public:
    explicit Diagnosis(const Mistake& mistake)
        : mistake_(mistake),
          start_(position_in(mistake.view)),
          played_(steps_of(start_, mistake.played.actions)),
          best_(steps_of(start_, mistake.best.actions)) {}

    Explanation explanation() const {
        for (const auto test :
             {&Diagnosis::wedge, &Diagnosis::corner_given, &Diagnosis::corner_missed, &Diagnosis::parity,
              &Diagnosis::mobility, &Diagnosis::beside_corner, &Diagnosis::key_square, &Diagnosis::frontier})
            if (auto found = (this->*test)()) return *std::move(found);
        if (played_.size() < 2 || played_[1].before.turn == start_.turn)
            return saying("discs", msg("The order matters here: {0} had to come first.", square_name(best())),
                          0);
        return saying(
            "discs",
            msg("It was time to {0}, at {1}. Now {2} answers at {3}.", aim(mistake_.view, mistake_.best).idea,
                square_name(best()), opponent(), square_name(played_[1].square)),
            0);
    }

private:
    Square move() const { return played_.front().square; }
    Square best() const { return best_.front().square; }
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

    // The step at which the opponent takes a corner that the best line does not give.
    std::optional<std::size_t> corner_lost() const {
        Bitboard safe = corners;
        for (const Step& step : best_)
            if (step.before.turn != start_.turn) safe &= ~bit(step.square);
        return corner_taken(played_, other(start_.turn), safe);
    }

    std::optional<Explanation> wedge() const {
        if (played_.size() < 2 || played_[1].before.turn == start_.turn) return std::nullopt;
        const Square reply = played_[1].square;
        if (!is_wedge(played_[1].before.board, reply) || is_wedge(start_.board.after(best()), reply))
            return std::nullopt;
        return saying("wedge",
                      msg("This lets {0} wedge in at {1}, between two discs on the edge.", opponent(),
                          square_name(reply)),
                      bit(reply));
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
        return saying("corner", msg("This misses the corner {0}.", square_name(best_[*step].square)),
                      bit(best_[*step].square));
    }

    std::optional<Explanation> parity() const {
        const Bitboard region = region_of(start_.board, move());
        if (count(start_.board.empty()) > parity_empties || count(region) % 2 == 1 ||
            count(region_of(start_.board, best())) % 2 == 0)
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

    std::optional<Explanation> mobility() const {
        const Board after = start_.board.after(move());
        const Board better = start_.board.after(best());
        if (count(after.moves()) - count(better.moves()) >= telling_mobility &&
            safe_moves(after) > safe_moves(better))
            return saying("mobility",
                          msg("This gives {0} {1} moves to choose from, where {2} would leave {3}.",
                              opponent(), count(after.moves()), square_name(best()), count(better.moves())),
                          after.moves() & ~better.moves());
        if (played_.size() < 3 || best_.size() < 3 || played_[2].before.turn != start_.turn ||
            best_[2].before.turn != start_.turn)
            return std::nullopt;
        const int left = safe_moves(played_[2].before.board);
        const int kept = safe_moves(best_[2].before.board);
        if (kept - left < telling_mobility && (left > 1 || kept - left < 2)) return std::nullopt;
        return saying(
            "mobility",
            msg("After the answer at {0}, the safe moves are down to {1}, where {2} would keep {3}.",
                square_name(played_[1].square), left, square_name(best()), kept),
            0);
    }

    std::optional<Explanation> beside_corner() const {
        const Bitboard corner = corner_beside(start_.board, move());
        if (corner == 0 || corner_beside(start_.board, best()) != 0) return std::nullopt;
        const std::string name = square_name(*Each{corner});
        if (bit(move()) & edges)
            return saying("c-square",
                          msg("This C-square puts the empty corner {0} at risk, and {1} was safe.", name,
                              square_name(best())),
                          corner);
        return saying("x-square",
                      msg("This X-square puts the empty corner {0} at risk, and {1} was safe.", name,
                          square_name(best())),
                      corner);
    }

    std::optional<Explanation> key_square() const {
        if (played_.size() < 2 || played_[1].before.turn == start_.turn || played_[1].square != best())
            return std::nullopt;
        return saying("key-square",
                      msg("This leaves {0}, the key square, to {1}.", square_name(best()), opponent()),
                      bit(best()));
    }

    // Discs beside empty squares are what the opponent's later moves flip.
    std::optional<Explanation> frontier() const {
        const auto frontier_after = [this](Square square) {
            const Board after = start_.board.after(square);
            return after.enemy & around(after.empty());
        };
        const int open = count(frontier_after(move()));
        const int kept = count(frontier_after(best()));
        if (open - kept < telling_mobility) return std::nullopt;
        return saying("mobility",
                      msg("This opens the position: it leaves {0} discs next to empty squares, where {1} "
                          "would leave {2}.",
                          open, square_name(best()), kept),
                      frontier_after(move()) & ~frontier_after(best()));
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
            .level_ratings = {500, 750, 1050, 1320, 1620, 1850, 2160, 2400, 2590, 2780}};
}

}  // namespace qiguan::othello
