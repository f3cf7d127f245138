// Everything that the program knows of one game. The rest of the program reads this and never asks which
// game it is.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/random.h"
#include "core/game/coach.h"
#include "core/game/engine.h"
#include "core/game/engine_protocol.h"
#include "core/game/game.h"
#include "core/game/line_channel.h"
#include "core/game/record_format.h"

namespace qiguan {

struct EngineKind {
    std::string id;
    Message title;        // the id in English, since players type that
    Message description;  // a sentence or two, for the menu and the help
    // Takes values of GameKind::engine_options. Cheap: tables and weights wait for the first search.
    std::unique_ptr<Engine> (*create)(const Options& options) = nullptr;
};

struct Notation {
    std::string id;
    Message title;
    bool hanzi = false;  // preferred in Chinese, and avoided where only ASCII can be shown
};

struct HelpSection {
    Message title;
    std::vector<Message> paragraphs;
};

// One exercise of a game's first lesson.
struct LessonStep {
    Setup setup;
    Seat seat = Seat::first;
    Message task;
    std::vector<std::string> answers;  // the actions that solve it
    Message praise;
    std::vector<std::string> prelude;  // actions that are played first, each by whoever is to act
    bool takes_any_alike = false;      // any action with an answer's first word solves it: any `swap`
    bool is_typed = false;             // it teaches how to type, so the cursor will not do
};

struct NamedLayout {
    Message name;
    std::string text;
};

// For a game whose players arrange their own pieces. In the set-up phase it takes the note `draft TEXT`
// and the action `layout TEXT`, and a seat's one choice is the layout of its draft.
struct Layouts {
    std::string library;  // names the file of the player's own; games whose layouts are alike share one
    std::vector<NamedLayout> shipped;
    std::string (*random)(Random& random) = nullptr;
    // Takes a layout's text, or the bytes of a layout file, and gives the checked text.
    Result<std::string> (*read)(std::string_view bytes) = nullptr;
    std::string file_format;  // for `convert --to`, and the extension
    std::string (*write_file)(std::string_view text) = nullptr;
};

// Lets a player put any pieces on a scene.
struct PositionEditor {
    std::vector<Piece> palette;
    // The position text of the scene's pieces. GameKind::create decides whether it is legal.
    std::string (*compose)(const Scene& scene, Seat turn) = nullptr;
    Options options;  // those under which every piece shows
};

// The games behind the built-in opening statistics.
struct MasterGames {
    std::string_view (*statistics)();  // see core/openings/opening_table.h
    Message credit;
};

// The library stores these values.
enum class Winner : std::uint8_t { unknown, first, draw, second };

struct SeatInfo {
    Message name;  // "Red"
    Team team = Team::first;
};

// The seating of a two-player game.
std::vector<SeatInfo> two_player_seating(Message first, Message second);

struct PuzzleRules;

struct GameKind {
    std::string id;  // "xiangqi"
    Message title;
    std::string hanzi;
    Message tagline;
    std::vector<SeatInfo> seating;  // two to four, in the order of play; the teams alternate
    PerTeam<Message> team_names;    // only where a team has several seats

    std::vector<Option> options;         // change the rules, and are kept in the save
    std::vector<Option> preferences;     // change only the scene, and are kept in the settings
    std::vector<Option> engine_options;  // kept in the settings, and flags too
    std::vector<Notation> notations;     // at least one
    bool numbers_pairs = false;          // a move and its reply share a number

    // The referee's copy, or a seat's. The options are complete; see `new_game`.
    Result<std::unique_ptr<Game>> (*create)(const Setup& setup, std::optional<Seat> viewer) = nullptr;
    // Cuts the text of --moves into moves, if spaces and commas are not enough. May be null.
    std::vector<std::string> (*split_moves)(std::string_view text) = nullptr;

    std::vector<EngineKind> engines;        // the default first
    std::vector<EngineProtocol> protocols;  // for outside engines, the usual one first
    double big_lead = 1;                    // the Score::lead that all but decides a game between equals
    Coach coach;
    std::vector<RecordFormat> formats;
    // Reads Record::result in any format's spelling. Null where that is always PGN's.
    Winner (*stated_winner)(const Record& record) = nullptr;
    std::optional<MasterGames> master_games;
    const PuzzleRules* puzzles = nullptr;  // see puzzle.h

    std::vector<HelpSection> rules;
    Message how_to_move;   // what Enter does on the board
    Message move_example;  // "h2e2, C2=5"
    std::vector<LessonStep> (*lesson)() = nullptr;
    std::optional<Layouts> layouts;
    PositionEditor editor;

    Result<std::uint64_t> (*perft)(const Setup& setup, int depth) = nullptr;
    // Speaks the game's engine protocol until the input ends. `limits` holds where a command gives none.
    // Null if the game has no protocol.
    void (*serve)(LineChannel& channel, Engine& engine, const Setup& setup,
                  const SearchLimits& limits) = nullptr;
    // Solves a file of positions and writes a line for each. May be null.
    Result<void> (*solve)(std::string_view text, const SearchLimits& limits, LineChannel& output) = nullptr;
    bool solves_in_time = false;  // it keeps to a time limit; otherwise it is exact, however long that takes

    std::span<const Seat> seats() const { return std::span(all_seats).first(seating.size()); }
    bool has_allies() const { return seating.size() > 2; }
    const Message& name_of(Seat seat) const { return seating[static_cast<std::size_t>(seat)].name; }
    Team team_of(Seat seat) const { return seating[static_cast<std::size_t>(seat)].team; }
    // The one that plays after it, which is always an opponent.
    Seat next_seat(Seat seat) const {
        return all_seats[(static_cast<std::size_t>(seat) + 1) % seating.size()];
    }
};

using Catalog = std::vector<const GameKind*>;

// Every seat in the order of play, starting with this one.
std::vector<Seat> seats_from(const GameKind& kind, Seat first);

// Checks and completes the options, and keeps the deal from a seat's copy.
Result<std::unique_ptr<Game>> new_game(const GameKind& kind, Setup setup, std::optional<Seat> viewer = {});

Result<const GameKind*> find_game(const Catalog& catalog, std::string_view id);
// An empty id finds the default.
Result<const EngineKind*> find_engine(const GameKind& kind, std::string_view id);

}  // namespace qiguan
