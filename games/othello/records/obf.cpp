#include "games/othello/records/obf.h"

#include <algorithm>
#include <cstddef>
#include <memory>
#include <utility>

#include "core/base/encoding.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/formats/lines.h"
#include "games/othello/records/builder.h"
#include "games/othello/records/formats.h"
#include "games/othello/rules/notation.h"

namespace qiguan::othello {
namespace {

// Mostly discs and empty squares, and so neither a title nor a ruled line.
bool resembles_position(std::string_view line) {
    constexpr int least_symbols = 40;
    if (line.size() < least_symbols || line.size() > limits::field_bytes) return false;
    const std::string board = to_lower(line.substr(0, line.find(';')));
    const auto among = [&](std::string_view symbols) {
        return std::ranges::count_if(board,
                                     [&](char symbol) { return symbols.find(symbol) != symbols.npos; });
    };
    return among("xo") > 0 && among("xo*-.") >= least_symbols &&
           among("xo*-. /") * 10 >= std::ssize(board) * 9;
}

class Problems final : public Collection {
public:
    explicit Problems(std::vector<Problem> problems) : problems_(std::move(problems)) {}

    std::size_t size() const override { return problems_.size(); }
    std::string title(std::size_t index) const override { return position_text(problems_[index].position); }

    Result<Record> read(std::size_t index) const override {
        Record record;
        Recorder(record, problems_[index].position).comment(printable(problems_[index].answers));
        return record;
    }

private:
    std::vector<Problem> problems_;
};

// A transcript may start with a position too, and gives a higher likelihood when moves follow.
Likelihood recognise_obf(std::string_view /*bytes*/, std::string_view text) {
    return has_problem_line(fold_width(text)) ? Likelihood::possible : Likelihood::no;
}

Result<std::unique_ptr<Collection>> open_obf(Source source) {
    auto problems = read_problems(source.take_text());
    if (!problems) return problems.failure();
    return std::make_unique<Problems>(*std::move(problems));
}

}  // namespace

bool has_problem_line(std::string_view text) {
    return std::ranges::any_of(Lines(text), resembles_position);
}

Result<std::vector<Problem>> read_problems(std::string_view bytes) {
    const std::string text = fold_width(decode_text(bytes));
    std::vector<Problem> problems;
    std::string_view rest = text;
    for (auto line = take_filled_line(rest); !line.empty(); line = take_filled_line(rest)) {
        if (line.starts_with('%') || !resembles_position(line)) continue;
        const auto position = parse_position(line);
        if (!position) return fail("othello|Line {0}: {1}", line_number_of(line, text), position.error());
        const auto semicolon = line.find(';');
        const std::string_view answers = semicolon == line.npos ? "" : trim(line.substr(semicolon + 1));
        problems.push_back({*position, std::string(answers)});
    }
    if (problems.empty())
        return fail("The file has no Othello position: 64 squares of X, O or -, then X or O.");
    return problems;
}

RecordFormat obf_format() {
    return {"obf", "obf", recognise_obf, open_obf};
}

}  // namespace qiguan::othello
