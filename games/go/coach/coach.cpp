#include "games/go/coach/coach.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "games/go/coach/reading.h"
#include "games/go/game.h"
#include "games/go/rules/notation.h"
#include "games/go/view/scene.h"

namespace qiguan::go {
namespace {

constexpr std::size_t refutation_plies = 7;
// A capture later in a line than this is no longer the move's plain consequence.
constexpr std::size_t latest_capture = 6;
// Ownership runs from -1 to 1. A chain changes hands if it is beyond this on both sides of 0.
constexpr float clearly_owned = 0.25F;
// Where no ownership changes by this much, the area is left unshaded.
constexpr float least_shift = 0.12F;
// Stones explain a mistake only if they are worth this share of it, at about two points each and some more
// for the space around them.
constexpr double least_share_explained = 0.25;
constexpr double points_per_stone = 3;

const Position& position_in(const Game& view) {
    return dynamic_cast<const GoGame&>(view).state();
}

Message stone_count(int stones) {
    return stones == 1 ? msg("go|a stone") : msg("go|{0} stones", stones);
}

// The opponent's stones that a move takes.
VertexSet taken_by(const Board& board, Vertex move) {
    VertexSet taken;
    if (!is_point(move)) return taken;
    for (const Vertex chain : board.chains_around(move))
        if (board.at(chain) != board.turn() && board.liberty_count(chain) == 1)
            taken |= board.chain_stones(chain);
    return taken;
}

Board board_after(Board board, Vertex move) {
    board.play_unchecked(move);
    return board;
}

// A chain of `colour` beside `point` that the side to move catches in a ladder, and the chase.
std::optional<std::pair<VertexSet, std::vector<Vertex>>> ladder_beside(const Board& board, Vertex point,
                                                                       Stone colour) {
    if (!is_point(point)) return std::nullopt;
    for (const Vertex chain : board.chains_around(point))
        if (board.at(chain) == colour)
            if (auto chase = ladder_against(board, chain); !chase.empty() && chase.front() == point)
                return std::pair(board.chain_stones(chain), std::move(chase));
    return std::nullopt;
}

Aim aim_of(const Board& board, Vertex move) {
    if (!is_point(move)) return {{}, msg("go|pass, as nothing is left to gain")};
    const Stone own = board.turn();
    const Board after = board_after(board, move);
    const Message region = region_name(move, board.size());
    if (const VertexSet taken = taken_by(board, move); !taken.empty())
        return {"capture", msg("capture {0} {1}", stone_count(taken.size()), region)};
    if (const auto ladder = ladder_beside(board, move, opposite(own)))
        return {"ladder", msg("catch {0} {1} with a ladder", stone_count(ladder->first.size()), region)};
    int ataris = 0;
    for (const Vertex chain : board.chains_around(move)) {
        if (board.at(chain) == own && board.liberty_count(chain) == 1 && after.liberty_count(move) > 1)
            return {{}, msg("save {0} from atari {1}", stone_count(board.stone_count(chain)), region)};
        if (board.at(chain) != own && board.liberty_count(chain) == 2) ++ataris;
    }
    if (ataris > 1) return {"capture", msg("play a double atari {0}", region)};
    if (!stones_cut_at(board, move, opposite(own)).empty()) return {"cut", msg("go|cut {0}", region)};
    if (ataris == 1) return {{}, msg("play an atari {0}", region)};
    if (!stones_cut_at(board, move, own).empty()) return {{}, msg("go|connect {0}", region)};
    return {{}, msg("go|play {0}", region)};
}

std::vector<Vertex> legal_moves_of(Position position, const std::vector<std::string>& actions) {
    std::vector<Vertex> moves;
    for (const std::string& action : actions) {
        const auto move = read_move(action, position.size());
        // A record's own move may break a rule.
        if (!move || (!moves.empty() && (position.marks() || position.ban_on(*move) != Ban::none))) break;
        moves.push_back(*move);
        position.play_unchecked(position.board().turn(), *move);
    }
    return moves;
}

Aim aim(const Game& view, const PrincipalVariation& line) {
    const std::vector<Vertex> moves = legal_moves_of(position_in(view), line.actions);
    return moves.empty() ? Aim{} : aim_of(position_in(view).board(), moves.front());
}

class Diagnosis {
public:
    explicit Diagnosis(const Mistake& mistake)
        : mistake_(mistake),
          before_(position_in(mistake.view).board()),
          line_(legal_moves_of(position_in(mistake.view), mistake.played.actions)),
          best_(legal_moves_of(position_in(mistake.view), mistake.best.actions).front()),
          after_(board_after(before_, line_.front())) {}

    Explanation explanation() const {
        for (const auto test : {&Diagnosis::self_atari, &Diagnosis::ladder, &Diagnosis::capture,
                                &Diagnosis::dead_group, &Diagnosis::missed_kill, &Diagnosis::cut})
            if (auto found = (this->*test)()) return *std::move(found);
        return smaller_move();
    }

private:
    bool has_ownership() const {
        return std::ssize(mistake_.ownership_after_best) == before_.point_count() &&
               std::ssize(mistake_.ownership_after_played) == before_.point_count();
    }

    // The mover's mean share of these points.
    float share_of(const VertexSet& points, const std::vector<float>& ownership) const {
        float sum = 0;
        for (const Vertex point : points) sum += ownership[row_of(point) * before_.size() + column_of(point)];
        return sum * static_cast<float>(sign_of(own_)) / static_cast<float>(points.size());
    }

    bool changes_hands(const VertexSet& stones) const {
        return has_ownership() && share_of(stones, mistake_.ownership_after_best) > clearly_owned &&
               share_of(stones, mistake_.ownership_after_played) < -clearly_owned;
    }

    bool is_worth_a_word(int stones) const {
        return points_per_stone * stones >= least_share_explained * lead_lost(mistake_);
    }

    // Stones that were lost anyway, or that the mover wins back, are not why a move is bad.
    bool is_the_loss(const VertexSet& stones) const {
        if (!has_ownership()) return true;
        return is_worth_a_word(stones.size()) &&
               share_of(stones, mistake_.ownership_after_played) < -clearly_owned &&
               share_of(stones, mistake_.ownership_after_best) -
                       share_of(stones, mistake_.ownership_after_played) >
                   2 * clearly_owned;
    }

    // The chains of a colour that are the mover's after the best move, and the opponent's after this one.
    VertexSet stones_changing_hands(Stone colour) const {
        VertexSet stones;
        for (Vertex chain = vertex_at(0, 0); chain < vertex_at(0, before_.size()); ++chain)
            if (before_.at(chain) == colour && before_.chain_at(chain) == chain &&
                changes_hands(before_.chain_stones(chain)))
                stones |= before_.chain_stones(chain);
        return is_worth_a_word(stones.size()) ? stones : VertexSet();
    }

    // The points around the greatest shift of ownership to the opponent.
    VertexSet area_lost() const {
        if (!has_ownership()) return {};
        const auto shift = [&](Vertex point) {
            return share_of(VertexSet(point), mistake_.ownership_after_best) -
                   share_of(VertexSet(point), mistake_.ownership_after_played);
        };
        std::vector<Vertex> points;
        for (int cell = 0; cell < before_.point_count(); ++cell)
            points.push_back(vertex_at(cell % before_.size(), cell / before_.size()));
        std::vector<Vertex> waiting{std::ranges::max(points, {}, shift)};
        const float least = std::max(shift(waiting.front()) / 3, least_shift);
        VertexSet area;
        while (!waiting.empty()) {
            const Vertex point = waiting.back();
            waiting.pop_back();
            if (before_.at(point) == Stone::border || area.contains(point) || shift(point) < least) continue;
            area.insert(point);
            for (const Vertex next : neighbours(point)) waiting.push_back(next);
        }
        return area;
    }

    Explanation saying(const char* motif, const Message& cause, const VertexSet& points,
                       std::vector<Vertex> replies) const {
        const long cost = std::lround(lead_lost(mistake_));
        Explanation explanation{motif, cost < 2 ? msg("{0} That costs about a point.", cause)
                                                : msg("{0} That costs about {1} points.", cause, cost)};
        for (const Vertex point : points) explanation.points.push_back(point_of(point));
        // The line must be legal under the game's own ko rule too.
        std::vector<std::string> actions{mistake_.played.actions.front()};
        for (const Vertex reply : replies) actions.push_back(name(reply));
        actions.resize(legal_moves_of(position_in(mistake_.view), actions).size());
        explanation.refutation.assign(actions.begin() + 1, actions.end());
        return explanation;
    }

    std::vector<Vertex> replies(std::size_t most = refutation_plies) const {
        return {line_.begin() + 1,
                line_.begin() + static_cast<std::ptrdiff_t>(std::min(most + 1, line_.size()))};
    }
    std::string name(Vertex point) const { return vertex_name(point, before_.size()); }
    Message opponent() const { return side_name(color_of(opposite(own_))); }

    std::optional<Explanation> self_atari() const {
        const Vertex move = line_.front();
        if (!is_point(move) || after_.liberty_count(move) != 1 || !taken_by(before_, move).empty() ||
            line_.size() < 2 || line_[1] != after_.only_liberty(move))
            return std::nullopt;
        const VertexSet stones = after_.chain_stones(move);
        return saying("self-atari",
                      msg("This leaves {0} with one liberty, and {1} captures at {2}.",
                          stone_count(stones.size()), opponent(), name(line_[1])),
                      stones, replies(1));
    }

    std::optional<Explanation> ladder() const {
        if (line_.size() < 2) return std::nullopt;
        const auto found = ladder_beside(after_, line_[1], own_);
        if (!found || !is_the_loss(found->first)) return std::nullopt;
        return saying("ladder",
                      msg("{0} can now catch {1} in a ladder, starting at {2}.", opponent(),
                          stone_count(found->first.size()), name(line_[1])),
                      found->first, found->second);
    }

    std::optional<Explanation> capture() const {
        Board board = after_;
        for (std::size_t ply = 1; ply < std::min(line_.size(), latest_capture);
             board.play_unchecked(line_[ply++])) {
            const VertexSet taken = taken_by(board, line_[ply]);
            const VertexSet there_now = taken & after_.diagram().stones[color_of(own_)];
            if (board.turn() == own_ || there_now.empty() || !is_the_loss(taken)) continue;
            return saying("capture",
                          msg("This lets {0} capture {1} at {2}.", opponent(), stone_count(taken.size()),
                              name(there_now.front())),
                          there_now, replies(ply));
        }
        return std::nullopt;
    }

    std::optional<Explanation> dead_group() const {
        const VertexSet stones = stones_changing_hands(own_);
        if (stones.empty()) return std::nullopt;
        return saying("dead-group",
                      msg("This gives up {0} around {1}, which {2} would have saved.",
                          stone_count(stones.size()), name(stones.front()), name(best_)),
                      stones, replies());
    }

    std::optional<Explanation> missed_kill() const {
        const VertexSet stones = stones_changing_hands(opposite(own_));
        if (stones.empty()) return std::nullopt;
        return saying("missed-kill",
                      msg("This lets {0} save {1} around {2}, which {3} would have killed.", opponent(),
                          stone_count(stones.size()), name(stones.front()), name(best_)),
                      stones, replies());
    }

    // The better move must have been near, or the cut is only what happens to come next.
    std::optional<Explanation> cut() const {
        constexpr int near = 2;
        if (line_.size() < 2 || !is_point(line_[1]) || !is_point(best_) || distance(best_, line_[1]) > near)
            return std::nullopt;
        const VertexSet stones = stones_cut_at(after_, line_[1], own_);
        if (stones.empty() || board_after(after_, line_[1]).liberty_count(line_[1]) < 2) return std::nullopt;
        return saying("cut", msg("This lets {0} cut at {1}.", opponent(), name(line_[1])), stones, replies());
    }

    Explanation smaller_move() const {
        const Vertex move = line_.front();
        const int same_area = std::max(before_.size() / 5, 2);
        if (!is_point(best_))
            return saying("bigger-move", msg("Nothing was left to gain, and this move only loses."),
                          area_lost(), replies());
        const Message idea = aim_of(before_, best_).idea;
        if (!is_point(move) || distance(move, best_) > same_area)
            return saying("bigger-move", msg("There was a bigger move: to {0}, at {1}.", idea, name(best_)),
                          area_lost(), replies());
        if (line_.size() < 2 || !is_point(line_[1]))
            return saying("wrong-point", msg("The area is right, but {0} gains more there.", name(best_)),
                          area_lost(), replies());
        return saying("wrong-point",
                      msg("The area is right, but {0} is the point. Now {1} has a good answer at {2}.",
                          name(best_), opponent(), name(line_[1])),
                      area_lost(), replies());
    }

    const Mistake& mistake_;
    const Board& before_;
    Stone own_ = before_.turn();
    std::vector<Vertex> line_;  // the played move first
    Vertex best_;
    Board after_;
};

Result<std::unique_ptr<Game>> after_null_move(const Game& view) {
    Position position = position_in(view);
    position.give_turn(opposite(position.board().turn()));
    return std::make_unique<GoGame>(std::move(position));
}

}  // namespace

Coach coach() {
    return {.motifs = {{"self-atari", msg("motif|Self-atari")},
                       {"capture", msg("motif|Capture")},
                       {"ladder", msg("motif|Ladder")},
                       {"dead-group", msg("motif|Dead group")},
                       {"missed-kill", msg("motif|Missed kill")},
                       {"cut", msg("motif|Cut")},
                       {"bigger-move", msg("motif|Bigger move elsewhere")},
                       {"wrong-point", msg("motif|Wrong point")}},
            .explain = [](const Mistake& mistake) { return Diagnosis(mistake).explanation(); },
            .aim = aim,
            .after_null_move = after_null_move,
            .level_ratings = {500, 700, 860, 1090, 1410, 1660, 1880, 2160, 2460, 2730}};
}

}  // namespace qiguan::go
