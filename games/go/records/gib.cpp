// Tygem's records: a header of lines such as \[GAMEBLACKNAME=name (3D)\], and then a line for each move:
// "INI 0 1 handicap", "STO 0 number colour x y", "SKI 0 number".
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "games/go/records/builder.h"
#include "games/go/records/formats.h"
#include "games/go/rules/notation.h"

namespace qiguan::go {
namespace {

using GibHeader = std::map<std::string, std::string, std::less<>>;

// By the value of GRLT. A bare winner is followed by the points.
constexpr std::array<std::string_view, 9> gib_results{"B+", "W+", "", "B+R", "W+R", "", "", "B+T", "W+T"};

// The pairs within GAMEINFOMAIN are taken as entries of their own.
void read_gib_entry(std::string_view line, GibHeader& header) {
    const std::size_t equals = line.find('=');
    if (equals == std::string_view::npos) return;
    const std::string name = to_upper(line.substr(2, equals - 2));
    if (line.ends_with("\\]")) line.remove_suffix(2);
    const std::string value = printable(line.substr(equals + 1));
    header[name] = trim(value);
    if (name != "GAMEINFOMAIN") return;
    for (const std::string_view pair : split(value, ','))
        if (const std::size_t colon = pair.find(':'); colon != std::string_view::npos)
            header[to_upper(pair.substr(0, colon))] = pair.substr(colon + 1);
}

std::optional<int> gib_number(GibHeader& header, const std::string& name) {
    const auto number = parse_int(fold_width(header[name]));
    return number ? number : parse_int(fold_width(header["GAME" + name]));
}

// "2016- 3-26-17-29-25" is 2016-03-26.
std::string gib_date(const std::string& text) {
    std::vector<int> parts;
    for (const std::string_view part : split(text, '-'))
        if (const auto number = parse_int(trim(part))) parts.push_back(*number);
    return parts.size() < 3 ? text : fmt::format("{}-{:02}-{:02}", parts[0], parts[1], parts[2]);
}

void read_gib_information(GibHeader& header, Record& record) {
    for (const Color side : both_colors) {
        std::string_view name = header[side == Color::first ? "GAMEBLACKNAME" : "GAMEWHITENAME"];
        if (const std::size_t open = name.rfind('('); open != std::string_view::npos && name.ends_with(')')) {
            record.other_tags.emplace_back(side == Color::first ? "BR" : "WR",
                                           name.substr(open + 1, name.size() - open - 2));
            name = trim(name.substr(0, open));
        }
        record.players[seat_of(side)] = name;
    }
    record.event = header["GAMENAME"];
    record.date = gib_date(header["GAMEDATE"]);
    if (const std::string& place = header["GAMEPLACE"]; !place.empty())
        record.other_tags.emplace_back("PC", place);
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

Result<std::unique_ptr<Collection>> open_gib(Source source) {
    const std::string text = source.take_text();
    GibHeader header;
    std::vector<std::string> moves;
    int handicap = 0;
    for (const std::string_view raw : Lines(text)) {
        if (trim(raw).starts_with("\\[")) read_gib_entry(trim(raw), header);
        const std::string line = to_upper(trim(fold_width(raw)));
        const std::string_view word = split_first_word(line).first;
        if (word == "INI") handicap = std::max(gib_field(split_words(line), 3), 0);
        if (word == "STO" || word == "SKI") moves.push_back(line);
    }
    const auto start = start_of({.options = {{"handicap", std::to_string(handicap)}}});
    if (!start) return start.failure();

    Record record;
    read_gib_information(header, record);
    // In tenths of a point.
    const int komi =
        std::clamp(gib_number(header, "GONGJE").value_or(0), -10 * largest_komi, 10 * largest_komi);
    const int half_points = komi / 5;
    Stone turn = start->turn;
    RecordBuilder builder(record, *start,
                          {.japanese = true, .komi = half_points / 2.0, .handicap = handicap});
    for (const std::string& line : moves) {
        const auto read = read_gib_move(split_words(line), turn, builder);
        if (read) continue;
        if (builder.is_full()) return read.failure();
        record.fault = bad_move(builder.next_move_number(), line, read.error());
        break;
    }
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
