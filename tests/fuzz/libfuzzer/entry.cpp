// What libFuzzer calls. $QIGUAN_FUZZ names the target; without it the names are listed. The target's seeds
// are written into the folder that is the first argument.
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "core/os/files.h"
#include "tests/fuzz/targets/target.h"

namespace {

std::function<bool(std::string_view)> read_input;

}  // namespace

// NOLINTBEGIN(readability-identifier-naming)
extern "C" int LLVMFuzzerInitialize(const int* count, char*** words) {
    using namespace qiguan::fuzz;
    const std::vector<Target> targets = all_targets();
    const char* name = std::getenv("QIGUAN_FUZZ");
    const auto target = std::ranges::find(targets, name ? name : "", &Target::name);
    if (target == targets.end()) {
        if (name) fmt::print(stderr, "There is no target \"{}\". Choose from:\n", name);
        for (const Target& known : targets) fmt::print("{}\n", known.name);
        std::exit(name ? EXIT_FAILURE : EXIT_SUCCESS);
    }
    read_input = target->read;
    if (*count > 1 && std::filesystem::is_directory((*words)[1]))
        for (int number = 0; const std::string& seed : target->seeds())
            sure(qiguan::write_file(fmt::format("{}/seed-{}", (*words)[1], ++number), seed));
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t count) {
    read_input({bytes, count});
    return 0;
}
// NOLINTEND(readability-identifier-naming)
