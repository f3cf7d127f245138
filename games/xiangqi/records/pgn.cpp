#include "core/formats/pgn.h"

#include <algorithm>
#include <array>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "core/base/text.h"
#include "games/xiangqi/records/builder.h"
#include "games/xiangqi/records/formats.h"
#include "games/xiangqi/records/result_words.h"
#include "games/xiangqi/rules/fen.h"
#include "games/xiangqi/rules/handicap.h"
#include "games/xiangqi/rules/move_parser.h"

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

Result<Record> read_pgn_game(std::string_view game) {
    Facts tags = pgn::read_tags(game);
    if (const std::string variant = take_other_game(tags); !variant.empty())
        return fail("xiangqi|The variant \"{0}\" is not supported.", excerpt(variant));

    Record record{.players = {pgn::take_tag(tags, "Red"), pgn::take_tag(tags, "Black")},
                  .result = pgn::take_tag(tags, "Result"),
                  .event = pgn::take_tag(tags, "Event"),
                  .date = pgn::take_tag(tags, "Date")};
    if (record.players[Seat::first].empty()) record.players[Seat::first] = pgn::take_tag(tags, "White");
    if (const auto replayed = replay_movetext(record, pgn::take_tag(tags, "FEN"), game); !replayed)
        return replayed.failure();
    for (const char* of_syntax : {"Format", "SetUp"}) pgn::take_tag(tags, of_syntax);
    std::erase_if(tags, [](const auto& tag) { return tag.second.empty(); });
    record.other_tags = std::move(tags);
    return record;
}

// Chess and Othello have PGN too, and a few of their moves ("e4", "c5") are legal in Xiangqi as well.
bool has_xiangqi_moves(std::string_view game) {
    constexpr int plies_tried = 6;
    const auto moves = pgn::read_moves(game, cut_moves);
    if (!moves) return false;
    Position position = *read_fen(start_fen);
    MoveTree::Id id = moves->tree[MoveTree::root].first_child;
    for (int ply = 0; ply < plies_tried && id != MoveTree::none; ++ply, id = moves->tree[id].first_child) {
        const std::string& word = moves->tree[id].action;
        const auto readings = read_move(position, word);
        if (!readings)
            return !cut_moves(word).empty() && to_code_points(word).size() < word.size() && ply == 0;
        if (word.size() > 2) return true;
        position.play((*readings)[0]);
    }
    return false;
}

Likelihood recognise_pgn(std::string_view /*bytes*/, std::string_view text) {
    const std::string_view game = pgn::split_games(text).front();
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
    return pgn::collection_of(source.take_text(), {"Red", "Black"}, read_pgn_game);
}

// The moves are in ICCS, which every program reads whatever encoding it expects.
Result<std::string> write_pgn(const Record& record) {
    const auto start = start_of(record.setup);
    if (!start) return start.failure();
    const std::string result(result_of(record).pgn);
    Facts tags{{"Game", "Chinese Chess"},
               {"Event", record.event},
               {"Date", record.date},
               {"Red", record.players[Seat::first]},
               {"Black", record.players[Seat::second]},
               {"Result", result}};
    Facts others = record.other_tags;
    for (const char* ours : {"Game", "Variant", "Event", "Date", "Red", "Black", "Result", "FEN", "Format"})
        std::erase_if(others, [&](const auto& tag) { return to_lower(tag.first) == to_lower(ours); });
    tags.insert(tags.end(), others.begin(), others.end());
    if (const std::string fen = write_fen(*start); fen != start_fen) tags.emplace_back("FEN", fen);
    tags.emplace_back("Format", "ICCS");

    const auto spell = [](const MoveTree::Node& node) { return to_upper(node.action).insert(2, "-"); };
    return pgn::write_game(tags, record.tree, spell, result, start->move_number());
}

}  // namespace

RecordFormat pgn_format() {
    return {"pgn", "pgn", recognise_pgn, open_pgn, write_pgn, true};
}

}  // namespace qiguan::xiangqi
