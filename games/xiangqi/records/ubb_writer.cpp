#include <fmt/format.h>

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/text.h"
#include "core/formats/annotations.h"
#include "core/formats/pgn.h"
#include "games/xiangqi/records/piece_order.h"
#include "games/xiangqi/records/result_words.h"
#include "games/xiangqi/records/ubb.h"
#include "games/xiangqi/rules/fen.h"
#include "games/xiangqi/rules/handicap.h"
#include "games/xiangqi/rules/move_writer.h"

namespace qiguan::xiangqi {
namespace {

// The code is pasted into web pages, so no text may close a tag of either kind.
std::string ubb_line(std::string_view name, std::string_view value) {
    std::string escaped;
    for (const char character : pgn::escape_comment(value, "[]|<>"))
        escaped += character == '\n' ? ubb_line_break : std::string_view(&character, 1);
    return fmt::format("[DhtmlXQ_{0}]{1}[/DhtmlXQ_{0}]\n", name, escaped);
}

std::string ubb_point(std::optional<Square> square) {
    return square ? fmt::format("{}{}", file_of(*square), rank_count - 1 - rank_of(*square)) : "99";
}

std::string ubb_moves(const MoveTree& tree) {
    struct Fork {
        MoveTree::Id first;
        std::size_t parent;
        int ply;
    };
    std::string text;
    std::string comments;
    if (const std::string comment = comment_with_marks(tree[MoveTree::root], true); !comment.empty())
        comments = ubb_line("comment0", comment);

    std::vector<Fork> forks{{tree[MoveTree::root].first_child, 0, 1}};
    for (std::size_t line = 0; line < forks.size(); ++line) {
        const Fork fork = forks[line];
        std::string digits;
        int ply = fork.ply;
        for (MoveTree::Id id = fork.first; id != MoveTree::none; id = tree[id].first_child, ++ply) {
            const Move move = read_iccs(tree[id].action).value_or(Move{});
            digits += ubb_point(move.from) + ubb_point(move.to);
            if (const std::string comment = comment_with_marks(tree[id], true); !comment.empty())
                comments += ubb_line(
                    line == 0 ? fmt::format("comment{}", ply) : fmt::format("comment{}_{}", line, ply),
                    comment);
            if (line > 0 && id == fork.first) continue;  // its siblings fork from the parent line
            for (MoveTree::Id other = tree[id].next_sibling; other != MoveTree::none;
                 other = tree[other].next_sibling)
                forks.push_back({other, line, ply});
        }
        text += ubb_line(line == 0 ? "movelist" : fmt::format("move_{}_{}_{}", fork.parent, fork.ply, line),
                         digits);
    }
    return text + comments;
}

}  // namespace

Result<std::string> write_ubb(const Record& record) {
    const auto start = start_of(record.setup);
    if (!start) return start.failure();

    std::string text =
        "[DhtmlXQ]\n" + ubb_line("ver", "www_dpxq_com") + ubb_line("init", "500,350") +
        ubb_line("event", record.event) + ubb_line("date", record.date) +
        ubb_line("red", record.players[Seat::first]) + ubb_line("black", record.players[Seat::second]) +
        ubb_line("result", record.format == "ubb" && !record.result.empty() ? record.result
                                                                            : result_of(record).chinese);
    Facts tags = record.other_tags;
    for (const auto& [name, pgn_name] : ubb_other_fields)
        if (const std::string value = pgn::take_tag(tags, pgn_name); !value.empty())
            text += ubb_line(name, value);
    for (const auto& [tag, value] : tags) {
        const std::string name = to_lower(tag);
        const bool is_plain =
            name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") == std::string::npos;
        if (is_plain && !value.empty() && !is_ubb_own_field(name)) text += ubb_line(name, value);
    }

    std::string places;
    for (const std::optional<Square> place : squares_of(*start)) places += ubb_point(place);
    text += ubb_line("binit", places);
    // The places alone tell neither who is to move nor the counters.
    if (const std::string fen = write_fen(*start); !fen.ends_with(" w - - 0 1")) text += ubb_line("fen", fen);
    return text + ubb_moves(record.tree) + ubb_line("generator", "qiguan") + "[/DhtmlXQ]\n";
}

}  // namespace qiguan::xiangqi
