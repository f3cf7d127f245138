// Mines Go problems from games, and solves classical ones. See docs/dev/puzzles.md.
#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "games/go/coach/reading.h"
#include "games/go/engine/net_loader.h"
#include "games/go/game.h"
#include "games/go/go.h"
#include "games/go/rules/notation.h"
#include "games/go/solver/capture.h"
#include "games/go/solver/enclosure.h"
#include "games/go/solver/local_search.h"
#include "games/go/solver/solver.h"
#include "train/puzzle_mining.h"

namespace qiguan::go {
namespace {

// Each reading sifts the candidates for the next.
constexpr std::uint64_t glance_nodes = 300;
constexpr std::uint64_t sifting_nodes = 20'000;
constexpr std::uint64_t book_nodes = 120'000;
constexpr std::uint64_t checking_factor = 8;  // for the wide reading, and for the main line

constexpr int fewest_stones = 5;  // of a group
constexpr int most_stones = 14;
constexpr int fewest_points = 5;  // empty, in its area
constexpr int most_points_in_area = 15;
constexpr int most_sealed_points = 22;
constexpr int kept_distance = 2;  // stones further from the fight are cleared away
constexpr int most_changes = 7;   // versions of a group that are tried
constexpr int most_answers = 3;   // after the first move

VertexSet all_points(const Board& board) {
    return points_of(board, Stone::empty) | points_of(board, Stone::black) | points_of(board, Stone::white);
}

// Whether the enemy's stones shut these in. A stone on the second line seals the edge below it.
bool is_sealed(const Board& board, const VertexSet& stones) {
    const Stone owner = board.at(stones.front());
    VertexSet passable = points_of(board, owner) | points_of(board, Stone::empty);
    for (const Vertex wall : points_of(board, opposite(owner)))
        for (const Vertex below : neighbours(wall))
            if (board.line_of(wall) == 2 && board.at(below) == Stone::empty && board.line_of(below) == 1)
                passable.erase(below);
    return (flooded(stones, passable) & points_of(board, Stone::empty)).size() <= most_sealed_points;
}

struct Problem {
    Board board;
    Goal goal;
};

// Moves some stones to the top left of the smallest board that holds them, with Black to play.
std::optional<Problem> cropped(const Board& board, const VertexSet& kept, Stone solver, Goal goal) {
    constexpr int near_margin = 3;
    constexpr int far_margin = 2;
    int extent = 0;
    const auto axis = [&](int (*coordinate)(Vertex)) {
        int low = board.size();
        int high = 0;
        for (const Vertex stone : kept) {
            low = std::min(low, coordinate(stone));
            high = std::max(high, coordinate(stone));
        }
        const bool flips = board.size() - 1 - high < low;
        const int margin = std::min(flips ? board.size() - 1 - high : low, near_margin);
        extent = std::max(extent, margin + high - low + 1 + far_margin);
        return [=](Vertex stone) {
            return margin + (flips ? high - coordinate(stone) : coordinate(stone) - low);
        };
    };
    const auto x = axis(column_of);
    const auto y = axis(row_of);
    if (extent > largest_size) return std::nullopt;
    Diagram diagram{.size = extent <= 9 ? 9 : extent <= 13 ? 13 : largest_size};
    for (const Vertex stone : kept)
        diagram.put(vertex_at(x(stone), y(stone)), board.at(stone) == solver ? Stone::black : Stone::white);
    goal.stone = vertex_at(x(goal.stone), y(goal.stone));
    return Problem{Board(diagram), goal};
}

VertexSet stones_near(const Board& board, VertexSet points, int distance) {
    const VertexSet all = all_points(board);
    for (int step = 0; step < distance; ++step) points = king_steps(points, all);
    return points - points_of(board, Stone::empty);
}

GoGame game_on(const Board& board) {
    return GoGame(Position(board.diagram(), {}));
}

// The tesujis that a line shows.
std::vector<std::string> tesujis_in(const Problem& problem, const VertexSet& stones,
                                    const std::vector<Vertex>& line) {
    std::set<std::string> found;
    Board board = problem.board;
    for (std::size_t ply = 0; ply < line.size(); board.play_unchecked(line[ply++])) {
        const Board after = after_move(board, line[ply]);
        if (ply % 2 == 1 || after.liberty_count(line[ply]) > 1 || after.stone_count(line[ply]) > 1 ||
            board.stones_taken_by(line[ply]) > 0)
            continue;
        const Board taken = after_move(after, after.only_liberty(line[ply]));
        found.insert(taken.stones_taken_by(line[ply]) > 1 ? "snapback" : "throw-in");
    }
    const Vertex first = line.front();
    if (problem.goal.kind == Goal::Kind::capture) {
        const std::vector<Vertex> ladder = ladder_against(problem.board, problem.goal.stone);
        if (!next_to(stones).contains(first)) found.insert("net");
        if (found.empty() && !ladder.empty() && ladder.front() == first) return {"ladder"};
    } else if (problem.goal.kind == Goal::Kind::kill &&
               ring_mask(problem.board.pattern(first), problem.board.turn()) == 0) {
        found.insert("placement");
    }
    std::vector<std::string> themes(found.begin(), found.end());
    if (!themes.empty()) themes.insert(themes.begin(), "tesuji");
    return themes;
}

class GoMiner {
public:
    Result<void> mine(const std::string& path) {
        return train::visit_records(kind(), path, [this](const Record& record) {
            const auto start = position_of(record.setup);
            if (!start) return true;
            if (record.tree.move_count() == 0) {
                mine_book(start->board(), record);
                return true;
            }
            mine_game(start->board(), record);
            return wants_life() || printer_.wants("hard capture");
        });
    }

private:
    bool wants_life() const { return printer_.wants("hard live") || printer_.wants("hard kill"); }

    void mine_book(const Board& board, const Record& record) {
        search::Limiter limiter({.nodes = book_nodes}, {}, {}, 1);
        ProofContext context(limiter);
        const auto goal = find_goal(board, std::nullopt, context);
        if (!goal || goal->kind == Goal::Kind::capture || !enclosure_of(board, goal->stone)->friends.empty())
            return;
        const Property* name = find_property(record.tree[MoveTree::root].properties, "GN");
        const auto tag = std::ranges::find(record.other_tags, "GN", &Facts::value_type::first);
        const std::string title = name                             ? name->values.front()
                                  : tag != record.other_tags.end() ? tag->second
                                                                   : record.event;
        if (const auto problem =
                cropped(board, all_points(board) - points_of(board, Stone::empty), board.turn(), *goal))
            offer(*problem, "book " + title, book_nodes);
    }

    // The candidates are the chains around a move, whichever side really played next.
    void mine_game(Board board, const Record& record) {
        const std::string source = "variation " + train::game_credit(record);
        VertexSet used;
        tried_.clear();
        for (const std::string& action : train::main_line_actions(record)) {
            const auto move = read_point(action, board.size());
            if (!move || !board.is_legal(*move)) return;
            board.play_unchecked(*move);
            for (const Vertex chain : board.chains_around(*move))
                if (!used.meets(board.chain_stones(chain)) &&
                    (try_life(board, chain, source) || try_capture(board, chain, source)))
                    used |= stones_near(board, board.chain_stones(chain), kept_distance);
        }
    }

    bool try_life(const Board& board, Vertex chain, const std::string& source) {
        constexpr int highest_line = 3;
        if (!wants_life() || board.line_of(chain) > highest_line || board.liberty_count(chain) < 2 ||
            board.stone_count(chain) > most_stones)
            return false;
        const auto enclosure = enclosure_of(board, chain);
        if (!enclosure || !enclosure->friends.empty()) return false;
        const int stones = enclosure->group.size();
        const int points = (enclosure->area & points_of(board, Stone::empty)).size();
        if (stones < fewest_stones || stones > most_stones || points < fewest_points ||
            points > most_points_in_area)
            return false;
        const VertexSet kept = stones_near(board, enclosure->area, kept_distance) -
                               (points_of(board, enclosure->owner) - enclosure->area);
        const auto base = cropped(board, kept, opposite(enclosure->owner), {Goal::Kind::kill, chain});
        if (!base || !is_sealed(base->board, base->board.chain_stones(base->goal.stone))) return false;
        for (int changes = 0; changes < most_changes; ++changes) {
            Diagram diagram = changed(*base, (changes + 2) / 3);
            const bool kills =
                printer_.wants("hard kill") && (!printer_.wants("hard live") || random_.below(2) == 0);
            if (!kills) std::swap(diagram.stones.first, diagram.stones.second);
            Problem problem{Board(diagram), {kills ? Goal::Kind::kill : Goal::Kind::live, base->goal.stone}};
            if (stone_without_liberty(problem.board) == nowhere &&
                tried_.insert(problem.board.hash()).second && settle_goal(problem) &&
                offer(problem, source, sifting_nodes))
                return true;
        }
        return false;
    }

    // Professionals leave few groups unsettled. So stones are taken out of the area, or liberties are filled.
    Diagram changed(const Problem& problem, int changes) {
        const Board& board = problem.board;
        Diagram diagram = board.diagram();
        const auto enclosure = enclosure_of(board, problem.goal.stone);
        if (!enclosure) return diagram;
        const VertexSet empty = enclosure->area & points_of(board, Stone::empty);
        const VertexSet wall = points_of(board, Stone::black) - enclosure->area;
        std::vector<Vertex> points;
        for (const Vertex point : ((enclosure->area - empty) & next_to(empty)) | (empty & next_to(wall)))
            if (point != problem.goal.stone) points.push_back(point);
        for (; changes > 0 && !points.empty(); --changes) {
            const Vertex point = random_.pick(points);
            diagram.put(point, empty.contains(point) ? Stone::black : Stone::empty);
        }
        return diagram;
    }

    // Sets the fate that moving first brings about, if it is better than that after a pass.
    bool settle_goal(Problem& problem) {
        const auto reader = reader_for(problem.goal, problem.board, context_);
        if (!reader || reader->stones().size() < fewest_stones || !is_sealed(problem.board, reader->stones()))
            return false;
        context_.allow(sifting_nodes / checking_factor);
        const auto first = reader->fate(problem.board);
        const bool kills = problem.goal.kind == Goal::Kind::kill;
        if (!first || (kills ? *first > Fate::ko : *first == Fate::dead)) return false;
        problem.goal.fate = *first;
        return reader->reaches(after_move(problem.board, pass), Stone::black, *first) == false;
    }

    bool try_capture(const Board& board, Vertex chain, const std::string& source) {
        constexpr int most_chain_stones = 7;
        constexpr int most_liberties = 3;
        const int stones = board.stone_count(chain);
        const int liberties = board.liberty_count(chain);
        if (stones < 2 || stones > most_chain_stones || liberties < 2 || liberties > most_liberties ||
            !printer_.wants("hard capture"))
            return false;
        const auto problem = cropped(board, stones_near(board, board.chain_stones(chain), kept_distance),
                                     opposite(board.at(chain)), {Goal::Kind::capture, chain});
        // Stones that are shut in can be killed in slower ways too.
        if (!problem || is_sealed(problem->board, problem->board.chain_stones(problem->goal.stone)))
            return false;
        const auto reader = capture_reader(problem->board, problem->goal.stone, most_liberties, context_);
        context_.allow(glance_nodes);
        return tried_.insert(problem->board.hash()).second &&
               reader->reaches(problem->board, Stone::black, Fate::dead) == true &&
               reader->reaches(after_move(problem->board, pass), Stone::black, Fate::dead) != true &&
               offer(*problem, source, glance_nodes * checking_factor);
    }

    // The one move that reaches the goal, if the reader proves that there is exactly one and that it is
    // needed.
    std::optional<Vertex> only_move(const Problem& problem, Reader* reader, std::uint64_t nodes) {
        context_.allow(nodes);
        const auto moves = reader ? reader->winning_moves(problem.board, problem.goal.fate, 2) : std::nullopt;
        if (!moves || moves->size() != 1 ||
            reader->reaches(after_move(problem.board, pass), Stone::black, problem.goal.fate) != false)
            return std::nullopt;
        return moves->front();
    }

    // Taking stones, or saving stones from atari, is no problem.
    static bool is_plain(const Board& board, Vertex move) {
        return std::ranges::any_of(board.chains_around(move),
                                   [&](Vertex chain) { return board.liberty_count(chain) == 1; });
    }

    // How many moves the network would sooner play.
    std::ptrdiff_t surprise_of(const Board& board, Vertex move) const {
        search::Limiter limiter({.nodes = 1}, {}, {}, 1);
        const std::vector<Vertex> ranked = rank_local_moves(**loader_->wait({}, {}), board, limiter);
        return std::ranges::find(ranked, move) - ranked.begin();
    }

    bool offer(const Problem& problem, const std::string& source, std::uint64_t nodes) {
        const auto& [board, goal] = problem;
        const auto reader = reader_for(goal, board, context_);
        const std::uint64_t first_node = context_.nodes();
        const auto move = only_move(problem, reader.get(), nodes);
        if (!move || is_plain(board, *move)) return false;
        const int reading = static_cast<int>(std::bit_width(context_.nodes() - first_node));
        const auto surprise = static_cast<int>(std::min<std::ptrdiff_t>(surprise_of(board, *move), 4));
        const std::string text = goal_text(goal, board.size());
        const std::string word = text.substr(0, text.find(' '));

        context_.allow(nodes * checking_factor);
        std::vector<Vertex> line = reader->continuation(after_move(board, *move), goal.fate, most_answers);
        line.insert(line.begin(), *move);
        Puzzle puzzle{.themes = tesujis_in(problem, reader->stones(), line), .goal = text, .source = source};
        const bool has_tesuji = std::ranges::count(puzzle.themes, "tesuji") > 0;
        const bool is_book = source.starts_with("book");
        const std::string name = is_book ? "book" : (surprise > 0 || has_tesuji ? "hard " : "easy ") + word;
        if (line.size() < (goal.kind == Goal::Kind::capture ? 3 : 1) || !printer_.wants(name) ||
            only_move(problem, reader_for(goal, board, context_, true).get(), nodes * checking_factor) !=
                move)
            return false;

        puzzle.themes.insert(puzzle.themes.begin(), word);
        if (goal.fate == Fate::ko || goal.fate == Fate::seki)
            puzzle.themes.emplace_back(goal.fate == Fate::ko ? "ko" : "seki");
        if (is_book) puzzle.themes.emplace_back("classical");
        puzzle.rating = -250 + 100 * reading + 140 * surprise + (has_tesuji ? 100 : 0) +
                        60 * static_cast<int>(line.size() / 2);
        for (const Vertex played : line) puzzle.solution.push_back(vertex_name(played, board.size()));
        const GoGame game = game_on(board);
        return solver_line(game, puzzle.solution, line.size()) == puzzle.solution &&
               printer_.print(name, puzzle, game, word + likeness_of(problem, reader->stones(), *move));
    }

    // The stones at stake and the first move. A chain to capture may stand anywhere.
    static std::string likeness_of(const Problem& problem, const VertexSet& stones, Vertex move) {
        Diagram diagram;
        const bool floats = problem.goal.kind == Goal::Kind::capture;
        const int shift = floats ? vertex_at(largest_size / 2, largest_size / 2) - move : 0;
        for (const Vertex stone : stones) diagram.put(static_cast<Vertex>(stone + shift), Stone::white);
        for (const Vertex stone :
             (floats ? next_to(stones) & points_of(problem.board, Stone::black) : VertexSet()) |
                 VertexSet(move))
            diagram.put(static_cast<Vertex>(stone + shift), Stone::black);
        return puzzle_id(game_on(Board(diagram)));
    }

    std::shared_ptr<NetLoader> loader_ = NetLoader::of({});
    search::Limiter limiter_{{}, {}, {}, 1};
    ProofContext context_{limiter_};
    Random random_{1};
    std::set<std::uint64_t> tried_;  // in this game
    train::PuzzlePrinter printer_{{{"book", 500},
                                   {"easy capture", 130},
                                   {"hard capture", 220},
                                   {"easy kill", 170},
                                   {"hard kill", 160},
                                   {"easy live", 180},
                                   {"hard live", 110}}};
};

}  // namespace
}  // namespace qiguan::go

int main(int count, char** words) {
    qiguan::go::GoMiner miner;
    return qiguan::train::mine_files({words, words + count},
                                     [&](const std::string& path) { return miner.mine(path); });
}
