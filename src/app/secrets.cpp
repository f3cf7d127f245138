#include "app/secrets.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <string_view>

#include "core/base/encoding.h"
#include "core/base/text.h"
#include "core/os/files.h"

namespace qiguan::app {
namespace {

// A seed decides the deal, and moves or a position may hold both armies.
constexpr std::array<std::string_view, 5> secret_flags{"--code", "--layout", "--seed", "--moves",
                                                       "--position"};

void fill_from_environment(std::string& value, const char* variable) {
    if (const char* given = std::getenv(variable); given && value.empty()) value = given;
}

}  // namespace

std::vector<std::string> take_command_line(int argc, char** argv) {
    std::vector<std::string> words(argv, argv + argc);
    for (int index = 1; index < argc; ++index) {
        const std::string_view word = words[index];
        const std::string_view flag = word.substr(0, word.find('='));
        if (std::ranges::count(secret_flags, flag) == 0) continue;
        if (flag != word)
            std::fill(argv[index] + flag.size(), argv[index] + word.size(), '\0');
        else if (index + 1 < argc)
            std::fill_n(argv[index + 1], words[index + 1].size(), '\0');
    }
    return words;
}

Result<void> read_secrets(Arguments& arguments, const Catalog& catalog) {
    if (!arguments.code_file.empty()) {
        const auto bytes = read_file(arguments.code_file);
        if (!bytes) return bytes.failure();
        const std::string text = decode_text(*bytes);
        arguments.code = trim(*Lines(trim(text)).begin());
        if (arguments.code.empty())
            return fail("{0}: {1}", printable(arguments.code_file), msg("The file is empty."));
    }
    fill_from_environment(arguments.code, "QIGUAN_CODE");
    const auto kind = find_game(catalog, arguments.game);
    const bool starts_game = arguments.command == "play" || arguments.command == "host";
    if (arguments.command == "join" || (starts_game && kind && (*kind)->layouts))
        fill_from_environment(arguments.layout, "QIGUAN_LAYOUT");
    return {};
}

}  // namespace qiguan::app
