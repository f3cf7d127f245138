#include "core/formats/pgn.h"

#include <algorithm>
#include <array>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "core/formats/dates.h"
#include "games/xiangqi/records/builder.h"
#include "games/xiangqi/records/formats.h"
#include "games/xiangqi/records/result_words.h"
#include "games/xiangqi/rules/fen.h"
#include "games/xiangqi/rules/handicap.h"
#include "games/xiangqi/rules/move_parser.h"
#include "games/xiangqi/rules/move_writer.h"

namespace qiguan::xiangqi {
namespace {

// Takes the tags that say which game this is, and returns the name of any other than Xiangqi.
std::string take_other_game(Facts& tags) {
    constexpr std::array<std::string_view, 12> our_names{
        "",         "xiangqi",       "chinese chess", "chinesechess", "chinese-chess", "cchess",
        "standard", "from position", "象棋",          "中国象棋",     "中國象棋",      "normal"};
    for (const char* name : {"Variant", "Game"}) {
        std::string game = pgn::take_tag(tags, name);
        // Some collections number their games in this tag.
        if (std::ranges::count(our_names, to_lower(fold_width(game))) == 0 && !parse_int(game)) return game;
    }
    return {};
}

bool is_from_pychess(Facts tags) {
    return pgn::take_tag(tags, "Format").empty() &&
           to_lower(pgn::take_tag(tags, "Site")).find("pychess") != std::string::npos;
}

Result<Record> read_pgn_game(std::string_view game) {
    Facts tags = pgn::read_tags(game);
    if (const std::string variant = take_other_game(tags); !variant.empty())
        return fail("xiangqi|The variant \"{0}\" is not supported.", excerpt(variant));

    Record record{.players = {pgn::take_tag(tags, "Red"), pgn::take_tag(tags, "Black")},
                  .result = pgn::take_tag(tags, "Result"),
                  .event = pgn::take_tag(tags, "Event"),
                  .date = pgn::take_tag(tags, "Date")};
    if (record.players[Seat::first].empty()) record.players[Seat::first] = pgn::take_tag(tags, "White");
    record.format = "pgn";
    const Convention likeliest = is_from_pychess(tags) ? Convention::ranks_from_one : Convention::usual;
    if (const auto replayed = replay_movetext(record, pgn::take_tag(tags, "FEN"), game, likeliest); !replayed)
        return replayed.failure();
    for (const char* of_syntax : {"Format", "SetUp"}) pgn::take_tag(tags, of_syntax);
    record.other_tags = std::move(tags);
    return record;
}

// Chess and Othello have PGN too, and a few of their moves ("e4", "c5") are legal in Xiangqi as well.
bool has_xiangqi_moves(std::string_view game) {
    constexpr int plies_tried = 6;
    const auto moves = pgn::read_moves(game, movetext_dialect());
    if (!moves) return false;
    if (std::ranges::count(moves->position, '/') == rank_count - 1) return true;
    const MoveTree& tree = moves->tree;
    if (tree.move_count() == 0) return false;
    const std::string& first = tree[tree[MoveTree::root].first_child].action;
    if (!cut_moves(first).empty() && to_code_points(first).size() < first.size()) return true;

    const Position start = *read_fen(start_fen);
    for (const Convention convention :
         {Convention::usual, Convention::ranks_from_one, Convention::vietnamese}) {
        int plies = playable_plies(start, tree, convention, plies_tried);
        if (convention == Convention::ranks_from_one && plies < plies_tried) continue;
        for (auto id = tree[MoveTree::root].first_child; id != MoveTree::none && plies-- > 0;
             id = tree[id].first_child)
            if (tree[id].action.size() > 2) return true;
    }
    return false;
}

Likelihood recognise_pgn(std::string_view /*bytes*/, std::string_view text) {
    const std::string_view game = pgn::split_games(text, movetext_dialect()).front();
    Facts tags = pgn::read_tags(game);
    const auto tag = [&](std::string_view name) {
        Facts all = tags;
        return to_lower(fold_width(pgn::take_tag(all, name)));
    };
    if (tag("Game") == "chinese chess" || tag("Variant") == "xiangqi" ||
        std::ranges::count(tag("FEN"), '/') == rank_count - 1)
        return Likelihood::certain;
    const bool names_red =
        std::ranges::any_of(tags, [](const auto& one) { return to_lower(one.first) == "red"; });
    if (names_red || has_xiangqi_moves(game)) return Likelihood::likely;
    return take_other_game(tags).empty() ? Likelihood::no : Likelihood::possible;
}

Result<std::unique_ptr<Collection>> open_pgn(Source source) {
    return pgn::collection_of(source.take_text(), movetext_dialect(), {"Red", "Black"}, read_pgn_game);
}

// The moves are in ICCS, which every program reads whatever encoding it expects.
Result<std::string> write_pgn(const Record& record) {
    const auto start = start_of(record.setup);
    if (!start) return start.failure();
    const bool is_own = record.format == "pgn";
    const std::string result(result_of(record).pgn);
    // A result in other words, such as "红胜" or "2-0", keeps them in its tag.
    const bool keeps_words = !record.result.empty() && (is_own || result == unknown_result.pgn) &&
                             record.result != unknown_result.chinese;
    Facts tags{{"Game", "Chinese Chess"},
               {"Event", record.event},
               {"Date", is_own ? record.date : pgn_date(record.date)},
               {"Red", record.players[Seat::first]},
               {"Black", record.players[Seat::second]},
               {"Result", keeps_words ? record.result : result}};
    Facts others = record.other_tags;
    for (const char* ours : {"Game", "Variant", "Event", "Date", "Red", "Black", "Result", "FEN", "Format"})
        std::erase_if(others, [&](const auto& tag) { return to_lower(tag.first) == to_lower(ours); });
    tags.insert(tags.end(), others.begin(), others.end());
    if (const std::string fen = write_fen(*start); fen != start_fen) tags.emplace_back("FEN", fen);
    tags.emplace_back("Format", "ICCS");

    const auto spell = [](const MoveTree::Node& node) { return to_upper(node.action).insert(2, "-"); };
    return pgn::write_game(tags, record.tree, spell, result, start->move_number());
}

// For a chat: the main line, a move and its reply to a line.
Result<std::string> write_chinese_list(const Record& record) {
    auto position = start_of(record.setup);
    if (!position) return position.failure();
    const std::vector<MoveTree::Id> line = record.tree.path_to(record.tree.line_end());
    std::string text;
    if (const std::string fen = write_fen(*position); fen != start_fen || line.empty())
        text = "FEN: " + fen + '\n';
    int number = 0;
    for (const MoveTree::Id id : line) {
        const auto move = read_iccs(record.tree[id].action);
        if (!move || !is_legal(*position, *move)) break;
        const bool is_red = position->turn() == red;
        if (is_red || number == 0) text += std::to_string(++number) + (is_red ? "." : ". ……");
        text += ' ' + write_chinese(*position, *move) + (!is_red || id == line.back() ? "\n" : "");
        position->play(*move);
    }
    return text;
}

}  // namespace

RecordFormat chinese_format() {
    const auto recognise = [](std::string_view /*bytes*/, std::string_view /*text*/) {
        return Likelihood::no;
    };
    return {"chinese", "txt", recognise, open_pgn, write_chinese_list};
}

RecordFormat pgn_format() {
    return {"pgn", "pgn", recognise_pgn, open_pgn, write_pgn, true};
}

}  // namespace qiguan::xiangqi
