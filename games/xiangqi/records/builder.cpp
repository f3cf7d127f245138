#include "games/xiangqi/records/builder.h"

#include "core/formats/pgn.h"
#include "games/xiangqi/records/result_words.h"
#include "games/xiangqi/rules/fen.h"
#include "games/xiangqi/rules/move_parser.h"
#include "games/xiangqi/rules/move_writer.h"

namespace qiguan::xiangqi {
namespace {

constexpr std::size_t most_remarks = 10;

// Old records name only the file where two like pieces stand on it. The reading that is meant is the one
// under which the game goes on, so each is tried against the moves that follow.
class Lookahead {
public:
    explicit Lookahead(const MoveTree& written)
        : written_(written), effort_left_(base_effort + effort_per_move * written.move_count()) {}

    Move choose(Position& position, const MoveList& readings, MoveTree::Id id) {
        return readings.size() == 1 ? readings[0] : best_of(position, readings, id, horizon).move;
    }

private:
    // The effort is bounded for the whole record, so that no file can make the search explode.
    static constexpr std::size_t base_effort = 50'000;
    static constexpr std::size_t effort_per_move = 2;
    static constexpr int horizon = 300;

    struct Reading {
        Move move;
        int reach;  // how many plies it lets the line run, or `plies` if it runs to its end
    };

    Reading best_of(Position& position, const MoveList& readings, MoveTree::Id id, int plies) {
        Reading best{readings[0], 0};
        for (const Move move : readings) {
            const PlayedMove step = position.play(move);
            const int plies_legal = 1 + reach(position, written_[id].first_child, plies - 1);
            position.undo(step);
            if (plies_legal > best.reach) best = {move, plies_legal};
            if (best.reach == plies) break;
        }
        return best;
    }

    int reach(Position& position, MoveTree::Id id, int plies) {
        if (id == MoveTree::none || plies == 0) return plies;
        if (effort_left_ == 0) return 0;
        --effort_left_;
        const auto readings = read_move(position, written_[id].action);
        return readings ? best_of(position, *readings, id, plies).reach : 0;
    }

    const MoveTree& written_;
    std::size_t effort_left_;
};

// A move that has been played, and is yet to be taken back.
struct Visit {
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
    Lookahead lookahead(written);
    std::vector<Visit> path{{MoveTree::root, MoveTree::root, {}, true}};
    for (MoveTree::Id id = written[MoveTree::root].first_child; id != MoveTree::none || path.size() > 1;) {
        const Visit above = path.back();
        if (id == MoveTree::none) {
            position.undo(above.step);
            path.pop_back();
            id = written[above.written].next_sibling;
            continue;
        }

        const MoveTree::Node& node = written[id];
        const bool on_main_line = above.on_main_line && id == written[above.written].first_child;
        const auto readings = read_move(position, node.action);
        if (readings) {
            const Move move = lookahead.choose(position, *readings, id);
            // It cannot refuse: this tree is no larger than the written one.
            const MoveTree::Id kept =
                *record.tree.add(above.kept, seat_of(position.turn()), write_iccs(move));
            record.tree.comment(kept) = node.comment;
            path.push_back({id, kept, position.play(move), on_main_line});
            id = node.first_child;
            continue;
        }

        const Message fault = bad_move(path.size(), node.action, readings.error());
        if (node.first_child == MoveTree::none && result_from_text(node.action).pgn != unknown_result.pgn) {
            if (on_main_line && record.result.empty()) record.result = node.action;
        } else if (on_main_line) {
            record.fault = fault;
        } else if (record.remarks.size() < most_remarks) {
            record.remarks.push_back(msg("A variation is cut short. {0}", fault));
        }
        // No alternative may slip into the place of the main line's bad move.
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
