// Tygem's records: a header of lines such as \[GAMEBLACKNAME=name (3D)\], and then a line for each move:
// "INI 0 1 handicap", "STO 0 number colour x y", "SKI 0 number".
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/formats/dates.h"
#include "core/formats/lines.h"
#include "games/go/records/builder.h"
#include "games/go/records/formats.h"
#include "games/go/rules/notation.h"

namespace qiguan::go {
namespace {

using GibHeader = std::map<std::string, std::string, std::less<>>;

// By the value of GRLT. A bare winner is followed by the points.
constexpr std::array<std::string_view, 9> gib_results{"B+", "W+", "", "B+R", "W+R", "", "", "B+T", "W+T"};

constexpr std::size_t most_gib_entries = 1000;

// The pairs within GAMEINFOMAIN and its like are taken as entries of their own.
void read_gib_entry(std::string_view line, GibHeader& header) {
    line = line.substr(0, limits::field_bytes);
    const std::size_t equals = line.find('=');
    if (equals == std::string_view::npos || header.size() > most_gib_entries) return;
    const std::string name = to_upper(line.substr(2, equals - 2));
    if (line.ends_with("\\]")) line.remove_suffix(2);
    const std::string value = printable(line.substr(equals + 1));
    header[name] = trim(value);
    if (name.find("INFO") == std::string::npos) return;
    for (const std::string_view pair : split(value, ','))
        if (const std::size_t colon = pair.find(':'); colon != std::string_view::npos)
            header[to_upper(pair.substr(0, colon))] = trim(pair.substr(colon + 1));
}

// Newer files have only the second.
std::string gib_text(GibHeader& header, const std::string& name, const std::string& newer_name) {
    return header[name].empty() ? header[newer_name] : header[name];
}

// Levels count from 0 for 18 kyu.
std::string gib_rank(int level) {
    constexpr int first_dan = 18;
    constexpr int first_professional = 27;
    if (level < first_dan) return fmt::format("{}k", first_dan - level);
    return level < first_professional ? fmt::format("{}d", level - first_dan + 1)
                                      : fmt::format("{}p", level - first_professional + 1);
}

std::optional<int> gib_number(GibHeader& header, const std::string& name) {
    const auto number = parse_int(fold_width(header[name]));
    return number ? number : parse_int(fold_width(header["GAME" + name]));
}

void read_gib_information(GibHeader& header, Record& record) {
    for (const Color side : both_colors) {
        const std::string letter = side == Color::first ? "B" : "W";
        std::string name =
            gib_text(header, side == Color::first ? "GAMEBLACKNAME" : "GAMEWHITENAME", letter + "NICK");
        if (name.empty()) name = header[letter + "ID"];
        if (const std::size_t open = name.rfind('('); open != std::string::npos && name.ends_with(')')) {
            record.other_tags.emplace_back(letter + "R", name.substr(open + 1, name.size() - open - 2));
            name.erase(open);
        } else if (const auto level = parse_int(header[letter + "LV"]); level >= 0) {
            record.other_tags.emplace_back(letter + "R", gib_rank(*level));
        }
        record.players[seat_of(side)] = trim(name);
    }
    record.event = gib_text(header, "GAMENAME", "GNAME");
    record.date = iso_date(gib_text(header, "GDATE", "GAMEDATE"));
    if (const std::string place = gib_text(header, "GAMEPLACE", "GPLC"); !place.empty())
        record.other_tags.emplace_back("PC", place);
    if (const std::string comment = gib_text(header, "GAMECOMMENT", "GCMT"); !comment.empty())
        record.other_tags.emplace_back("GC", comment);
    // Seconds, then the length and the number of the byo-yomi periods.
    if (const auto time = split(header["GTIME"], '-'); time.size() == 3 && parse_int(time[0])) {
        record.other_tags.emplace_back("TM", time[0]);
        record.other_tags.emplace_back("OT", fmt::format("{}x{} byo-yomi", time[2], time[1]));
    }
    const int code = gib_number(header, "GRLT").value_or(-1);
    if (code >= 0 && code < std::ssize(gib_results)) record.result = gib_results[code];
    if (record.result.ends_with('+'))
        record.result += points_text(gib_number(header, "ZIPSU").value_or(0) / 10.0);
}

// -1 if it is missing.
int gib_field(const std::vector<std::string_view>& words, std::size_t index) {
    return index < words.size() ? parse_int(words[index]).value_or(-1) : -1;
}

Result<void> read_gib_move(const std::vector<std::string_view>& words, Stone& turn, RecordBuilder& builder) {
    Vertex move = pass;
    if (words.front() == "STO") {
        const int colour = gib_field(words, 3);
        const int x = gib_field(words, 4);
        const int y = gib_field(words, 5);
        if ((colour != 1 && colour != 2) || std::min(x, y) < 0 || std::max(x, y) >= builder.size())
            return fail("It should end with a colour, 1 or 2, and two numbers from 0 to 18.");
        turn = static_cast<Stone>(colour);
        move = vertex_at(x, y);
    }
    return builder.add(color_of(std::exchange(turn, opposite(turn))), {.vertex = move});
}

std::string plain_gib_line(std::string_view raw) {
    constexpr std::size_t longest_line = 200;
    return to_upper(trim(fold_width(raw.substr(0, longest_line))));
}

Result<std::unique_ptr<Collection>> open_gib(Source source) {
    const std::string text = source.take_text();
    GibHeader header;
    std::vector<std::string_view> moves;
    int handicap = 0;
    std::string_view rest = text;
    for (auto raw = take_filled_line(rest); !raw.empty(); raw = take_filled_line(rest)) {
        if (raw.size() < 3) continue;
        if (raw.starts_with("\\[")) read_gib_entry(raw, header);
        const std::string word = plain_gib_line(raw.substr(0, 12)).substr(0, 3);
        if (word == "INI") handicap = std::max(gib_field(split_words(plain_gib_line(raw)), 3), 0);
        if (word == "STO" || word == "SKI") moves.push_back(raw);
        if (moves.size() > limits::tree_moves)
            return fail("The game has more than {0} moves.", limits::tree_moves);
    }
    const int size = gib_number(header, "LINE").value_or(largest_size);
    const auto start = server_start(size, handicap);
    if (!start) return start.failure();

    Record record;
    read_gib_information(header, record);
    // In tenths of a point.
    const int komi =
        std::clamp(gib_number(header, "GONGJE").value_or(0), -10 * largest_komi, 10 * largest_komi);
    Stone turn = start->turn;
    RecordBuilder builder(
        record, *start, {.set = RuleSet::japanese, .komi = std::round(komi / 5.0) / 2, .handicap = handicap});
    for (const std::string_view raw : moves) {
        const std::string line = plain_gib_line(raw);
        const auto read = read_gib_move(split_words(line), turn, builder);
        if (read) continue;
        if (builder.is_full()) return read.failure();
        record.fault = bad_move(builder.next_move_number(), line, read.error());
        break;
    }
    if (record.fault.empty() && text.find("\\GS") != std::string::npos &&
        text.find("\\GE") == std::string::npos)
        record.remark(msg("The file ends before the game does."));
    return single_record(std::move(record));
}

Likelihood recognise_gib(std::string_view /*bytes*/, std::string_view text) {
    const std::string upper = to_upper(text);
    const auto has = [&](std::string_view mark) { return upper.find(mark) != std::string::npos; };
    return has("\\HS") && (has("\\[GAME") || has("\\GS")) ? Likelihood::likely : Likelihood::no;
}

}  // namespace

RecordFormat gib_format() {
    return {"gib", "gib", recognise_gib, open_gib};
}

}  // namespace qiguan::go
