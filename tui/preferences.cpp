#include "tui/preferences.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string_view>
#include <thread>
#include <utility>

#include "core/base/text.h"
#include "core/match/clocks.h"
#include "core/storage/engine_settings.h"
#include "core/storage/settings.h"
#include "tui/link/connect_common.h"
#include "tui/sound/sound.h"

namespace qiguan::tui {
namespace {

constexpr int most_threads = 256;

Option with_thread_counts(Option option) {
    for (unsigned count = 1; count <= std::max(std::thread::hardware_concurrency(), 1U); count *= 2)
        option.values.push_back({std::to_string(count), Message::verbatim(std::to_string(count))});
    option.read_other = [](std::string_view typed) -> Result<std::string> {
        const int count = parse_int(fold_width(typed)).value_or(0);
        if (count < 1 || count > most_threads) return fail("Threads must be from 1 to {0}.", most_threads);
        return std::to_string(count);
    };
    return option;
}

Option level_option() {
    constexpr std::array<const char*, highest_level> names{
        translatable("level|first steps"), translatable("level|beginner"), translatable("level|learner"),
        translatable("level|casual"),      translatable("level|steady"),   translatable("level|practised"),
        translatable("level|club player"), translatable("level|strong"),   translatable("level|expert"),
        translatable("level|strongest")};
    Option option{
        "level", msg("Level"), msg("Level 1 is for a first game. Level 10 shows no mercy."), {}, "3"};
    for (int level = lowest_level; level <= highest_level; ++level)
        option.values.push_back({std::to_string(level), msg("{0}  {1}", level, msg(names[level - 1]))});
    return option;
}

Option clock_option() {
    Option option{"clock",
                  msg("Clock"),
                  msg("Type any: 10+5 adds 5 s a move, and 10+5x30 ends in five 30 s periods."),
                  {{"none", msg("no clock")}},
                  "none"};
    for (const auto& [minutes, seconds] : {std::pair{3, 2}, {5, 3}, {10, 5}, {15, 10}, {30, 20}, {60, 30}})
        option.values.push_back({std::to_string(minutes) + "+" + std::to_string(seconds),
                                 msg("{0} min + {1} s", minutes, seconds)});
    for (const auto& [minutes, periods, seconds] : {std::array{1, 3, 20}, {10, 5, 30}, {30, 3, 60}})
        option.values.push_back({fmt::format("{}+{}x{}", minutes, periods, seconds),
                                 msg("{0} min, byo-yomi {1} x {2} s", minutes, periods, seconds)});
    option.read_other = [](std::string_view typed) -> Result<std::string> {
        const auto control = read_time_control(typed);
        if (!control) return control.failure();
        return write_time_control(*control);
    };
    return option;
}

void append(std::vector<Option>& all, const std::vector<Option>& more, const std::string& prefix = {}) {
    for (Option option : more) {
        if (!prefix.empty()) option.id = prefix + "." + option.id;
        all.push_back(std::move(option));
    }
}

Option opponent_option(const GameKind& kind) {
    if (kind.has_allies())
        return {"opponent",
                msg("seats|Players"),
                msg("To play people on other machines, go to a club."),
                {{"computer", msg("you and three computers")},
                 {"mixed", msg("chosen seat by seat")},
                 {"human", msg("four at this keyboard")},
                 {"watch", msg("none: watch the computer")}},
                "computer"};
    return {"opponent",
            msg("Opponent"),
            msg("To play a friend on another machine, host a game from the home menu."),
            {{"computer", msg("the computer")},
             {"human", msg("a friend at this keyboard")},
             {"watch", msg("none: watch the computer")}},
            "computer"};
}

Option own_seat_option(const GameKind& kind) {
    Option option{"side", msg("You play"), msg("A rematch swaps the sides."), {}, "first"};
    for (const Seat seat : kind.seats()) {
        const Message& name = kind.name_of(seat);
        option.values.push_back({std::string(seat_id(seat)), kind.has_allies() ? name
                                                             : seat == Seat::first
                                                                 ? msg("{0} (first side)", name)
                                                                 : msg("{0} (second side)", name)});
    }
    option.values.push_back({"random", msg("by lot")});
    return option;
}

// At first the people are allies.
Option seat_option(const GameKind& kind, Seat seat) {
    return {std::string(seat_id(seat)),
            kind.name_of(seat),
            msg("Opposite seats are allies."),
            {{"human", msg("a person at this keyboard")}, {"computer", msg("the computer")}},
            kind.team_of(seat) == Team::first ? "human" : "computer"};
}

}  // namespace

std::vector<Option> general_settings() {
    const OptionValue automatic{"auto", msg("automatic")};
    return {
        {"language",
         msg("Language"),
         msg("Automatic follows the locale."),
         {automatic,
          {"en", msg("English")},
          {"zh", msg("Chinese")},
          {"zh_tw", msg("Chinese (Taiwan)")},
          {"zh_hk", msg("Chinese (Hong Kong)")}},
         "auto"},
        switch_option("mouse", msg("Mouse"), msg("Turn it off to select text without holding Shift."), true),
        switch_option("teaching", msg("Teaching game"),
                      msg("Against the computer, the coach stops you after a blunder and says why."), false),
        text_option("name", msg("Your name"), msg("Shown to the other player, and written into records.")),
        with_thread_counts(
            {"threads", msg("Threads"), msg("How many processor cores the computer thinks with."), {}, "1"}),
        with_thread_counts({"analysis_threads",
                            msg("Analysis threads"),
                            msg("For reviews and live analysis, which gives way to other programs."),
                            {{"all", msg("all cores")}},
                            "all"}),
    };
}

std::vector<Option> board_settings() {
    const OptionValue automatic{"auto", msg("automatic")};
    return {
        {"boards",
         msg("Boards"),
         msg("Automatic takes the best that this terminal can draw."),
         {automatic,
          {"pictures", msg("boards|pictures")},
          {"lines", msg("boards|lines")},
          {"ascii", Message::verbatim("ASCII")}},
         "auto"},
        {"pieces",
         msg("Pieces"),
         msg("How Xiangqi and Junqi pieces are written."),
         {automatic,
          {"hanzi", msg("pieces|characters")},
          {"distinct", msg("pieces|sides differ")},
          {"letters", msg("letters")}},
         "auto"},
        {"stones",
         msg("Stones"),
         msg("In text. Choose X and O if the rows of the board do not line up."),
         {automatic, {"round", msg("round")}, {"large", msg("stones|large")}, {"letters", msg("X and O")}},
         "auto"},
        {"theme",
         msg("Theme"),
         msg("The colour-blind theme never sets red against green."),
         {{"classic", msg("theme|classic")}, {"colour-blind", msg("colour-blind")}},
         "classic"},
        switch_option("colour", msg("Colour"), msg("Every mark can be read without colour too."), true),
        switch_option("ascii", msg("ASCII only"),
                      msg("For a terminal that lacks Chinese or round characters."), false),
    };
}

std::vector<Option> game_settings(const GameKind& kind) {
    std::vector<Option> options;
    if (kind.notations.size() > 1) {
        Option notation{"notation",
                        msg("Notation"),
                        msg("How moves are listed. You may type them in any notation."),
                        {{"auto", msg("automatic")}},
                        "auto"};
        for (const Notation& offered : kind.notations) notation.values.push_back({offered.id, offered.title});
        append(options, {notation}, kind.id);
    }
    append(options, kind.preferences, kind.id);
    append(options, kind.engine_options, kind.id);
    return options;
}

std::string new_game_prefix(const GameKind& kind) {
    return "new." + kind.id;
}

std::vector<Option> new_game_settings(const GameKind& kind) {
    const Option engine{"engine", msg("Engine"), {}, {}, kind.engines.front().id, read_engine_name};
    std::vector<Option> options;
    append(options, {opponent_option(kind), level_option(), engine, own_seat_option(kind), clock_option()},
           new_game_prefix(kind));
    if (kind.has_allies())
        for (const Seat seat : kind.seats())
            append(options, {seat_option(kind, seat)}, new_game_prefix(kind));
    append(options, kind.options, new_game_prefix(kind));
    return options;
}

std::vector<Option> all_settings(const Catalog& catalog) {
    std::vector<Option> options = general_settings();
    append(options, board_settings());
    append(options, sound_options());
    append(options, link_settings());
    for (const GameKind* kind : catalog) {
        append(options, game_settings(*kind));
        append(options, new_game_settings(*kind));
        append(options, engine_settings(*kind));
    }
    return options;
}

}  // namespace qiguan::tui
