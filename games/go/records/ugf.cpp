// PandaNet's records, .ugf and .ugi, in sections. [Header] has lines of "Name=value", and [Data] a line for
// each move: "PP,B1,1,0" is the point, the colour, the move's number and its time. Number 0 is a handicap
// stone. A review repeats the game in [ReviewNode], with its variations, and comments on those nodes in
// [ReviewComment].
#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/formats/annotations.h"
#include "core/formats/dates.h"
#include "core/formats/lines.h"
#include "games/go/records/amount.h"
#include "games/go/records/builder.h"
#include "games/go/records/formats.h"
#include "games/go/rules/notation.h"

namespace qiguan::go {
namespace {

// The first comma-separated fields of a line, trimmed. Missing ones are empty.
using UgfFields = std::array<std::string, 5>;

UgfFields ugf_fields(std::string_view line) {
    UgfFields fields;
    line = line.substr(0, limits::field_bytes);
    for (std::string& field : fields) field = trim(printable(take_field(line, ',')));
    return fields;
}

// For lines that hold no prose.
UgfFields plain_ugf_fields(std::string_view line) {
    constexpr std::size_t longest_line = 120;
    return ugf_fields(to_upper(fold_width(line.substr(0, longest_line))));
}

struct UgfSections {
    std::string_view header, data, figure, nodes, comments;
};

UgfSections ugf_sections(std::string_view text) {
    constexpr std::size_t longest_heading = 60;
    UgfSections sections;
    std::string_view* current = nullptr;
    for (auto line = take_filled_line(text); !line.empty(); line = take_filled_line(text)) {
        const bool may_be_heading =
            line.size() < longest_heading && (line.starts_with('[') || line.starts_with("［"));
        const std::string name = may_be_heading ? to_lower(trim(fold_width(line))) : "";
        if (!name.ends_with(']') || name.find(' ') != std::string::npos) {
            if (current) *current = {current->data(), text.data()};
            continue;
        }
        current = name == "[header]"          ? &sections.header
                  : name == "[data]"          ? &sections.data
                  : name == "[figure]"        ? &sections.figure
                  : name == "[reviewnode]"    ? &sections.nodes
                  : name == "[reviewcomment]" ? &sections.comments
                                              : nullptr;
        if (current) *current = text.substr(0, 0);
    }
    return sections;
}

// By the name in lower case.
using UgfHeader = std::map<std::string, std::string>;

UgfHeader read_ugf_header(std::string_view text) {
    constexpr std::size_t most_lines = 1000;
    UgfHeader header;
    for (std::size_t count = 0; count < most_lines; ++count) {
        std::string line(take_filled_line(text).substr(0, limits::field_bytes));
        if (line.find('=') == std::string::npos) line = fold_width(line);
        std::string_view value = line;
        const std::string name = to_lower(trim(take_field(value, '=')));
        header[name] = trim(printable(value));
    }
    return header;
}

// "B,7.50" is a win by points, "W,C" one by resignation, and "D" a draw.
std::string ugf_result(std::string_view text) {
    const UgfFields fields = plain_ugf_fields(text);
    if (fields[0] == "D") return "0";
    if (fields[0] != "B" && fields[0] != "W") return {};
    const auto points = parse_decimal(fields[1]);
    return fields[0] + "+" +
           (points > 0                   ? points_text(*points)
            : fields[1].starts_with('T') ? "T"
            : fields[1].starts_with('F') ? "F"
                                         : "R");
}

Record ugf_information(UgfHeader& header) {
    const UgfFields title = ugf_fields(header["title"]);
    Record record{.result = ugf_result(header["winner"]),
                  .event = title[1].empty() ? title[0] : title[1],
                  .date = iso_date(ugf_fields(header["date"])[0])};
    const auto add = [&record](const char* name, const std::string& value) {
        if (!value.empty()) record.other_tags.emplace_back(name, value);
    };
    for (const Color side : both_colors) {
        const UgfFields player = ugf_fields(header[side == Color::first ? "playerb" : "playerw"]);
        record.players[seat_of(side)] = player[0];
        add(side == Color::first ? "BR" : "WR", player[1]);
    }
    add("RO", title[2]);
    add("PC", header["place"]);
    add("CP", header["copyright"]);
    add("GC", header["comment"]);
    return record;
}

class UgfReader {
public:
    UgfReader(Record& record, int size, bool from_bottom)
        : record_(record), size_(size), from_bottom_(from_bottom) {}

    // Takes the handicap stones off the front of the data.
    Result<void> read_start(std::string_view& data, Diagram& start) const {
        for (std::string_view rest = data;; data = rest) {
            const UgfFields fields = plain_ugf_fields(take_filled_line(rest));
            if (fields[2] != "0") return {};
            const auto point = point_named(fields[0]);
            if (!point) return point.failure();
            if (*point != pass) start.put(*point, fields[1].starts_with('W') ? Stone::white : Stone::black);
        }
    }

    Result<void> read_moves(std::string_view data, RecordBuilder& builder) {
        for (auto line = take_filled_line(data); !line.empty(); line = take_filled_line(data)) {
            const UgfFields fields = plain_ugf_fields(line);
            if (fields[1].empty() && fields[0].size() > 2) continue;
            const bool has_colour = fields[1].starts_with('B') || fields[1].starts_with('W');
            const auto point =
                has_colour ? point_named(fields[0]) : fail("It should be a point, a comma, and B or W.");
            const auto added =
                point ? builder.add(fields[1][0] == 'B' ? Color::first : Color::second, {.vertex = *point})
                      : point.failure();
            if (added) continue;
            if (builder.is_full()) return added.failure();
            record_.fault = bad_move(builder.next_move_number(), line, added.error());
            break;
        }
        return {};
    }

    // "NODE,id,colour,x,y", counted from 1. A variation follows the node that it is played after.
    Result<void> read_review(std::string_view text, const Diagram& start) {
        struct Place {
            MoveTree::Id node;
            Diagram diagram;
            bool is_dropped = false;
        };
        std::vector<Place> places{{MoveTree::root, start}};
        for (auto line = take_filled_line(text); !line.empty(); line = take_filled_line(text)) {
            const UgfFields fields = plain_ugf_fields(line);
            if (fields[0] == "VARIATION") places.push_back(places.back());
            if (fields[0] == "VARIATIONEND" && places.size() > 1) places.pop_back();
            if (places.size() > limits::nested_variations)
                return fail("The variations are nested more than {0} deep.", limits::nested_variations);
            Place& place = places.back();
            if (fields[0] != "NODE" || place.is_dropped) continue;
            if (fields[2] == "1" || fields[2] == "2") {
                const auto played = play_review_move(fields, place.node, place.diagram, places.size() == 1);
                if (!played && record_.tree.size() > limits::tree_moves) return played.failure();
                if (!played) record_.omit(msg("A variation is cut short. {0}", played.error()));
                place.is_dropped = !played;
            }
            review_nodes_[parse_int(fields[1]).value_or(0)] = place.node;
        }
        return {};
    }

    // ".Comment,id" names a review's node, and ".Text,number" a move. The text follows, up to the next
    // command.
    void read_comments(std::string_view text, std::size_t main_line_moves) {
        MoveTree::Id node = MoveTree::none;
        for (auto line = take_filled_line(text); !line.empty(); line = take_filled_line(text)) {
            if (!line.starts_with('.')) {
                if (node != MoveTree::none) append_comment(record_.tree.comment(node), printable(line));
                continue;
            }
            if (line.starts_with(".#")) continue;
            const UgfFields fields = plain_ugf_fields(line);
            const int number = parse_int(fields[1]).value_or(0);
            node = MoveTree::none;
            if (fields[0] == ".COMMENT")
                node = review_nodes_.contains(number) ? review_nodes_[number] : MoveTree::root;
            if (fields[0] == ".TEXT") node = std::min<std::size_t>(std::max(number, 0), main_line_moves);
            if (fields[0] == ".FIG" && !record_.has_omissions)
                record_.omit(msg("The diagrams of a UGF file's [Figure] section are not read."));
        }
    }

private:
    Vertex point_at(int x, int y) const { return vertex_at(x, from_bottom_ ? size_ - 1 - y : y); }

    // A point far off the board, usually "YA", is a pass.
    Result<Vertex> point_named(const std::string& name) const {
        const int x = name.size() == 2 ? name[0] - 'A' : -1;
        const int y = name.size() == 2 ? name[1] - 'A' : -1;
        if (x >= largest_size && x < 26) return pass;
        if (std::min(x, y) < 0 || std::max(x, y) >= size_)
            return fail("\"{0}\" is not a point of a {1}x{1} board.", excerpt(name), size_);
        return point_at(x, y);
    }

    Result<void> play_review_move(const UgfFields& fields, MoveTree::Id& node, Diagram& diagram,
                                  bool on_main_line) {
        const int x = parse_int(fields[3]).value_or(0) - 1;
        const int y = parse_int(fields[4]).value_or(0) - 1;
        const Vertex move = std::min(x, y) < 0 || std::max(x, y) >= size_ ? pass : point_at(x, y);
        const Color side = fields[2] == "1" ? Color::first : Color::second;
        const std::string action = vertex_name(move, size_);
        Board board(diagram);
        if (move != pass && board.at(move) != Stone::empty)
            return fail("There is already a stone on {0}.", action);
        board.give_turn(stone_of(side));
        board.play_unchecked(move);
        diagram = board.diagram();

        const MoveTree::Id next = record_.tree[node].first_child;
        const bool is_known = on_main_line && next != MoveTree::none && record_.tree[next].action == action;
        const auto added = is_known ? next : record_.tree.add(node, seat_of(side), action);
        if (!added) return added.failure();
        node = *added;
        return {};
    }

    Record& record_;
    int size_;
    bool from_bottom_;
    std::map<int, MoveTree::Id> review_nodes_;
};

Result<std::unique_ptr<Collection>> open_ugf(Source source) {
    const std::string language =
        read_ugf_header(std::string_view(source.bytes).substr(0, limits::field_bytes))["lang"];
    const std::string text = source.decode(std::move(source.bytes), language == "GB" ? "GBK" : language);
    UgfSections sections = ugf_sections(text);
    UgfHeader header = read_ugf_header(sections.header);
    if (const std::string crypt = plain_ugf_fields(header["crypt"])[0]; !crypt.empty() && crypt != "0")
        return fail("This UGF file is encrypted, which is not supported.");

    const UgfFields conditions = plain_ugf_fields(header["hdcp"]);
    const int size = parse_int(fold_width(header["size"])).value_or(largest_size);
    Rules rules{.handicap = std::clamp(parse_int(conditions[0]).value_or(0), 0, most_points - 1)};
    rules.komi =
        std::round(std::clamp<double>(parse_decimal(conditions[1]).value_or(0), -largest_komi, largest_komi) *
                   4) /
        4;
    rules.set = rules_named(header["rule"], rules.handicap).value_or(NamedRules{RuleSet::japanese}).set;
    auto start = server_start(size, 0);
    if (!start) return start.failure();

    Record record = ugf_information(header);
    UgfReader reader(record, size, to_upper(fold_width(header["coordinatetype"])) != "JPN");
    if (const auto read = reader.read_start(sections.data, *start); !read) return read.failure();
    if (start->stones.first.empty()) start = server_start(size, rules.handicap);
    if (!start) return start.failure();
    if (const Vertex stone = stone_without_liberty(Board(*start)); stone != nowhere)
        return fail("The group at {0} has no liberty.", vertex_name(stone, size));
    std::string_view first = sections.data;
    const std::string mover = plain_ugf_fields(take_filled_line(first))[1];
    if (mover.starts_with('W') || (mover.empty() && rules.handicap > 1)) start->turn = Stone::white;

    RecordBuilder builder(record, *start, rules);
    if (const auto read = reader.read_moves(sections.data, builder); !read) return read.failure();
    const std::size_t moves = record.tree.move_count();
    if (record.fault.empty())
        if (const auto read = reader.read_review(sections.nodes, *start); !read) return read.failure();
    reader.read_comments(sections.comments, moves);
    reader.read_comments(sections.figure, moves);
    return single_record(std::move(record));
}

Likelihood recognise_ugf(std::string_view /*bytes*/, std::string_view text) {
    const UgfSections sections = ugf_sections(text);
    if (!sections.header.data()) return Likelihood::no;
    UgfHeader header = read_ugf_header(sections.header);
    return !header["hdcp"].empty() || !header["playerb"].empty() ? Likelihood::certain : Likelihood::no;
}

}  // namespace

RecordFormat ugf_format() {
    return {"ugf", "ugf", recognise_ugf, open_ugf};
}

}  // namespace qiguan::go
