#include <algorithm>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/formats/lines.h"
#include "games/othello/records/builder.h"
#include "games/othello/records/formats.h"
#include "games/othello/records/obf.h"
#include "games/othello/rules/notation.h"

namespace qiguan::othello {
namespace {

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

// Takes a start position off the front of a text. It may stand after a label, have spaces between its rows,
// or have a line for each row, with or without coordinates. Without a side to move, it is Black's turn.
std::optional<Position> take_position(std::string_view& text) {
    constexpr std::size_t longest_diagram = 1024;
    constexpr std::string_view squares = "XxOo*-._";
    const auto is_square = [&](char symbol) { return squares.find(symbol) != squares.npos; };
    const std::string_view window = text.substr(0, longest_diagram);
    const std::string_view line = window.substr(0, window.find_first_of("\r\n"));
    if (std::ranges::count_if(line, is_square) < board_side) return std::nullopt;

    // The board begins at the first row's worth of squares, spaces aside.
    std::string board;
    std::size_t at = 0;
    for (; at < window.size() && board.size() < square_count; ++at) {
        const char symbol = window[at];
        if (is_square(symbol)) {
            board += symbol;
        } else if (symbol != ' ' && symbol != '\t') {
            if (board.size() < board_side && at < line.size()) board.clear();
            const bool parts_rows = std::string_view("\r\n/|12345678").find(symbol) != std::string_view::npos;
            if (board.empty() ? at >= line.size() : board.size() % board_side != 0 || !parts_rows)
                return std::nullopt;
        }
    }
    std::string_view rest = text.substr(at);
    std::string_view after_side =
        rest.substr(std::min(rest.substr(0, longest_diagram).find_first_not_of(" \t\r\n8|"), rest.size()));
    const std::string_view side =
        after_side.substr(0, std::min<std::size_t>(after_side.substr(0, 8).find_first_of(" \t\r\n;]"), 8));
    auto position = parse_position(board + ' ' + std::string(side));
    if (position) rest = after_side.substr(side.size());
    if (!position) position = parse_position(board + " X");
    if (!position) return std::nullopt;
    text = rest;
    return *position;
}

// Finds the games in a text whose width has been folded. Calls `on_game` with each, and with where it begins.
template <class OnGame>
void scan_transcripts(std::string_view text, const OnGame& on_game) {
    std::optional<Transcript> game;
    const char* begin = nullptr;
    Bitboard used = 0;
    for (std::string_view line = take_filled_line(text); !line.empty(); line = take_filled_line(text)) {
        if (line.size() < 2) continue;
        const char* const line_begin = line.data();
        const auto start_game = [&](Transcript next) {
            const bool goes_on = !game || on_game(*game, begin);
            game = std::move(next);
            begin = line_begin;
            used = 0;
            return goes_on;
        };
        std::string_view rest(line.data(), text.data() + text.size());
        const auto start = take_position(rest);
        if (start) {
            if (!start_game({*start, true})) return;
            // What follows a semicolon is a problem's answers.
            line = rest.substr(0, rest.find_first_of("\r\n"));
            text = rest.substr(line.size());
            line = line.substr(0, line.find(';'));
        }
        line = line.substr(0, longest_text);
        const bool may_have_moves =
            std::ranges::any_of(line, [](char byte) { return byte > '/'; }) || line == "--";
        const auto found = may_have_moves ? moves_of_line(line) : std::nullopt;
        if (!found) continue;
        const std::vector<std::string> moves = split_moves(found->moves);
        if (!game && moves.empty()) continue;
        // A title that happens to hold "a1 b2" is no game, but a bare line of moves is, however wrong.
        if (!found->caption.empty() && !start && !game && playable_moves({}, moves) == 0) continue;
        if ((!game || (used && begins_game(line, *found, moves, used))) && !start_game({})) return;
        if (!used) game->caption = found->caption;
        if (game->moves.size() < longest_text) game->moves += found->moves + ' ';
        for (const std::string& move : moves)
            if (const auto square = parse_square(move)) used |= bit(*square);
    }
    if (game) on_game(*game, begin);
}

Transcript first_transcript(std::string_view text) {
    Transcript first;
    scan_transcripts(text, [&first](const Transcript& game, const char* /*begin*/) {
        first = game;
        return false;
    });
    return first;
}

std::vector<std::string_view> split_transcripts(std::string_view text) {
    std::vector<std::string_view> games;
    scan_transcripts(text, [&](const Transcript& /*game*/, const char* begin) {
        if (!games.empty()) games.back() = {games.back().data(), begin};
        games.emplace_back(begin, text.data() + text.size());
        return games.size() <= limits::collection_games;
    });
    return games;
}

std::string transcript_title(std::string_view text) {
    const Transcript game = first_transcript(text);
    return std::string(trim(game.caption + ' ' + excerpt(game.moves)));
}

Result<Record> read_transcript(std::string_view text) {
    const Transcript game = first_transcript(text);
    Record record{.event = game.caption};
    Recorder recorder(record, game.start);
    for (const std::string& move : split_plies(game.moves))
        if (!recorder.play(move)) break;
    return record;
}

Likelihood recognise_transcript(std::string_view /*bytes*/, std::string_view text) {
    constexpr std::size_t convincing_moves = 6;
    const std::string folded = fold_width(text);
    const Transcript first = first_transcript(folded);
    const std::size_t playable = playable_moves(first.start, split_moves(first.moves));
    // A position on one line is read as OBF, which keeps its answers.
    if (playable == 0)
        return first.set_up && !has_problem_line(folded) ? Likelihood::possible : Likelihood::no;
    return playable >= convincing_moves || first.set_up ? Likelihood::likely : Likelihood::possible;
}

Result<std::unique_ptr<Collection>> open_transcripts(Source source) {
    std::string text = source.take_text();
    if (!std::ranges::all_of(text, is_ascii_byte)) text = fold_width(text);
    auto games = text_collection(std::move(text), {split_transcripts, transcript_title, read_transcript});
    if (games->size() == 0) return fail("The file has no Othello moves.");
    return games;
}

Result<std::string> write_transcript(const Record& record) {
    const auto start = parse_position(record.setup.position);
    if (!start) return start.failure();
    if (const auto plain = check_no_set_up(record.tree, true); !plain) return plain.failure();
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
