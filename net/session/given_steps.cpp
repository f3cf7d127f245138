#include "net/session/given_steps.h"

#include "core/storage/save_keywords.h"
#include "net/session/link_state.h"

namespace qiguan::net {

std::vector<Step> given_steps(const SeatView& view, const Seals& seals) {
    const std::vector<const LogEntry*> log = shared_log(view);
    const PrivateRules* rules = view.game().private_rules();
    std::string partners_secret;  // known only if both seats have shown theirs
    for (const auto& [place, seal] : seals)
        if (rules && place < log.size()) partners_secret = rules->secret_shown_in(log[place]->event);

    std::vector<Step> steps;
    for (const LogEntry* entry : log) {
        const std::string time = time_word(entry->time_left);
        const auto sealed = seals.find(steps.size());
        if (sealed == seals.end()) {
            steps.push_back({entry->seat, "-", {"given", time, entry->action, entry->event}});
            continue;
        }
        steps.push_back({entry->seat, "-", {"given-secret", time, sealed->second}});
        if (!partners_secret.empty())
            steps.back().words.push_back(entry->seat == view.seat() ? entry->action : partners_secret);
    }
    if (const auto& ending = view.ending())
        steps.push_back(
            {ending->seat, "-", {"given-ending", word_for(save_keywords::endings, ending->kind)}});
    return steps;
}

}  // namespace qiguan::net
