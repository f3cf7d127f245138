#include "games/junqi/two/rules/options.h"

#include <array>
#include <string>
#include <string_view>

#include "core/base/text.h"

namespace qiguan::junqi {
namespace {

bool is_flip_mode(const Options& chosen) {
    return value_of(chosen, "mode") == "flip";
}

Result<std::string> read_quiet_limit(std::string_view typed) {
    const auto plies = parse_int(fold_width(typed));
    if (plies && *plies >= shortest_quiet_limit && *plies <= longest_quiet_limit)
        return std::to_string(*plies);
    return fail("The quiet limit is a number of plies from {0} to {1}, not \"{2}\".", shortest_quiet_limit,
                longest_quiet_limit, excerpt(typed));
}

OptionValue plies_value(int plies) {
    return {std::to_string(plies), msg("junqi|{0} plies", plies)};
}

}  // namespace

std::vector<Option> rule_options() {
    return {
        {.id = "mode",
         .title = msg("junqi|Mode"),
         .help = msg("Open shows all, dark hides the enemy's pieces, flip starts face down."),
         .values = {{"open", name_of(Mode::open)},
                    {"dark", name_of(Mode::dark)},
                    {"flip", name_of(Mode::flip)}},
         .fallback = "open"},
        {.id = "mine-rule",
         .title = msg("A mine that wins"),
         .help = msg("Whether a mine stays on the board after it has destroyed an attacker."),
         .values = {{"stays", msg("junqi|stays")}, {"goes", msg("junqi|goes too")}},
         .fallback = "stays"},
        {.id = "colour-rule",
         .title = msg("Colours by"),
         .help = msg("The first piece turned up decides, or one colour turned up twice running."),
         .values = {{"first", msg("the first flip")}, {"twice", msg("two flips running")}},
         .fallback = "first",
         .applies = is_flip_mode},
        {.id = "flag-taker",
         .title = msg("Flag taken by"),
         .help = msg("Who may take a flag once its three mines are gone."),
         .values = {{"engineer", msg("engineer or bomb")},
                    {"any", msg("junqi|any piece")},
                    {"weakest", msg("weakest soldier")}},
         .fallback = "engineer",
         .applies = is_flip_mode},
        {.id = "quiet-limit",
         .title = msg("Quiet limit"),
         .help = msg("How many plies in a row without a battle or a flip end the game."),
         .values = {plies_value(31), plies_value(40), plies_value(60), plies_value(70), plies_value(200)},
         .fallback = "70",
         .read_other = read_quiet_limit},
        {.id = "quiet-rule",
         .title = msg("At the limit"),
         .help = msg("A draw, or as in the championship a loss for whoever made the last ply."),
         .values = {{"draw", msg("junqi|a draw")}, {"loses", msg("the mover loses")}},
         .fallback = "draw"},
    };
}

Rules rules_of(const Options& options) {
    Rules rules;
    if (value_of(options, "mode") == "dark") rules.mode = Mode::dark;
    if (is_flip_mode(options)) rules.mode = Mode::flip;
    rules.mine_goes = value_of(options, "mine-rule") == "goes";
    rules.colours_by_two_flips = value_of(options, "colour-rule") == "twice";
    if (value_of(options, "flag-taker") == "any") rules.flag_taker = FlagTaker::any;
    if (value_of(options, "flag-taker") == "weakest") rules.flag_taker = FlagTaker::weakest;
    rules.stalling_loses = value_of(options, "quiet-rule") == "loses";
    rules.quiet_limit = parse_int(value_of(options, "quiet-limit")).value_or(rules.quiet_limit);
    return rules;
}

Message name_of(Mode mode) {
    constexpr std::array names{translatable("junqi|open"), translatable("junqi|dark"),
                               translatable("junqi|flip")};
    return msg(names[static_cast<int>(mode)]);
}

}  // namespace qiguan::junqi
