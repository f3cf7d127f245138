#include "games/xiangqi/records/builder.h"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/formats/pgn.h"
#include "games/xiangqi/records/result_words.h"
#include "games/xiangqi/rules/fen.h"
#include "games/xiangqi/rules/move_parser.h"
#include "games/xiangqi/rules/move_writer.h"

namespace qiguan::xiangqi {
namespace {

// Old records name only the file where two pieces of one kind stand on it. Each candidate move is tried
// against the moves that follow, and the one under which the game stays legal longest is taken.
class Disambiguator {
public:
    Disambiguator(const MoveTree& written, Convention convention)
        : written_(written),
          convention_(convention),
          nodes_left_(base_nodes + nodes_per_move * written.move_count()) {}

    // The first is the best. There are several if the moves that follow do not tell them apart.
    MoveList choose(Position& position, const MoveList& candidates, MoveTree::Id id) {
        if (candidates.size() == 1) return candidates;
        MoveList best;
        int most_plies = 0;
        for (const Move move : candidates) {
            MoveList one;
            one.push_back(move);
            const int plies = best_of(position, one, id, horizon).legal_plies;
            if (plies > most_plies) best = {};
            most_plies = std::max(most_plies, plies);
            if (plies == most_plies) best.push_back(move);
        }
        return best;
    }

private:
    // The nodes are limited for the whole record, so that no file can make the search explode.
    static constexpr std::size_t base_nodes = 50'000;
    static constexpr std::size_t nodes_per_move = 2;
    static constexpr int horizon = 300;

    struct Candidate {
        Move move;
        int legal_plies;  // how many plies stay legal after it, or `plies` if the whole line does
    };

    Candidate best_of(Position& position, const MoveList& candidates, MoveTree::Id id, int plies) {
        Candidate best{candidates[0], 0};
        for (const Move move : candidates) {
            const PlayedMove step = position.play(move);
            const int plies_legal = 1 + legal_plies(position, written_[id].first_child, plies - 1);
            position.undo(step);
            if (plies_legal > best.legal_plies) best = {move, plies_legal};
            if (best.legal_plies == plies) break;
        }
        return best;
    }

    int legal_plies(Position& position, MoveTree::Id id, int plies) {
        if (id == MoveTree::none || plies == 0) return plies;
        if (nodes_left_ == 0) return 0;
        --nodes_left_;
        const auto candidates = read_move(position, written_[id].action, convention_);
        return candidates ? best_of(position, *candidates, id, plies).legal_plies : 0;
    }

    const MoveTree& written_;
    Convention convention_;
    std::size_t nodes_left_;
};

// A move that has been played, and is yet to be taken back.
struct PathEntry {
    MoveTree::Id written;
    MoveTree::Id kept;
    PlayedMove step;
    bool on_main_line;
};

// The fields of a FEN that may follow its board.
bool continues_fen(std::string_view word, std::size_t index) {
    if (index == 0)
        return word.size() == 1 && std::string_view("wrbWRB").find(word[0]) != std::string_view::npos;
    return index <= 2 ? word == "-" : index <= 4 && parse_unsigned(word);
}

// A FEN anywhere on a line: alone, after a label or an engine's "position fen", or in a web address.
std::optional<pgn::WrittenPosition> find_fen(std::string_view line) {
    constexpr int fewest_slashes = rank_count - 3;
    constexpr std::string_view board_characters = "/123456789RNBAKCPHErnbakcphe";
    if (std::ranges::count(line, '/') < fewest_slashes && line.find("／") == std::string_view::npos)
        return std::nullopt;
    std::string text = fold_width(line);
    for (auto at = text.find("%20"); at < limits::field_bytes; at = text.find("%20", at))
        text.replace(at, 3, " ");
    for (std::size_t begin = 0, end = 0;
         (begin = text.find_first_of(board_characters, end)) < limits::field_bytes;) {
        end = std::min(text.find_first_not_of(board_characters, begin), text.size());
        std::string_view board = std::string_view(text).substr(begin, end - begin);
        if (std::ranges::count(board, '/') < fewest_slashes || board.find("//") != board.npos) continue;
        if (board.starts_with('/')) board.remove_prefix(1);
        pgn::WrittenPosition found{std::string(board)};
        std::string_view rest = std::string_view(text).substr(end);
        for (std::size_t index = 0;; ++index) {
            const std::size_t start = std::min(rest.find_first_not_of(" \t_+"), rest.size());
            const std::string_view word =
                rest.substr(start, rest.find_first_of(" \t_+]\",;&", start) - start);
            if (!continues_fen(word, index)) break;
            found.position.append(" ").append(word);
            rest.remove_prefix(start + word.size());
        }
        rest.remove_prefix(std::min(rest.find_first_not_of(" \t]\""), rest.size()));
        found.rest = rest.starts_with("moves") ? rest.substr(5) : rest;
        return found;
    }
    return std::nullopt;
}

// Another convention must read the whole sample, or clearly more of it, so that one bad move is still
// reported as what it is.
Convention convention_of(const Position& start, const MoveTree& written, Convention likeliest) {
    constexpr int sample_plies = 12;
    const int first = playable_plies(start, written, likeliest, sample_plies);
    Convention best = likeliest;
    int most = first;
    for (const Convention other : {Convention::usual, Convention::ranks_from_one, Convention::vietnamese}) {
        if (most == sample_plies) break;
        if (const int plies = playable_plies(start, written, other, sample_plies);
            plies > most && plies > first + 1) {
            best = other;
            most = plies;
        }
    }
    return best;
}

}  // namespace

pgn::Dialect movetext_dialect() {
    return {cut_moves, find_fen};
}

int playable_plies(Position position, const MoveTree& written, Convention convention, int most) {
    MoveTree::Id id = written[MoveTree::root].first_child;
    for (int ply = 0; ply < most && id != MoveTree::none; ++ply, id = written[id].first_child) {
        const auto moves = read_move(position, written[id].action, convention);
        if (!moves) return result_from_text(written[id].action).pgn != unknown_result.pgn ? most : ply;
        position.play((*moves)[0]);
    }
    return most;
}

void replay_into(Record& record, const Position& start, const MoveTree& written, Convention convention) {
    if (const std::string fen = write_fen(start); fen != start_fen) record.setup.position = fen;
    pgn::copy_notes(written[MoveTree::root], record.tree, MoveTree::root);

    Position position = start;
    Disambiguator disambiguator(written, convention);
    std::vector<PathEntry> path{{MoveTree::root, MoveTree::root, {}, true}};
    for (MoveTree::Id id = written[MoveTree::root].first_child; id != MoveTree::none || path.size() > 1;) {
        const PathEntry parent = path.back();
        if (id == MoveTree::none) {
            position.undo(parent.step);
            path.pop_back();
            id = written[parent.written].next_sibling;
            continue;
        }

        const MoveTree::Node& node = written[id];
        const bool on_main_line = parent.on_main_line && id == written[parent.written].first_child;
        const auto candidates = read_move(position, node.action, convention);
        if (candidates) {
            const MoveList best = disambiguator.choose(position, *candidates, id);
            const Move move = best[0];
            if (best.size() > 1)
                record.remark(msg("Move {0}, \"{1}\", may be {2} or {3}. It is read as {2}.", path.size(),
                                  excerpt(node.action), write_iccs(move), write_iccs(best[1])));
            // It cannot refuse: this tree is no larger than the written one.
            const MoveTree::Id kept =
                *record.tree.add(parent.kept, seat_of(position.turn()), write_iccs(move));
            pgn::copy_notes(node, record.tree, kept);
            path.push_back({id, kept, position.play(move), on_main_line});
            id = node.first_child;
            continue;
        }

        const Message fault = bad_move(path.size(), node.action, candidates.error());
        if (node.first_child == MoveTree::none && result_from_text(node.action).pgn != unknown_result.pgn) {
            if (on_main_line && record.result.empty()) record.result = node.action;
        } else if (on_main_line) {
            record.fault = fault;
        } else {
            record.omit(msg("A variation is cut short. {0}", fault));
        }
        // A variation must not replace the main line's bad move.
        id = on_main_line ? MoveTree::none : node.next_sibling;
    }
}

Result<void> replay_movetext(Record& record, std::string_view fen, std::string_view movetext,
                             Convention likeliest) {
    const auto moves = pgn::read_moves(movetext, movetext_dialect());
    if (!moves) return moves.failure();
    const auto start = read_fen(!fen.empty() ? fen : !moves->position.empty() ? moves->position : start_fen);
    if (!start) return fen.empty() ? start.failure() : fail("The FEN tag is wrong. {0}", start.error());
    moves->report_to(record);
    replay_into(record, *start, moves->tree, convention_of(*start, moves->tree, likeliest));
    return {};
}

Result<Position> with_first_mover(Position board, const MoveTree& written) {
    const MoveTree::Id first = written[MoveTree::root].first_child;
    if (const auto move = first == MoveTree::none ? std::nullopt : read_iccs(written[first].action))
        board.set_turn(board.at(move->from).side);
    else if (!check_position(board))
        board.set_turn(other(board.turn()));
    if (const auto checked = check_position(board); !checked) return checked.failure();
    return board;
}

}  // namespace qiguan::xiangqi
