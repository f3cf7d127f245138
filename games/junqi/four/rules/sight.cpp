#include "games/junqi/four/rules/sight.h"

#include <array>
#include <string>

namespace qiguan::junqi::four {
namespace {

constexpr std::array all_modes{Mode::dark, Mode::allies, Mode::open};

}  // namespace

std::vector<Option> rule_options() {
    Option option{.id = "mode",
                  .title = msg("junqi|Mode"),
                  .help = msg("You see your own pieces (dark), your ally's too (allies), or all (open)."),
                  .fallback = std::string(id_of(Mode::dark))};
    for (const Mode mode : all_modes) option.values.push_back({std::string(id_of(mode)), name_of(mode)});
    return {option};
}

Mode mode_of(const Options& options) {
    for (const Mode mode : all_modes)
        if (value_of(options, "mode") == id_of(mode)) return mode;
    return Mode::dark;
}

std::string_view id_of(Mode mode) {
    return EnumArray<Mode, std::string_view, 3>{"dark", "allies", "open"}[mode];
}

Message name_of(Mode mode) {
    constexpr EnumArray<Mode, const char*, 3> names{translatable("four|dark"), translatable("four|allies"),
                                                    translatable("four|open")};
    return msg(names[mode]);
}

}  // namespace qiguan::junqi::four
