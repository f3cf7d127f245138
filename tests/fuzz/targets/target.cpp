#include "tests/fuzz/targets/target.h"

#include <algorithm>

#include "core/base/text.h"
#include "tests/support/random_play.h"

namespace qiguan::fuzz {

std::vector<Target> all_targets() {
    std::vector<Target> targets = record_targets();
    targets.insert(targets.end(),
                   {layout_target(), save_target(), settings_target(), notation_target(), weights_target(),
                    wire_target(), handshake_target(), protocol_target(), club_target()});
    return targets;
}

std::vector<Match> sample_matches(const GameKind& kind) {
    constexpr int most_actions = 24;
    std::vector<Options> variants{{}};
    for (const Option& option : kind.options)
        for (const OptionValue& value : option.values)
            if (value.id != option.fallback) variants.push_back({{option.id, value.id}});

    std::vector<Match> matches;
    Random random(1);
    for (const Options& options : variants) {
        Match match = sure(Match::start(kind, {.setup = {.options = options, .deal = random.next()}}));
        for (int left = most_actions - random.below(most_actions / 2); left > 0 && !match.over(); --left)
            sure(testing::take_turn(match, testing::random_turn(match, random)));
        matches.push_back(std::move(match));
    }
    return matches;
}

void insist(bool promise, std::string_view what) {
    if (!promise) throw std::logic_error("a promise was broken: " + std::string(what));
}

bool refused(const Message& why) {
    const std::string text = why.english();
    insist(!text.empty(), "a refusal has a reason");
    insist(is_utf8(text) && text.find('\x1b') == std::string::npos, "a reason is safe to show: " + text);
    return false;
}

std::string_view take_line(std::string_view& bytes) {
    const std::string_view line = bytes.substr(0, bytes.find('\n'));
    bytes.remove_prefix(std::min(line.size() + 1, bytes.size()));
    return line;
}

}  // namespace qiguan::fuzz
