// What a Replica's own seat says.
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "net/crypto/oblivious_transfer.h"
#include "net/session/replica.h"

namespace qiguan::net {

const Secret* Replica::own_secret() const {
    return unboxed_ ? &*unboxed_ : find_opening(identity_.released, seals_[identity_.seat]);
}

// The head covers undone moves too. With the ply alone, a battle that came again after an undo would reuse
// its blinding, and the two requests would show how their pieces differ.
std::string Replica::request_entropy(const MatchState& match, const std::string& head,
                                     const std::string& action) const {
    const std::size_t index = game_of(match).private_rules()->comparison_index(action);
    return hash_of({"request", identity_.seed, head, action, std::to_string(index)});
}

Result<Fields> Replica::action_words(const MatchState& match, std::string_view text,
                                     std::optional<Milliseconds> time_left) const {
    const auto action = read_action(match, identity_.seat, text);
    if (!action) return action.failure();
    if (action->kind == Action::Kind::secret) {
        const Secret secret{action->text};
        return Fields{"secret", time_word(time_left), secret.commitment(), secret.boxed(identity_.seed)};
    }
    Fields words{"move", time_word(time_left), action->text};
    const PrivateRules* rules = game_of(match).private_rules();
    const auto need = need_of(match, action->text);
    if (need == PrivateRules::Need::announcements) words.push_back(rules->announcement(text, 0));
    if (need == PrivateRules::Need::comparison)
        words.push_back(oblivious_transfer::request(request_entropy(match, transcript_.head(), action->text),
                                                    rules->comparison_index(text)));
    return words;
}

Fields Replica::due_words(const MatchState& match) const {
    if (exchange_) return exchange_words(match);
    if (!has_started(identity_.seat))
        return {"start", seed_commitment(identity_.seed), chain_link(identity_.seed, 0)};
    Fields words{"reveal", identity_.seed};
    // The first is the share of the deal. Layouts that never reached the host stay secret.
    for (const Secret& secret : identity_.released)
        if (&secret == &identity_.released.front() || secret.commitment() == seals_[identity_.seat])
            words.insert(words.end(), {secret.text, secret.salt});
    return words;
}

Fields Replica::exchange_words(const MatchState& match) const {
    const PrivateRules& rules = *game_of(match).private_rules();
    const std::string kind(exchange_->script.front());
    const std::string& action = exchange_->entry.action;
    if (kind == "link") return {kind, chain_link(identity_.seed, links_shown_ + 1)};
    if (kind == "announce") return {kind, rules.announcement(action, exchange_->findings.outcome)};
    if (kind == "open")
        return own_secret() ? Fields{kind, own_secret()->text, own_secret()->salt} : Fields{kind};
    if (kind == "table") {
        const std::vector<std::uint8_t> table = rules.comparison_table(action);
        const std::string entropy =
            hash_of({"table", identity_.seed, transcript_.head(), to_hex(Bytes(table.begin(), table.end()))});
        return {kind, oblivious_transfer::answer(entropy, exchange_->request, table)};
    }
    // Every byte stands for an outcome, or a dishonest table could make the answer name the attacker's piece.
    const std::size_t outcome = oblivious_transfer::open(request_entropy(match, exchange_->head, action),
                                                         rules.comparison_index(action), exchange_->table) %
                                rules.comparison_shape().outcomes;
    return {kind, std::to_string(outcome), rules.announcement(action, outcome)};
}

}  // namespace qiguan::net
