#include "games/go/coach/coach.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "games/go/coach/purpose.h"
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
constexpr float clearly_owned = 0.35F;
// Beyond this a point is settled.
constexpr float surely_owned = 0.75F;
// Chains this near to each other, in king's moves, are spoken of as one group.
constexpr int group_reach = 3;
// Where no ownership changes by this much, the area is left unshaded.
constexpr float least_shift = 0.12F;
// Stones explain a mistake only if they are worth this share of it, at about two points each and some more
// for the space around them.
constexpr double least_share_explained = 0.25;
constexpr double points_per_stone = 3;

const Position& position_in(const Game& view) {
    return dynamic_cast<const GoGame&>(view).state();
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
    if (moves.empty()) return {};
    if (!is_point(moves.front())) return {{}, msg("go|pass, as nothing is left to gain")};
    const Board& board = position_in(view).board();
    const Aim purpose = purpose_of(board, moves.front()).value_or(Aim{{}, msg("go|play")});
    return {purpose.motif, msg("region|{0} {1}", purpose.idea, region_name(moves.front(), board.size()))};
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

    // The chains of a colour that are the mover's after the best move, and the opponent's after this one: the
    // largest, and those near it.
    VertexSet stones_changing_hands(Stone colour) const {
        std::vector<Vertex> chains;
        for (Vertex chain = vertex_at(0, 0); chain < vertex_at(0, before_.size()); ++chain)
            if (before_.at(chain) == colour && before_.chain_at(chain) == chain &&
                changes_hands(before_.chain_stones(chain)))
                chains.push_back(chain);
        std::ranges::stable_sort(chains, std::greater{},
                                 [this](Vertex chain) { return before_.stone_count(chain); });
        VertexSet stones;
        for (const Vertex chain : chains) {
            bool is_near = stones.empty();
            for (const Vertex one : stones)
                for (const Vertex another : before_.chain_stones(chain))
                    is_near |= distance(one, another) <= group_reach;
            if (is_near) stones |= before_.chain_stones(chain);
        }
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
        points.reserve(before_.point_count());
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
                       const std::vector<Vertex>& replies) const {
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
    Message stones_named(const VertexSet& stones) const {
        return stones.size() == 1 ? msg("the stone on {0}", name(stones.front()))
                                  : msg("the {0} stones at {1}", stones.size(), name(stones.front()));
    }
    Message opponent() const { return side_name(color_of(opposite(own_))); }

    std::optional<Explanation> self_atari() const {
        const Vertex move = line_.front();
        if (!is_point(move) || after_.liberty_count(move) != 1 || !taken_by(before_, move).empty() ||
            line_.size() < 2 || line_[1] != after_.only_liberty(move))
            return std::nullopt;
        const VertexSet stones = after_.chain_stones(move);
        return saying("self-atari",
                      msg("This is a self-atari: it leaves {0} with one liberty, and {1} captures at {2}.",
                          stone_count(stones.size()), opponent(), name(line_[1])),
                      stones, replies(1));
    }

    std::optional<Explanation> ladder() const {
        if (line_.size() < 2) return std::nullopt;
        const auto found = ladder_beside(after_, line_[1], own_);
        if (!found || !is_the_loss(found->first)) return std::nullopt;
        return saying("ladder",
                      msg("{0} can now catch {1} in a ladder, starting at {2}.", opponent(),
                          stones_named(found->first), name(line_[1])),
                      found->first, found->second);
    }

    std::optional<Explanation> capture() const {
        Board board = after_;
        for (std::size_t ply = 1; ply < std::min(line_.size(), latest_capture);
             board.play_unchecked(line_[ply++])) {
            const VertexSet taken = taken_by(board, line_[ply]);
            const VertexSet there_now = taken & after_.diagram().stones[color_of(own_)];
            if (board.turn() == own_ || there_now.empty() || !is_the_loss(taken)) continue;
            return saying("capture", msg("This lets {0} capture {1}.", opponent(), stones_named(there_now)),
                          there_now, replies(ply));
        }
        return std::nullopt;
    }

    std::optional<Explanation> dead_group() const {
        const VertexSet stones = stones_changing_hands(own_);
        if (stones.empty() || !is_point(best_)) return std::nullopt;
        return saying("dead-group",
                      msg("This gives up {0}, which a move at {1} would have saved.", stones_named(stones),
                          name(best_)),
                      stones, replies());
    }

    std::optional<Explanation> missed_kill() const {
        const VertexSet stones = stones_changing_hands(opposite(own_));
        if (stones.empty() || !is_point(best_)) return std::nullopt;
        return saying("missed-kill",
                      msg("This lets {0} save {1}, which a move at {2} would have killed.", opponent(),
                          stones_named(stones), name(best_)),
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

    // What the best move does. Away from other stones, that depends on whose the point is without it,
    // which says nothing if the opponent plays there next. Empty if nothing tells.
    Message better_deed() const {
        if (const auto purpose = purpose_of(before_, best_)) return purpose->idea;
        if (!has_ownership() || (line_.size() > 1 && line_[1] == best_)) return {};
        const float share = share_of(VertexSet(best_), mistake_.ownership_after_played);
        if (share < -clearly_owned) return msg("break into {0}'s area", opponent());
        if (share > clearly_owned) return msg("secure the area");
        return is_in_the_open(before_, best_) ? msg("take the open ground") : Message();
    }

    // What is wrong with the move in itself, or else what it allows. Empty if nothing shows.
    Message fault() const {
        const Vertex move = line_.front();
        if (!is_point(move)) return msg("It is too early to pass.");
        const Vertex reply = line_.size() < 2 ? pass : line_[1];
        if (reply == best_) return msg("This leaves the key point to {0}.", opponent());
        if (has_ownership()) {
            if (share_of(VertexSet(move), mistake_.ownership_after_played) < -surely_owned)
                return msg("This stone cannot be expected to live.");
            // Near the best move, it may be that move which makes the point safe.
            if (distance(move, best_) > same_area() &&
                share_of(VertexSet(move), mistake_.ownership_after_best) > surely_owned)
                return msg("This spends a move where {0} was already safe.", side_name(color_of(own_)));
        }
        const bool is_in_fight = side_mask(before_.pattern(move), opposite(own_)) != 0;
        if (!is_in_fight && before_.line_of(move) == 1)
            return msg("A stone on the first line encloses little.");
        if (makes_empty_triangle(before_, move) && !makes_empty_triangle(before_, best_))
            return msg("This makes an empty triangle, a slow shape.");
        if (!is_point(reply)) return {};
        if (const auto purpose = purpose_in_fight(after_, reply))
            return msg("{0} can now play {2}, to {1}.", opponent(), purpose->idea, name(reply));
        if (distance(reply, move) <= same_area()) return {};
        return msg("This needs no answer, so {0} is free to play {1}.", opponent(), name(reply));
    }

    int same_area() const { return std::max(before_.size() / 5, 2); }

    Explanation smaller_move() const {
        if (!is_point(best_))
            return saying("bigger-move", msg("Nothing was left to gain, and this move only loses."),
                          area_lost(), replies());
        const bool is_elsewhere = !is_point(line_.front()) || distance(line_.front(), best_) > same_area();
        const Message choice =
            is_elsewhere ? msg("go|{0} was bigger", name(best_)) : msg("go|{0} was better", name(best_));
        const Message deed = better_deed();
        const Message advice =
            deed.empty() ? msg("sentence|{0}.", choice) : msg("go|{0}, to {1}.", choice, deed);
        const Message wrong = fault();
        return saying(is_elsewhere ? "bigger-move" : "wrong-point",
                      wrong.empty() ? advice : msg("sentences|{0} {1}", wrong, advice), area_lost(),
                      replies());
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

// On 19x19, by the handicap games of docs/go-network.md.
std::optional<Message> rank_of_level(int level, const Options& rules, const Options& engine) {
    if (value_of(rules, "size") != "19" || !value_of(engine, "net").empty()) return std::nullopt;
    constexpr std::array<int, highest_level> kyus{27, 19, 14, 9, 6, 2, 0, -1, -3, -5};  // 0 is 1 dan
    const int kyu = kyus.at(level - lowest_level);
    return kyu > 0 ? msg("about {0} kyu", kyu) : msg("about {0} dan", 1 - kyu);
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
            .level_ratings = {500, 790, 1030, 1200, 1450, 1770, 2060, 2260, 2610, 2800},
            .rank_of_level = rank_of_level};
}

}  // namespace qiguan::go
