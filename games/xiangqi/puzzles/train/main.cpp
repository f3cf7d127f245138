// Mines Xiangqi puzzles from games and from a table of classical problems. See docs/dev/puzzles.md.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/random.h"
#include "core/base/text.h"
#include "games/xiangqi/coach/tactics.h"
#include "games/xiangqi/engine/engines.h"
#include "games/xiangqi/engine/material.h"
#include "games/xiangqi/game.h"
#include "games/xiangqi/puzzles/train/checking_mates.h"
#include "games/xiangqi/rules/fen.h"
#include "games/xiangqi/rules/move_writer.h"
#include "games/xiangqi/xiangqi.h"
#include "train/puzzle_mining.h"

namespace qiguan::xiangqi {
namespace {

// Each search sifts the candidates for the next.
constexpr std::uint64_t glance_nodes = 2'000;
constexpr std::uint64_t sifting_nodes = 12'000;
constexpr std::uint64_t tactic_nodes = 200'000;
constexpr std::uint64_t nodes_per_mating_move = 25'000;

constexpr int longest_game_mate = 6;
constexpr int longest_book_mate = 9;
constexpr std::size_t longest_tactic = 7;  // in plies
constexpr std::size_t opening_plies = 16;
constexpr std::size_t closing_plies = 24;  // in which mates are looked for
// In soldiers: the solution leads by this much, and by this much more than the second best move, which must
// not be winning.
constexpr double winning_lead = 2;
constexpr double least_gap = 2.5;
constexpr double most_second_lead = 1.5;
// In the engine's units: what a tactic must win, and how far ahead the side that mates may be.
constexpr int least_spoils = 240;
constexpr int most_surplus = 500;

int material_lead(const Position& position, Color side) {
    int lead = 0;
    for (const Role role : all_roles)
        lead += role_values[role] *
                (count(position.pieces(side, role)) - count(position.pieces(other(side), role)));
    return lead;
}

Position position_after(Position position, Move move) {
    position.play(move);
    return position;
}

// The pieces and the points of a solution, as Red would play it on the right.
std::string likeness_of(const Line& line) {
    const Color solver = line.positions.front().turn();
    const bool mirrors = file_of(line.moves.front().from) + file_of(line.moves.front().to) < file_count - 1;
    std::string likeness;
    for (std::size_t ply = 0; ply < line.moves.size(); ++ply) {
        const Move move = mirrors ? mirrored(line.moves[ply]) : line.moves[ply];
        likeness += std::to_string(line.positions[ply].at(line.moves[ply].from).role);
        for (const Square square : {move.from, move.to})
            likeness += std::to_string(file_of(square) * rank_count + rank_for(solver, square)) + " ";
    }
    return likeness;
}

class XiangqiMiner {
public:
    Result<void> mine(const std::string& path) {
        if (extension_of(path) == "tsv") return mine_books(path);
        return train::visit_records(kind(), path, [this](const Record& record) {
            mine_game(record);
            return printer_.wants("tactic") || printer_.wants("mate 3");
        });
    }

private:
    // Rows of book, title and position.
    Result<void> mine_books(const std::string& path) {
        const auto table = read_file(path);
        if (!table) return table.failure();
        for (const std::string_view row : Lines(*table)) {
            const auto fields = split(row, '\t');
            const auto position = fields.size() > 2 ? read_fen(fields[2]) : Failure{};
            if (!position || legal_moves(*position).empty()) continue;
            const std::optional<int> mate = search(*position, 3 * sifting_nodes, 1).front().score.mate;
            const std::string_view title =
                fields[1].substr(std::min(fields[1].find_first_not_of("0123456789"), fields[1].size()));
            if (mate > 0 && mate <= longest_book_mate)
                offer_mate(*position, *mate, "book",
                           "book " + std::string(fields[0]) + " " + std::string(title));
        }
        return {};
    }

    // A game gives one puzzle at most, since those of one game are alike.
    void mine_game(const Record& record) {
        const auto start = read_fen(record.setup.position.empty() ? start_fen : record.setup.position);
        if (!start) return;
        const Line game(*start, train::main_line_actions(record));
        const std::string credit = train::game_credit(record);
        if (game.moves.size() > opening_plies && !mine_tactic(game, credit)) mine_mate(game, credit);
    }

    // Masters see mates coming. So where one is threatened, the defender is made to overlook it.
    bool mine_mate(const Line& game, const std::string& credit) {
        const std::size_t end = game.positions.size();
        for (std::size_t ply = end - std::min(closing_plies, end - opening_plies); ply < end; ++ply) {
            const Position& position = game.positions[ply];
            if (ply + 4 >= end && try_mate(position, "game " + credit)) return true;
            if (position.in_check() ||
                mates_.shortest(position_after(position, Move{}), longest_game_mate) == 0)
                continue;
            MoveList moves = legal_moves(position);
            random_.shuffle(moves);
            std::stable_sort(moves.begin(), moves.end(), [&](Move one, Move another) {
                return static_exchange(position, one) > static_exchange(position, another);
            });
            constexpr std::size_t most_oversights = 3;
            for (const Move move : std::span(moves.begin(), std::min(moves.size(), most_oversights)))
                if (try_mate(position_after(position, move), "variation " + credit)) return true;
        }
        return false;
    }

    bool try_mate(const Position& position, const std::string& source) {
        if (material_lead(position, position.turn()) > most_surplus) return false;
        const int moves = mates_.shortest(position, longest_game_mate);
        const std::string name = "mate " + std::to_string(moves);
        return printer_.wants(name) && mates_.first_moves(position, moves + 1) == 1 &&
               offer_mate(position, moves, name, source);
    }

    // No other first move may mate, even in one move more.
    bool offer_mate(const Position& position, int moves, const std::string& name, const std::string& source) {
        const auto lines = search(position, nodes_per_mating_move * static_cast<std::uint64_t>(moves), 2);
        const std::optional<int> mate = lines.front().score.mate;
        if (lines.size() < 2 || !(mate > 0) || mate > moves || (name != "book" && mate != moves))
            return false;
        if (lines[1].score.mate > 0 && lines[1].score.mate <= *mate + 1) return false;
        const Line line(position, lines.front().actions);
        if (std::ssize(line.moves) != 2 * *mate - 1 || !legal_moves(line.positions.back()).empty())
            return false;
        constexpr int longest_named = 4;
        Puzzle puzzle{
            .rating = 500 + 330 * std::min(*mate - 1, 3) + 130 * std::max(*mate - 4, 0),
            .themes = {"mate", *mate > longest_named ? "long-mate" : "mate-in-" + std::to_string(*mate)},
            .solution = lines.front().actions,
            .goal = "mate " + std::to_string(*mate),
            .source = source};
        if (name == "book") puzzle.themes.emplace_back("classical");
        return print(name, puzzle, position, lines.front());
    }

    // The candidates cost no search: positions shortly before material changed hands for good, the last ones
    // of a game, and those after a capture that looks safe and that the master declined.
    bool mine_tactic(const Line& game, const std::string& credit) {
        const std::size_t last = game.moves.size();
        for (std::size_t ply = opening_plies; ply <= last && printer_.wants("tactic"); ++ply) {
            const Position& position = game.positions[ply];
            const auto lead_at = [&](std::size_t later) {
                return material_lead(game.positions[std::min(ply + later, last)], position.turn());
            };
            const int kept = std::min({lead_at(6), lead_at(8), lead_at(10)});
            const bool gains = kept - lead_at(0) >= least_spoils && kept >= least_spoils;
            if ((gains || ply + 3 >= last) && try_tactic(position, "game " + credit)) return true;
            if (ply == last || position.in_check() || position.at(game.moves[ply].to)) continue;
            for (const Move bait : legal_moves(position, position.pieces(other(position.turn()))))
                if (static_exchange(position, bait) > 0 && random_.below(bait_odds) == 0 &&
                    try_tactic(position_after(position, bait), "variation " + credit))
                    return true;
        }
        return false;
    }

    // The plies of a line that win material and leave the solver ahead, or 0. A plain capture is no tactic.
    static std::size_t winning_plies(const Position& position, const PrincipalVariation& variation) {
        if (variation.score.mate || variation.score.lead < winning_lead) return 0;
        const Line line(position, variation.actions);
        const Spoils spoils = spoils_of(line, position.turn());
        if (spoils.balance < least_spoils ||
            spoils.balance + material_lead(position, position.turn()) < least_gain ||
            static_exchange(position, line.moves.front()) >= least_spoils)
            return 0;
        std::size_t plies = spoils.plies - (spoils.plies + 1) % 2;
        while (plies > 1 && !line.positions[plies - 1].at(line.moves[plies - 1].to)) plies -= 2;
        return plies >= 3 && plies <= longest_tactic ? plies : 0;
    }

    bool try_tactic(const Position& position, const std::string& source) {
        if (position.in_check() || material_lead(position, position.turn()) > least_spoils ||
            legal_moves(position).size() < 2 ||
            winning_plies(position, search(position, glance_nodes, 1).front()) == 0)
            return false;
        std::vector<PrincipalVariation> lines;
        for (const std::uint64_t nodes : {sifting_nodes, tactic_nodes}) {
            lines = search(position, nodes, 2);
            if (winning_plies(position, lines[0]) == 0 || lines[1].score.lead > most_second_lead ||
                *lines[0].score.lead - *lines[1].score.lead < least_gap)
                return false;
        }
        const std::size_t plies = winning_plies(position, lines[0]);
        Puzzle puzzle{.rating = 950 + 300 * static_cast<int>(plies / 2 - 1),
                      .themes = {"material"},
                      .solution = lines[0].actions,
                      .goal = "win",
                      .source = source};
        puzzle.solution.resize(plies);
        return print("tactic", puzzle, position, lines[0]);
    }

    // Adds the themes and the difficulty that mates and tactics have in common.
    bool print(const std::string& name, Puzzle puzzle, Position position, const PrincipalVariation& best) {
        position.set_counters(0, 1);
        const XiangqiGame game(position);
        const Line line(position, puzzle.solution);
        const std::string motif = kind().coach.aim(game, best).motif;
        if (motif != puzzle.themes.front() && motif != "hanging-piece" && !motif.empty())
            puzzle.themes.push_back(motif);
        int sacrifices = 0;
        int quiet_moves = 0;
        int choices = 0;  // forcing moves to choose among
        for (std::size_t ply = 0; ply < line.moves.size(); ply += 2) {
            const Position& before = line.positions[ply];
            const auto forces = [&](Move move) {
                return before.at(move.to) || position_after(before, move).in_check();
            };
            const Move move = line.moves[ply];
            const int taken = before.at(move.to) ? role_values[before.at(move.to).role] : 0;
            const bool is_taken = ply + 1 < line.moves.size() && line.moves[ply + 1].to == move.to;
            if (is_taken && role_values[before.at(move.from).role] - taken >= least_spoils) ++sacrifices;
            if (!forces(move)) ++quiet_moves;
            choices += static_cast<int>(std::ranges::count_if(legal_moves(before), forces));
        }
        if (sacrifices > 0) puzzle.themes.emplace_back("sacrifice");
        const bool is_hidden =
            search(position, glance_nodes / 8, 1).front().actions.front() != puzzle.solution.front();
        puzzle.rating += 170 * std::min(sacrifices, 2) + 150 * std::min(quiet_moves, 2) +
                         (is_hidden ? 200 : 0) + 30 * choices / static_cast<int>(line.moves.size() / 2 + 1);
        return printer_.print(name, puzzle, game, likeness_of(line));
    }

    std::vector<PrincipalVariation> search(const Position& position, std::uint64_t nodes, int lines) {
        return engine_
            ->think(XiangqiGame(position), seat_of(position.turn()),
                    {.nodes = nodes, .lines = lines, .analysing = true}, {}, {})
            ->lines;
    }

    static constexpr int bait_odds = 4;

    std::unique_ptr<Engine> engine_ = neural_engine().create({});
    CheckingMates mates_;
    Random random_{1};
    train::PuzzlePrinter printer_{{{"book", 500},
                                   {"mate 1", 300},
                                   {"mate 2", 600},
                                   {"mate 3", 520},
                                   {"mate 4", 300},
                                   {"mate 5", 150},
                                   {"mate 6", 60},
                                   {"tactic", 1200}}};
};

}  // namespace
}  // namespace qiguan::xiangqi

int main(int count, char** words) {
    qiguan::xiangqi::XiangqiMiner miner;
    return qiguan::train::mine_files({words, words + count},
                                     [&](const std::string& path) { return miner.mine(path); });
}
