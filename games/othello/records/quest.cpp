// A game as the Othello Quest server gives it: {"players": [...], "position": {"moves": [{"m": "f5"}, ...]}}.
// A pass is "-", and a last entry such as {"s": "LOSE:RESIGN"} tells how the game ended for the side to move.
#include <algorithm>
#include <cstddef>
#include <memory>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/formats/dates.h"
#include "core/formats/lines.h"
#include "games/othello/records/builder.h"
#include "games/othello/records/formats.h"
#include "games/othello/rules/notation.h"

namespace qiguan::othello {
namespace {

using Json = nlohmann::json;

// A real game has a few thousand bytes, and the parser needs many times the size of its text.
constexpr std::size_t longest_quest_game = std::size_t{1} << 20;

// Null if it is missing.
const Json& member(const Json& object, const char* name) {
    static const Json missing;
    const auto found = object.find(name);
    return found == object.end() ? missing : *found;
}

std::string text_of(const Json& value) {
    return value.is_string() ? printable(value.get<std::string>()) : "";
}

// The outermost objects: one, those of an array, or one to a line. The last may be cut short.
std::vector<std::string_view> split_objects(std::string_view text) {
    std::vector<std::string_view> objects;
    std::size_t depth = 0;
    std::size_t begin = 0;
    bool in_string = false;
    for (std::size_t at = 0; at < text.size() && objects.size() <= limits::collection_games; ++at) {
        if (in_string && text[at] == '\\')
            ++at;
        else if (text[at] == '"' && depth > 0)
            in_string = !in_string;
        else if (in_string)
            continue;
        else if (text[at] == '{' && depth++ == 0)
            begin = at;
        else if (text[at] == '}' && depth > 0 && --depth == 0)
            objects.push_back(text.substr(begin, at + 1 - begin));
    }
    if (depth > 0) objects.push_back(text.substr(begin));
    return objects;
}

Result<Json> parse_quest(std::string_view text) {
    if (text.size() > longest_quest_game)
        return fail("The game is longer than {0} bytes.", longest_quest_game);
    try {
        return Json::parse(text);
    } catch (const Json::parse_error& error) {
        const std::string_view rest =
            text.substr(std::min(error.byte, text.size() + 1) - (error.byte > 0 ? 1 : 0));
        return fail("Line {0} of the game is not valid JSON, at \"{1}\".", line_number_of(rest, text),
                    excerpt(rest));
    } catch (const Json::out_of_range&) {
        return fail("The game has a number that is too large.");
    }
}

Record quest_information(const Json& game) {
    Record record{.date = iso_date(text_of(member(game, "created")))};
    const Json& players = member(game, "players");
    for (std::size_t index = 0; players.is_array() && index < std::min(players.size(), both_colors.size());
         ++index) {
        const std::string name = text_of(member(players[index], "name"));
        record.players[all_seats[index]] = name.empty() ? text_of(member(players[index], "id")) : name;
    }
    return record;
}

std::string quest_title(std::string_view text) {
    const auto game = parse_quest(text);
    const Record record = game ? quest_information(*game) : Record();
    return record_title(record.players, record.result, record.event, record.date);
}

// Nothing for a game that was played out, as its discs tell its result.
std::string quest_result(const std::string& status, Color turn) {
    const bool on_time = status.find("TIME") != std::string::npos;
    const bool is_forfeit = on_time || status.find("RESIGN") != std::string::npos ||
                            status.find("DISCONNECT") != std::string::npos;
    if (!is_forfeit) return {};
    const Color winner = status.starts_with("WIN") ? turn : other(turn);
    return std::string(winner == Color::first ? "B+" : "W+") + (on_time ? "T" : "R");
}

Result<Record> read_quest_game(std::string_view text) {
    const auto game = parse_quest(text);
    if (!game) return game.failure();
    const Json& position = member(*game, "position");
    if (!member(position, "moves").is_array()) return fail("The file has no Othello moves.");
    // A game with a random opening has its first moves, or its board, in "startPos".
    const std::string opening = text_of(member(position, "startPos"));
    const bool is_board = opening.size() >= square_count;
    const auto start = parse_position(!is_board                        ? ""
                                      : opening.size() == square_count ? opening + " X"
                                                                       : opening);
    if (!start) return start.failure();

    Record record = quest_information(*game);
    Recorder recorder(record, *start);
    for (const std::string& move : split_plies(is_board ? "" : opening)) recorder.play(move);
    for (const Json& entry : member(position, "moves")) {
        if (const std::string move = text_of(member(entry, "m")); !move.empty())
            recorder.play(move == "-" ? "pass" : move);
        if (const std::string status = text_of(member(entry, "s")); !status.empty())
            record.result = quest_result(status, recorder.position().turn);
    }
    return record;
}

// Go Quest and Shogi Quest have the same fields, with other moves.
Likelihood recognise_quest(std::string_view /*bytes*/, std::string_view text) {
    const std::size_t moves = text.find("\"moves\"");
    if (moves == text.npos || text.find("\"position\"") == text.npos) return Likelihood::no;
    std::string_view rest = text.substr(std::min(text.find("\"m\"", moves), text.size()));
    if (rest.empty()) return Likelihood::likely;
    for (int quotes = 0; quotes < 3; ++quotes) take_field(rest, '"');
    return parse_square(take_field(rest, '"')) ? Likelihood::certain : Likelihood::no;
}

Result<std::unique_ptr<Collection>> open_quest(Source source) {
    auto games = text_collection(source.decode(std::move(source.bytes), "UTF-8"),
                                 {split_objects, quest_title, read_quest_game});
    if (games->size() == 0) return fail("The file has no Othello moves.");
    return games;
}

}  // namespace

RecordFormat quest_format() {
    return {"quest", "json", recognise_quest, open_quest};
}

}  // namespace qiguan::othello
