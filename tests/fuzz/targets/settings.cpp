// The settings file. Whatever it holds, changing one setting must take, and must change no other.
#include "core/storage/settings.h"

#include <string>
#include <string_view>
#include <vector>

#include "games/catalog.h"
#include "tests/fuzz/targets/target.h"
#include "tests/support/sandbox.h"
#include "tui/preferences.h"

namespace qiguan::fuzz {
namespace {

bool read_settings(std::string_view bytes) {
    static const testing::TemporaryFolder folder;
    static const std::vector<Option> declared = tui::all_settings(catalog());
    const std::string path = folder.write("config", bytes);
    Settings before(path, declared);
    for (const Message& warning : before.warnings()) refused(warning);

    sure(before.set("name", "No #1"));
    const Settings after(path, declared);
    for (const Option& option : declared)
        insist(after.get(option.id) == before.get(option.id), option.id + " is kept");
    return before.warnings().empty();
}

Seeds settings_seeds() {
    Seeds seeds{"# A comment.\r\nname = \"甲 #2\"  # and another\r\n"};
    for (const Option& option : tui::all_settings(catalog()))
        seeds.push_back(option.id + " = " +
                        (option.values.empty() ? option.fallback : option.values.back().id) + "\n");
    return seeds;
}

}  // namespace

Target settings_target() {
    return {"settings", read_settings, settings_seeds};
}

}  // namespace qiguan::fuzz
