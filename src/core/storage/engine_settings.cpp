#include "core/storage/engine_settings.h"

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <initializer_list>
#include <utility>

#include "core/base/text.h"

namespace qiguan {
namespace {

template <int Most>
Result<std::string> read_up_to(std::string_view typed) {
    const int number = parse_int(fold_width(typed)).value_or(0);
    if (number < 1 || number > Most) return fail("Give a number from 1 to {0}.", Most);
    return std::to_string(number);
}

template <int Most>
Option number_option(std::string id, Message title, Message help, std::initializer_list<int> offered) {
    Option option{std::move(id), std::move(title), std::move(help), {{"auto", msg("automatic")}},
                  "auto",        read_up_to<Most>};
    for (const int number : offered)
        option.values.push_back({std::to_string(number), Message::verbatim(std::to_string(number))});
    return option;
}

Result<std::string> read_engine_command(std::string_view typed) {
    const std::size_t colon = typed.find(':');
    if (colon == std::string_view::npos || split_words(typed.substr(0, colon)).size() != 1 ||
        trim(typed.substr(colon + 1)).empty())
        return fail("Write PROTOCOL:COMMAND, such as gtp:gnugo --mode gtp.");
    return one_line(typed);
}

}  // namespace

std::string default_engine_key(const GameKind& kind) {
    return kind.id + ".engine";
}

std::string engine_key(const GameKind& kind, std::string_view name) {
    return kind.id + ".engines." + std::string(name);
}

Result<std::string> read_engine_name(std::string_view typed) {
    std::string name = to_lower(fold_width(typed));
    if (name.empty() || name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_") != std::string::npos)
        return fail("\"{0}\" is not the name of an engine.", excerpt(typed));
    return name;
}

std::vector<Option> engine_settings(const GameKind& kind) {
    const Option chosen{default_engine_key(kind),
                        msg("Default engine"),
                        msg("It gives hints, analyses and reviews, and is the opponent of new games."),
                        {},
                        kind.engines.front().id,
                        read_engine_name};
    if (kind.protocols.empty()) return {chosen};
    const std::string any = engine_key(kind, "*");
    // The first family that fits a key is its own.
    return {chosen,
            text_option(any + ".option.*", {}, {}),
            number_option<256>(
                any + ".threads", msg("Threads"),
                msg("Automatic follows the general setting. In a command, write {0}.", "{threads}"),
                {1, 2, 4, 8, 16, 32}),
            number_option<1 << 20>(any + ".hash", msg("Hash, MB"),
                                   msg("The size of its hash table. In a command, write {0}.", "{hash}"),
                                   {16, 64, 256, 1024, 4096}),
            number_option<3600>(any + ".patience", msg("Patience, s"),
                                msg("How long to wait for a late answer. Automatic is 30 seconds."),
                                {10, 120, 600}),
            {.id = any,
             .title = msg("Command"),
             .help = msg("A protocol, a colon, and a command line for the shell."),
             .read_other = read_engine_command}};
}

std::vector<OutsideEngineConfig> own_engines(const Settings& settings, const GameKind& kind) {
    std::vector<OutsideEngineConfig> engines;
    for (const auto& [name, text] : settings.under(kind.id + ".engines")) {
        auto engine = read_outside_engine(kind, text);
        if (!engine || !read_engine_name(name) || find_engine(kind, name)) continue;
        const Options own = settings.under(engine_key(kind, name));
        engine->name = name;
        engine->threads = parse_int(value_of(own, "threads")).value_or(0);
        engine->hash_megabytes = parse_int(value_of(own, "hash")).value_or(0);
        if (const auto seconds = parse_int(value_of(own, "patience")))
            engine->patience = std::chrono::seconds(*seconds);
        engine->options = settings.under(engine_key(kind, name) + ".option");
        engines.push_back(*std::move(engine));
    }
    return engines;
}

std::vector<std::string> engine_names(const Settings& settings, const GameKind& kind) {
    std::vector<std::string> names;
    names.reserve(kind.engines.size());
    for (const EngineKind& engine : kind.engines) names.push_back(engine.id);
    for (const OutsideEngineConfig& engine : own_engines(settings, kind)) names.push_back(engine.name);
    return names;
}

std::string default_engine(const Settings& settings, const GameKind& kind) {
    const std::string chosen(settings.get(default_engine_key(kind)));
    return std::ranges::count(engine_names(settings, kind), chosen) > 0 ? chosen : kind.engines.front().id;
}

Result<std::string> add_engine(Settings& settings, const GameKind& kind, const OutsideEngineConfig& engine) {
    std::string name = engine.name;
    for (int number = 2; !settings.get(engine_key(kind, name)).empty(); ++number)
        name = engine.name + "-" + std::to_string(number);
    if (const auto kept = settings.set(engine_key(kind, name), engine.text()); !kept) return kept.failure();
    return name;
}

}  // namespace qiguan
