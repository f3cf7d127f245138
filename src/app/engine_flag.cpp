#include "app/engine_flag.h"

#include <algorithm>
#include <vector>

#include "core/base/text.h"
#include "core/engines/installed_engines.h"
#include "core/storage/engine_settings.h"

namespace qiguan::app {
namespace {

Result<OutsideEngineConfig> unlisted_engine(const std::string& text, const GameKind& kind,
                                            const Settings& settings) {
    if (text.find(':') != std::string::npos) return read_outside_engine(kind, text);
    std::vector<std::string> names = engine_names(settings, kind);
    for (const OutsideEngineConfig& installed : installed_engines(kind)) {
        if (installed.name == to_lower(text)) return installed;
        if (std::ranges::count(names, installed.name) == 0) names.push_back(installed.name);
    }
    for (const EngineProtocol& protocol : kind.protocols) names.push_back(protocol.id + ":COMMAND");
    return fail("{0} has no engine \"{1}\". Choose from: {2}.", kind.title, excerpt(text), join(names, ", "));
}

}  // namespace

Result<std::string> engine_from(const Arguments& arguments, const GameKind& kind, Settings& settings) {
    if (arguments.engine.empty()) return default_engine(settings, kind);
    std::string name = to_lower(arguments.engine);
    if (find_engine(kind, name)) return name;
    if (std::ranges::count(engine_names(settings, kind), name) == 0) {
        const auto engine = unlisted_engine(arguments.engine, kind, settings);
        if (!engine) return engine.failure();
        name = engine->name;
        if (const auto taken = settings.override(engine_key(kind, name), engine->text()); !taken)
            return taken.failure();
    }
    (void)settings.override(default_engine_key(kind), name);
    return name;
}

}  // namespace qiguan::app
