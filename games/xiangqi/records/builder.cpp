#include "games/xiangqi/records/builder.h"

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "core/formats/pgn.h"
#include "games/xiangqi/records/result_words.h"
#include "games/xiangqi/rules/fen.h"
#include "games/xiangqi/rules/move_parser.h"
#include "games/xiangqi/rules/move_writer.h"

namespace qiguan::xiangqi {
namespace {

constexpr std::size_t most_remarks = 10;

// Old records name only the file where two pieces of one kind stand on it. Each candidate move is tried
// against the moves that follow, and the one under which the game stays legal longest is taken.
class Disambiguator {
public:
    explicit Disambiguator(const MoveTree& written)
        : written_(written), nodes_left_(base_nodes + nodes_per_move * written.move_count()) {}

    Move choose(Position& position, const MoveList& candidates, MoveTree::Id id) {
        return candidates.size() == 1 ? candidates[0] : best_of(position, candidates, id, horizon).move;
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
        const auto candidates = read_move(position, written_[id].action);
        return candidates ? best_of(position, *candidates, id, plies).legal_plies : 0;
    }

    const MoveTree& written_;
    std::size_t nodes_left_;
};

// A move that has been played, and is yet to be taken back.
struct PathEntry {
    MoveTree::Id written;
    MoveTree::Id kept;
    PlayedMove step;
    bool on_main_line;
};

}  // namespace

void replay_into(Record& record, const Position& start, const MoveTree& written) {
    if (const std::string fen = write_fen(start); fen != start_fen) record.setup.position = fen;
    record.tree.comment(MoveTree::root) = written[MoveTree::root].comment;

    Position position = start;
    Disambiguator disambiguator(written);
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
        const auto candidates = read_move(position, node.action);
        if (candidates) {
            const Move move = disambiguator.choose(position, *candidates, id);
            // It cannot refuse: this tree is no larger than the written one.
            const MoveTree::Id kept =
                *record.tree.add(parent.kept, seat_of(position.turn()), write_iccs(move));
            record.tree.comment(kept) = node.comment;
            path.push_back({id, kept, position.play(move), on_main_line});
            id = node.first_child;
            continue;
        }

        const Message fault = bad_move(path.size(), node.action, candidates.error());
        if (node.first_child == MoveTree::none && result_from_text(node.action).pgn != unknown_result.pgn) {
            if (on_main_line && record.result.empty()) record.result = node.action;
        } else if (on_main_line) {
            record.fault = fault;
        } else if (record.remarks.size() < most_remarks) {
            record.remarks.push_back(msg("A variation is cut short. {0}", fault));
        }
        // A variation must not replace the main line's bad move.
        id = on_main_line ? MoveTree::none : node.next_sibling;
    }
}

Result<void> replay_movetext(Record& record, std::string_view fen, std::string_view movetext) {
    const auto start = read_fen(fen.empty() ? start_fen : fen);
    if (!start) return fail("The FEN tag is wrong. {0}", start.error());
    const auto moves = pgn::read_moves(movetext, cut_moves);
    if (!moves) return moves.failure();
    record.remarks = moves->remarks;
    if (record.result.empty()) record.result = moves->result;
    replay_into(record, *start, moves->tree);
    return {};
}

Result<Position> with_first_mover(Position board, const MoveTree& written) {
    const MoveTree::Id first = written[MoveTree::root].first_child;
    if (const auto move = first == MoveTree::none ? std::nullopt : read_iccs(written[first].action))
        board.set_turn(board.at(move->from).side);
    else if (!check_position(board))
        board.set_turn(black);
    if (const auto checked = check_position(board); !checked) return checked.failure();
    return board;
}

}  // namespace qiguan::xiangqi
