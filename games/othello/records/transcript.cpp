#include <algorithm>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "games/othello/records/builder.h"
#include "games/othello/records/formats.h"
#include "games/othello/rules/notation.h"

namespace qiguan::othello {
namespace {

constexpr std::size_t position_length = square_count + 2;
// No game is this long, so what is cut off here comes after a bad move.
constexpr std::size_t longest_text = 10'000;

struct Transcript {
    Position start;
    bool set_up = false;  // the file gives the start
    std::string moves;
    std::string caption;  // the words beside the moves
};

bool is_ascii_byte(char byte) {
    return static_cast<unsigned char>(byte) < 0x80;
}

// Labels, addresses and Chinese text may touch the moves, so these separate words like spaces.
std::string with_plain_blanks(std::string_view line) {
    std::string plain(line);
    for (char& letter : plain)
        if (!is_ascii_byte(letter) || std::string_view(":=\"'[]<>&").find(letter) != std::string_view::npos)
            letter = ' ';
    return plain;
}

// How many moves a word holds. After a good start, anything counts: it is a mistyped move and not prose.
std::size_t moves_in_word(const std::vector<std::string>& parts) {
    const auto is_square = [](const std::string& part) { return parse_square(part).has_value(); };
    const auto is_square_like = [](const std::string& part) {
        return part.size() == 2 && part[1] >= '0' && part[1] <= '9';
    };
    const bool starts_well = parts.size() > 2 && is_square(parts[0]) && is_square(parts[1]);
    return starts_well || std::ranges::all_of(parts, is_square_like) ? parts.size() : 0;
}

// A word that is only a pass. Among prose it would more likely be a dash or a verb.
bool is_lone_pass(std::string_view word) {
    return is_pass(word) || split_plies(word) == std::vector<std::string>{"pass"};
}

// Empty if the line is prose, which may well name a square or two.
std::optional<Transcript> moves_of_line(std::string_view line) {
    const std::string plain = with_plain_blanks(line);
    const std::vector<std::string_view> words = split_words(plain);
    std::size_t first = plain.size();
    std::size_t end = 0;
    const auto widen = [&](std::string_view word) {
        first = std::min<std::size_t>(first, word.data() - plain.data());
        end = std::max<std::size_t>(end, word.data() + word.size() - plain.data());
    };
    bool has_prose = !std::ranges::all_of(line, is_ascii_byte);
    std::size_t run = 0;
    std::size_t longest_run = 0;
    for (const std::string_view word : words) {
        const std::vector<std::string> parts = split_moves(word);
        if (parts.empty()) continue;
        const std::size_t moves = moves_in_word(parts);
        run = moves > 0 ? run + moves : 0;
        longest_run = std::max(longest_run, run);
        has_prose |= moves == 0;
        if (moves > 0) widen(word);
    }
    if (has_prose && longest_run < 2) return std::nullopt;
    for (const std::string_view word : words)
        if (!has_prose && is_lone_pass(word)) widen(word);
    if (end == 0) return std::nullopt;
    const std::string caption = std::string(line.substr(0, first)) + std::string(line.substr(end));
    return Transcript{.moves = plain.substr(first, end - first),
                      .caption = has_prose ? printable(trim(caption)) : ""};
}

// How many of the moves can be played, one after another.
std::size_t playable_moves(Position position, const std::vector<std::string>& moves) {
    std::size_t played = 0;
    for (; played < moves.size(); ++played) {
        const auto square = parse_square(moves[played]);
        if (position.must_pass()) position.pass();
        if (!square || !(position.board.moves() & bit(*square))) break;
        position.play(*square);
    }
    return played;
}

// Whether a line begins the next game, or goes on with one that has already filled the `used` squares.
bool begins_game(std::string_view line, const Transcript& found, const std::vector<std::string>& moves,
                 Bitboard used) {
    const std::size_t playable = playable_moves({}, moves);
    if (playable == 0) return false;
    if ((used & bit(*parse_square(moves.front()))) || trim(line).starts_with("1.")) return true;
    return playable == moves.size() && playable > 1 && found.moves.size() == 2 * playable;
}

std::vector<Transcript> find_transcripts(std::string_view text) {
    const std::string folded = fold_width(text);
    std::vector<Transcript> games;
    Bitboard used = 0;
    for (std::string_view line : Lines(folded)) {
        line = trim(line).substr(0, longest_text);
        const auto start =
            line.size() >= position_length ? parse_position(line.substr(0, position_length)) : Failure{};
        if (start) {
            games.push_back({*start, true});
            used = 0;
            // What follows a semicolon is a problem's answers.
            line = line.substr(0, line.find(';'));
            line.remove_prefix(std::min(position_length, line.size()));
        }
        const auto found = moves_of_line(line);
        if (!found) continue;
        const std::vector<std::string> moves = split_moves(found->moves);
        if (games.empty() && moves.empty()) continue;
        // A title that happens to hold "a1 b2" is no game, but a bare line of moves is, however wrong.
        if (!found->caption.empty() && !start && games.empty() && playable_moves({}, moves) == 0) continue;
        if (games.empty() || (used && begins_game(line, *found, moves, used))) {
            games.emplace_back();
            used = 0;
        }
        if (!used) games.back().caption = found->caption;
        if (games.back().moves.size() < longest_text) games.back().moves += found->moves + ' ';
        for (const std::string& move : moves)
            if (const auto square = parse_square(move)) used |= bit(*square);
    }
    return games;
}

class Transcripts final : public Collection {
public:
    explicit Transcripts(std::vector<Transcript> games) : games_(std::move(games)) {}

    std::size_t size() const override { return games_.size(); }

    std::string title(std::size_t index) const override {
        return std::string(trim(games_[index].caption + ' ' + excerpt(games_[index].moves)));
    }

    Result<Record> read(std::size_t index) const override {
        Record record{.event = games_[index].caption};
        Recorder recorder(record, games_[index].start);
        for (const std::string& move : split_plies(games_[index].moves))
            if (!recorder.play(move)) break;
        return record;
    }

private:
    std::vector<Transcript> games_;
};

Likelihood recognise_transcript(std::string_view /*bytes*/, std::string_view text) {
    constexpr std::size_t convincing_moves = 6;
    const std::vector<Transcript> games = find_transcripts(text);
    if (games.empty()) return Likelihood::no;
    const std::size_t playable = playable_moves(games[0].start, split_moves(games[0].moves));
    if (playable == 0) return Likelihood::no;
    return playable >= convincing_moves || games[0].set_up ? Likelihood::likely : Likelihood::possible;
}

Result<std::unique_ptr<Collection>> open_transcripts(Source source) {
    std::vector<Transcript> games = find_transcripts(source.take_text());
    if (games.empty()) return fail("The file has no Othello moves.");
    return std::make_unique<Transcripts>(std::move(games));
}

Result<std::string> write_transcript(const Record& record) {
    const auto start = parse_position(record.setup.position);
    if (!start) return start.failure();
    std::string moves;
    for (const MoveTree::Id id : record.tree.path_to(record.tree.line_end())) moves += record.tree[id].action;
    if (moves.empty()) return position_text(*start) + '\n';
    return (*start == Position{} ? "" : position_text(*start) + ' ') + moves + '\n';
}

}  // namespace

RecordFormat transcript_format() {
    return {"transcript", "txt", recognise_transcript, open_transcripts, write_transcript};
}

}  // namespace qiguan::othello
