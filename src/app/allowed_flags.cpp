#include "app/allowed_flags.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <string_view>

#include "app/commands.h"
#include "core/base/text.h"

namespace qiguan::app {
namespace {

// RULES stands for the game's options, and ENGINE for its engine options.
constexpr std::string_view presentation_flags = "plain ascii boards no-color lang";
constexpr std::string_view screen_flags = "threads name ENGINE";
constexpr std::string_view computer_flags = "level engine movetime seed";
constexpr std::string_view analysis_flags = "engine movetime lines threads seed ENGINE";
constexpr std::string_view start_flags = "RULES position moves side layout seed";
constexpr std::string_view link_flags = "bluetooth adapter address tcp socket code code-file";
constexpr std::string_view file_flags = "game index encoding";
constexpr std::string_view search_flags = "player event date result opening";

struct HeededFlags {
    const char* title;
    std::array<std::string_view, 4> groups;
};

// In the order of Use.
constexpr auto heeded_flags = std::to_array<HeededFlags>({
    {translatable("the home menu"), {screen_flags, "opponent watch side level clock"}},
    {translatable("a game at this keyboard"),
     {screen_flags, computer_flags, start_flags, "opponent players watch clock save"}},
    {"qiguan host", {screen_flags, start_flags, link_flags, "clock save"}},
    {"qiguan join", {screen_flags, link_flags, "layout seed save"}},
    {"qiguan club", {"socket guest threads ENGINE"}},
    {"qiguan club serve", {"socket data guest-account"}},
    {"qiguan club backup", {"socket data"}},
    {"qiguan club members, mute, unmute, remove, admit", {"socket"}},
    {translatable("a saved game at this keyboard"), {screen_flags, computer_flags, file_flags, "save"}},
    {translatable("a saved game over a link"), {link_flags, file_flags, "threads ENGINE save"}},
    {translatable("the replay of a record"), {screen_flags, file_flags, "engine"}},
    {translatable("qiguan info with a FILE"), {file_flags}},
    {"qiguan info", {start_flags, "game"}},
    {translatable("qiguan convert in that format"), {file_flags, "to output"}},
    {"qiguan convert", {file_flags, "to output side"}},
    {translatable("qiguan analyse with a FILE"), {file_flags, analysis_flags, "ply"}},
    {"qiguan analyse", {start_flags, analysis_flags, "game"}},
    {translatable("qiguan diagram with a FILE"), {file_flags, "ply to output"}},
    {"qiguan diagram", {start_flags, "game to output"}},
    {"qiguan review", {file_flags, "engine movetime threads seed ENGINE to output json"}},
    {translatable("qiguan explore with a FILE"), {file_flags, "ply mine"}},
    {"qiguan explore", {start_flags, "game mine"}},
    {"qiguan library add", {"game encoding"}},
    {"qiguan library open", {screen_flags}},
    {translatable("a search of the library without a position"), {search_flags, screen_flags, "game"}},
    {translatable("a search of the library with a FILE"), {search_flags, file_flags, "ply"}},
    {"qiguan library search", {search_flags, screen_flags, start_flags, "game"}},
    {"qiguan puzzles", {screen_flags, "list id index theme daily due mine seed"}},
    {translatable("qiguan puzzles with a FILE"), {screen_flags, "list index encoding"}},
    {"qiguan solve", {"threads encoding"}},
    {"qiguan solve", {"movetime encoding"}},
    {"qiguan perft", {"RULES position moves threads"}},
    {"qiguan engine", {computer_flags, "RULES position threads ENGINE"}},
});

bool lists(std::string_view group, std::string_view word) {
    return std::ranges::count(split_words(group), word) > 0;
}

// The word that stands for a flag in the groups. Empty for one that none of the games has.
std::string_view word_for_flag(const std::string& flag, const Arguments& arguments, const Catalog& games) {
    if (flag != "layout" && !arguments.game_flags.contains(flag)) return flag;
    for (const GameKind* kind : games) {
        if (flag == "layout" && kind->layouts) return flag;
        if (std::ranges::count(kind->options, flag, &Option::id) > 0) return "RULES";
        if (std::ranges::count(kind->engine_options, flag, &Option::id) > 0) return "ENGINE";
    }
    return {};
}

}  // namespace

Result<void> check_flags(const Arguments& arguments, Use use, const Catalog& games) {
    const HeededFlags& heeded = heeded_flags[static_cast<std::size_t>(use)];
    for (const std::string& flag : arguments.flags) {
        const std::string_view word = word_for_flag(flag, arguments, games);
        if (word.empty()) return fail("--{0} is not an option of {1}.", flag, games.front()->title);
        const auto has_side = [&](const GameKind* kind) {
            return arguments.side == "random" || seat_from_id(arguments.side, kind->seats());
        };
        if (flag == "side" && !games.empty() && std::ranges::none_of(games, has_side))
            return fail("{0} has {1} seats.", games.front()->title, games.front()->seats().size());
        const auto has_it = [word](std::string_view group) { return lists(group, word); };
        if (has_it(presentation_flags) || std::ranges::any_of(heeded.groups, has_it)) continue;
        const Failure useless = fail("--{0} does not apply to {1}.", flag, msg(heeded.title));
        if (!has_it(computer_flags) && !has_it(screen_flags)) return useless;
        warn(useless.reason);
    }
    return {};
}

}  // namespace qiguan::app
