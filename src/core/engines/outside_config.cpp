#include "core/engines/outside_config.h"

#include <algorithm>
#include <cstddef>

#include "core/base/text.h"

namespace qiguan {
namespace {

constexpr int usual_hash_megabytes = 64;
constexpr std::size_t longest_engine_name = 24;

void fill_in(std::string& command, std::string_view placeholder, int value) {
    for (auto at = command.find(placeholder); at != std::string::npos; at = command.find(placeholder, at))
        command.replace(at, placeholder.size(), std::to_string(value));
}

// A program that the game knows is the engine wherever it stands, as in `ssh host katago gtp`.
std::string_view program_in(const GameKind& kind, std::string_view command) {
    const auto file_name = [](std::string_view word) { return word.substr(word.rfind('/') + 1); };
    for (const std::string_view word : split_words(command))
        for (const EngineProtocol& protocol : kind.protocols)
            if (std::ranges::count(protocol.known, file_name(word), &KnownEngine::program) > 0)
                return file_name(word);
    return file_name(split_first_word(command).first);
}

}  // namespace

std::string OutsideEngineConfig::shell_command(int usual_threads) const {
    std::string filled = command;
    fill_in(filled, "{threads}", threads > 0 ? threads : usual_threads);
    fill_in(filled, "{hash}", hash_megabytes > 0 ? hash_megabytes : usual_hash_megabytes);
    return filled;
}

Result<OutsideEngineConfig> read_outside_engine(const GameKind& kind, std::string_view text) {
    if (kind.protocols.empty()) return fail("{0} has no protocol for outside engines.", kind.title);
    const std::size_t colon = std::min(text.find(':'), text.size());
    const auto protocol =
        std::ranges::find(kind.protocols, to_lower(trim(text.substr(0, colon))), &EngineProtocol::id);
    const std::string_view command = trim(text.substr(std::min(colon + 1, text.size())));
    if (protocol != kind.protocols.end() && !command.empty())
        return OutsideEngineConfig{.name = outside_engine_name(kind, program_in(kind, command)),
                                   .protocol = &*protocol,
                                   .command = std::string(command)};
    std::vector<Message> forms;
    forms.reserve(kind.protocols.size());
    for (const EngineProtocol& offered : kind.protocols) forms.push_back(msg("{0}:COMMAND", offered.id));
    return fail("\"{0}\" is not an engine's command for {1}. Write {2}.", excerpt(text), kind.title,
                joined(forms, msg(" or ")));
}

std::string outside_engine_name(const GameKind& kind, std::string_view text) {
    std::string name;
    for (const char letter : to_lower(text)) {
        const bool fits = (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9');
        if (fits || (!name.empty() && name.back() != '-')) name += fits ? letter : '-';
    }
    name = name.substr(0, longest_engine_name);
    if (name.ends_with('-')) name.pop_back();
    if (name.empty()) return "outside";
    return find_engine(kind, name) ? name + "-2" : name;
}

}  // namespace qiguan
