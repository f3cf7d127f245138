// WBaduk's and Cyberoro's records: a header with one value to a line, in a fixed order, and then a line for
// each move, such as "PMABBQEEQ": its number in two letters, the colour, and the point, with B for the first
// line.
#include <algorithm>
#include <cmath>
#include <cstddef>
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

// The line of each value. Older files start every line with "GI".
struct NgfLayout {
    std::size_t lines, size, white, black, place, handicap, komi, date, result, moves;
};
constexpr std::size_t no_ngf_line = 99;
constexpr NgfLayout usual_ngf{12, 1, 2, 3, 4, 5, 7, 8, 10, 11};
constexpr NgfLayout older_ngf{11, 6, 1, 2, 3, 7, 9, 5, no_ngf_line, 10};

std::string plain_ngf_line(std::string_view line) {
    constexpr std::size_t longest_line = 40;
    return to_upper(trim(fold_width(line.substr(0, longest_line))));
}

bool is_ngf_move(std::string_view plain) {
    return plain.size() >= 7 && plain.size() <= 9 && plain.starts_with("PM") &&
           (plain[4] == 'B' || plain[4] == 'W');
}

class NgfHeader {
public:
    // Takes the header off the text. A value may be empty, so blank lines count, unless there are too many.
    explicit NgfHeader(std::string_view& text) {
        constexpr std::size_t most_lines = 64;
        for (const std::string_view line : Lines(text)) {
            if (is_ngf_move(plain_ngf_line(line)) || lines_.size() == most_lines) break;
            lines_.emplace_back(trim(printable(line.substr(0, limits::field_bytes))));
            text = {line.data() + line.size(), text.data() + text.size()};
        }
        if (align()) return;
        std::erase(lines_, "");
        align();
    }

    const NgfLayout& layout() const { return *layout_; }
    bool is_valid() const { return number(layout_->size) >= 2 && number(layout_->handicap) >= 0; }
    std::string text(std::size_t line) const { return line < lines_.size() ? lines_[line] : ""; }
    int number(std::size_t line) const { return parse_int(fold_width(text(line))).value_or(-1); }

private:
    // Drops whatever stands above the header.
    bool align() {
        const std::vector<std::string> all = lines_;
        for (auto first = all.begin(); all.end() - first > static_cast<int>(older_ngf.komi); ++first) {
            lines_.assign(first, all.end());
            const bool is_older = first->starts_with("GI") && first[1].starts_with("GI");
            layout_ = is_older ? &older_ngf : &usual_ngf;
            for (std::string& line : lines_)
                if (is_older && line.starts_with("GI")) line = trim(line.substr(2));
            if (is_valid() && number(layout_->moves) >= 0) return true;
        }
        lines_ = all;
        layout_ = &usual_ngf;
        return false;
    }

    std::vector<std::string> lines_;
    const NgfLayout* layout_ = &usual_ngf;
};

// "White wins by resign!" is "W+R". Other languages are kept as they are.
std::string ngf_result(const std::string& text) {
    const std::string lower = to_lower(fold_width(text));
    const auto has = [&](std::string_view words) { return lower.find(words) != std::string::npos; };
    const bool white = has("white win") || has("black los");
    if (!white && !has("black win") && !has("white los")) return text;
    const auto points = read_amount(text);
    return (white ? "W+" : "B+") + (has("resign") ? "R"
                                    : has("time") ? "T"
                                    : points      ? points_text(points->number)
                                                  : "");
}

Record ngf_information(const NgfHeader& header) {
    const NgfLayout& at = header.layout();
    Record record{.result = ngf_result(header.text(at.result)),
                  .event = header.text(0),
                  .date = iso_date(header.text(at.date))};
    for (const Color side : both_colors) {
        const std::string line = header.text(side == Color::first ? at.black : at.white);
        const std::size_t gap = line.rfind(' ');
        const std::string rank = gap == std::string::npos ? "" : line.substr(gap + 1);
        const bool is_rank = read_amount(rank) || rank.ends_with("段");
        record.players[seat_of(side)] = is_rank ? trim(std::string_view(line).substr(0, gap)) : line;
        if (is_rank) record.other_tags.emplace_back(side == Color::first ? "BR" : "WR", rank);
    }
    if (!header.text(at.place).empty()) record.other_tags.emplace_back("PC", header.text(at.place));
    return record;
}

Result<void> read_ngf_move(std::string_view plain, RecordBuilder& builder) {
    if (!is_ngf_move(plain)) return fail("It should be PM, a number in two letters, B or W, and a point.");
    const int x = plain[5] - 'B';
    const int y = plain[6] - 'B';
    const bool is_pass = std::min(x, y) < 0 || std::min(x, y) >= builder.size();
    if (!is_pass && std::max(x, y) >= builder.size())
        return fail("\"{0}\" is not a point of a {1}x{1} board.", plain.substr(5, 2), builder.size());
    return builder.add(plain[4] == 'B' ? Color::first : Color::second,
                       {.vertex = is_pass ? pass : vertex_at(x, y)});
}

// "IDB[211] text[EndTxt]" is a comment on that move.
void read_ngf_comment(std::string_view line, MoveTree& tree) {
    const std::size_t open = line.find('[');
    if (!line.ends_with("[EndTxt]") || open == std::string_view::npos) return;
    line.remove_prefix(open + 1);
    const auto number = parse_unsigned(take_field(line, ']'));
    if (number && *number < tree.size())
        append_comment(tree.comment(static_cast<MoveTree::Id>(*number)),
                       printable(trim(line.substr(0, line.rfind('[')))));
}

Result<std::unique_ptr<Collection>> open_ngf(Source source) {
    const std::string text = source.take_text();
    std::string_view rest = text;
    const NgfHeader header(rest);
    if (!header.is_valid()) return fail("The NGF header gives no board size or no handicap.");
    const NgfLayout& at = header.layout();
    const int handicap = header.number(at.handicap);
    const auto start = server_start(header.number(at.size), handicap);
    if (!start) return start.failure();

    // An even game's komi is written without its half point.
    double komi = std::clamp<double>(read_amount(header.text(at.komi)).value_or(Amount()).number,
                                     1 - largest_komi, largest_komi - 1);
    if (handicap == 0 && komi == std::floor(komi)) komi += 0.5;
    Record record = ngf_information(header);
    RecordBuilder builder(record, *start, {RuleSet::japanese, std::round(komi * 4) / 4, handicap});
    for (auto line = take_filled_line(rest); !line.empty() && record.fault.empty();
         line = take_filled_line(rest)) {
        if (line.size() < 2) continue;
        const std::string plain = plain_ngf_line(line);
        if (!plain.starts_with("PM")) {
            read_ngf_comment(line, record.tree);
        } else if (const auto read = read_ngf_move(plain, builder); !read) {
            if (builder.is_full()) return read.failure();
            record.fault = bad_move(builder.next_move_number(), line, read.error());
        }
    }
    if (record.fault.empty() && std::cmp_less(record.tree.move_count(), header.number(at.moves)))
        record.remark(msg("The file ends before the game does."));
    return single_record(std::move(record));
}

Likelihood recognise_ngf(std::string_view /*bytes*/, std::string_view text) {
    const NgfHeader header(text);
    if (!header.is_valid()) return Likelihood::no;
    if (is_ngf_move(plain_ngf_line(take_filled_line(text)))) return Likelihood::certain;
    return header.number(header.layout().moves) == 0 ? Likelihood::possible : Likelihood::no;
}

}  // namespace

RecordFormat ngf_format() {
    return {"ngf", "ngf", recognise_ngf, open_ngf};
}

}  // namespace qiguan::go
