#include "core/engines/installed_engines.h"

#include <unistd.h>

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <system_error>

#include "core/base/text.h"
#include "core/os/files.h"
#include "core/os/subprocess.h"

namespace qiguan {
namespace {

using Path = std::filesystem::path;

constexpr std::size_t most_networks = 8;

// A relative folder on the PATH is passed over, since it would offer whatever the current folder holds.
std::optional<Path> find_program(const std::string& program) {
    const char* variable = std::getenv("PATH");
    const std::string folders = std::string(variable ? variable : "") + ":/usr/games";
    for (const std::string_view folder : split(folders, ':')) {
        Path path = Path(folder) / program;
        std::error_code error;
        if (path.is_absolute() && is_regular_file(path, error) && access(path.c_str(), X_OK) == 0)
            return path;
    }
    return std::nullopt;
}

// Where an unpacked release, a package and the player keep them.
std::set<Path> find_networks(const Path& program, const KnownEngine& known) {
    std::error_code error;
    const Path beside = canonical(program, error).parent_path();
    const Path prefix = beside.parent_path();
    std::set<Path> networks;
    for (const Path& folder :
         {beside, beside / "data", prefix / "share" / known.program,
          prefix / "var" / known.program / "weights", Path(expand_home("~/." + known.program))})
        for (std::filesystem::directory_iterator file(folder, error); !error && file != decltype(file)();
             file.increment(error)) {
            const auto has_ending = [&](const std::string& ending) {
                return file->path().native().ends_with(ending);
            };
            if (std::ranges::any_of(known.network_endings, has_ending) && networks.size() < most_networks)
                networks.insert(file->path());
        }
    return networks;
}

// KataGo names a network's size as a part of its file's name: "b18c384nbt".
std::string network_label(const Path& network) {
    const std::string name = network.filename();
    const std::string_view stem = std::string_view(name).substr(0, name.find('.'));
    for (const std::string_view part : split(stem, '-'))
        if (part.starts_with('b') && parse_int(part.substr(1, part.find('c') - 1))) return std::string(part);
    return std::string(stem);
}

}  // namespace

std::vector<OutsideEngineConfig> installed_engines(const GameKind& kind) {
    std::vector<OutsideEngineConfig> found;
    for (const EngineProtocol& protocol : kind.protocols)
        for (const KnownEngine& known : protocol.known) {
            const auto program = find_program(known.program);
            if (!program) continue;
            const auto add = [&](const std::string& name, const std::string& network_arguments) {
                const std::string command =
                    shell_quoted(program->native()) + " " + known.arguments + " " + network_arguments;
                found.push_back({outside_engine_name(kind, name), &protocol, std::string(trim(command))});
            };
            const std::set<Path> networks =
                known.network_endings.empty() ? std::set<Path>() : find_networks(*program, known);
            if (networks.empty()) add(known.program, "");
            for (const Path& network : networks)
                add(networks.size() == 1 ? known.program : known.program + "-" + network_label(network),
                    known.network_flag + " " + shell_quoted(network.native()));
        }
    return found;
}

}  // namespace qiguan
