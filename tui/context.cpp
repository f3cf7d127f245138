#include "tui/context.h"

#include <langinfo.h>
#include <sched.h>

#include <algorithm>
#include <clocale>
#include <cstdlib>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "core/engines/outside_engine.h"
#include "core/storage/engine_settings.h"
#include "tui/translation.h"

namespace qiguan::tui {
namespace {

// Over SSH the client's locale is often not installed on the server, but its name still tells the encoding.
bool environment_names_utf8() {
    for (const char* variable : {"LC_ALL", "LC_CTYPE", "LANG"})
        if (const char* value = std::getenv(variable); value && *value)
            return to_lower(value).find("utf") != std::string::npos;
    return false;
}

// The one that was asked for, or else the best that the terminal can draw.
Look look_for(const Capabilities& capabilities, const Settings& settings) {
    const TerminalFeatures& terminal = capabilities.terminal;
    const std::string_view wanted = settings.get("boards");
    if (!capabilities.utf8 || settings.is_on("ascii") || wanted == "ascii") return Look::ascii;
    // X and O are chosen where symbols do not line up.
    if (wanted == "auto" && settings.get("stones") == "letters") return Look::ascii;
    if (wanted != "lines" && terminal.graphics != Graphics::none && capabilities.colours > 0 &&
        settings.is_on("colour"))
        return Look::pictures;
    if (wanted == "lines") return terminal.narrow_lines.value_or(true) ? Look::lines : Look::ascii;
    // The console's font lacks many of the symbols too.
    return terminal.narrow_lines.value_or(false) && capabilities.cjk_font ? Look::lines : Look::ascii;
}

}  // namespace

Capabilities adopt_locale() {
    const bool installed = std::setlocale(LC_CTYPE, "") && std::string_view(nl_langinfo(CODESET)) == "UTF-8";
    const bool usable = installed || std::setlocale(LC_CTYPE, "C.UTF-8");
    const char* terminal = std::getenv("TERM");
    return {.utf8 = installed || (usable && environment_names_utf8()),
            .cjk_font = !terminal || std::string_view(terminal) != "linux"};
}

DisplayOptions Context::display() const {
    const bool chinese = language() != Language::english;
    const bool beyond_ascii = capabilities.utf8 && !settings.is_on("ascii");
    const std::string_view pieces = settings.get("pieces");
    const std::string_view stones = settings.get("stones");
    const bool asks_for_hanzi = pieces == "hanzi" || pieces == "distinct";
    const TerminalFeatures& terminal = capabilities.terminal;
    const Look look = look_for(capabilities, settings);
    // No probe can tell a wide stone from an empty box, but terminals with kitty's graphics have them.
    const bool wide_stones = stones == "auto" ? terminal.graphics == Graphics::kitty : stones == "large";
    return {
        .colours = settings.is_on("colour") ? capabilities.colours : 0,
        .unicode = chinese || (beyond_ascii && (capabilities.cjk_font || asks_for_hanzi)),
        .hanzi = beyond_ascii && (pieces == "auto" ? capabilities.cjk_font : asks_for_hanzi),
        .round_stones =
            beyond_ascii &&
            (stones == "auto" ? terminal.narrow_stones.value_or(look != Look::ascii) : stones != "letters"),
        .chinese = chinese,
        .hanzi_words = chinese || asks_for_hanzi,
        .distinct_hanzi = pieces == "distinct",
        .wide_stones = wide_stones && look != Look::ascii && capabilities.cjk_font,
        .colour_blind = settings.get("theme") == "colour-blind",
        .look = look,
        .has_lines = look == Look::lines || (look == Look::pictures && terminal.narrow_lines.value_or(false)),
        .insists_on_pictures = settings.get("boards") == "pictures",
        .cell = terminal.cell,
    };
}

std::size_t Context::notation(const GameKind& kind) const {
    const DisplayOptions shown = display();
    auto found = std::ranges::find(kind.notations, settings.get(kind.id + ".notation"), &Notation::id);
    if (found == kind.notations.end() || (found->hanzi && !shown.unicode))
        found = std::ranges::find(kind.notations, shown.chinese && shown.hanzi, &Notation::hanzi);
    return found == kind.notations.end() ? 0 : found - kind.notations.begin();
}

std::unique_ptr<Engine> Context::make_engine(const GameKind& kind, std::string_view name) const {
    const auto named = find_engine(kind, name);
    auto built_in = (named ? **named : kind.engines.front()).create(engine_options(kind));
    for (OutsideEngineConfig& own : own_engines(settings, kind))
        if (own.name == name) return std::make_unique<OutsideEngine>(std::move(own), std::move(built_in));
    return built_in;
}

std::unique_ptr<Engine> Context::make_adviser(const GameKind& kind) const {
    return make_engine(kind, default_engine(settings, kind));
}

std::vector<std::unique_ptr<Engine>> Context::make_reviewers(const GameKind& kind,
                                                             std::string_view name) const {
    std::vector<std::unique_ptr<Engine>> engines(analysis_threads());
    for (std::unique_ptr<Engine>& engine : engines) engine = make_engine(kind, name);
    return engines;
}

int Context::analysis_threads() const {
    cpu_set_t usable;
    const int cores = sched_getaffinity(0, sizeof usable, &usable) == 0 ? CPU_COUNT(&usable) : 1;
    return parse_int(settings.get("analysis_threads")).value_or(cores);
}

int Context::threads() const {
    return parse_int(settings.get("threads")).value_or(1);
}

void Context::apply_language() const {
    const std::string_view chosen = settings.get("language");
    if (chosen != "auto") return set_language(language_named(chosen));
    set_language(capabilities.utf8 && capabilities.cjk_font ? language_of_environment() : Language::english);
}

}  // namespace qiguan::tui
