#include "net/session/link_state.h"

#include <array>
#include <string_view>

#include "core/base/text.h"
#include "net/protocol/messages.h"

namespace qiguan::net {
namespace {

// In the order of the enums.
constexpr std::array<std::string_view, 2> role_words{"host", "guest"};
constexpr std::array<std::string_view, 3> medium_words{"bluetooth", "tcp", "socket"};
constexpr std::array<std::string_view, 4> audit_words{"none", "passed", "failed", "unverified"};

// False for a line that is somebody else's.
bool read_link_state_line(FieldReader& line, SavedLink& saved) {
    LinkState& link_state = saved.link_state;
    const std::string& key = line.verb();
    if (key == "link") {
        link_state.role = line.one_of<Role>(role_words);
        link_state.address = {line.one_of<Medium>(medium_words), line.text(), line.text()};
        link_state.token = line.text();
    } else if (key == "counts") {
        for (auto* count : {&link_state.game_number, &link_state.revision, &link_state.granted})
            *count = line.number();
        link_state.hints = line.take("hints");
        link_state.awaited = line.take("awaited");
    } else if (key == "secret") {
        (void)read_secret(line, link_state.secrets);
    } else if (key == "share") {
        link_state.partner_share = line.text();
    } else if (key == "seal") {
        const std::size_t place = line.number();
        link_state.commitments[place] = line.text();
    } else if (key == "audit") {
        link_state.audit = line.one_of<Audit>(audit_words);
        if (line.more()) link_state.lie = line.message();
    } else if (key == "unsent") {
        link_state.outbox.push_back({line.text(), line.text()});
    } else if (key == "received") {
        link_state.last_chat_id = line.text();
    } else if (key == "said" || key == "heard") {
        saved.chat.push_back({key == "said", line.text()});
    } else {
        return false;
    }
    return true;
}

}  // namespace

void LinkState::start_game(std::uint64_t number) {
    game_number = number;
    secrets = {Secret{random_hex()}};
    partner_share.clear();
    commitments.clear();
    audit = Audit::none;
    lie = {};
}

std::vector<const LogEntry*> shared_log(const MatchState& match) {
    std::vector<const LogEntry*> entries;
    for (const Ply& ply : match.log())
        if (!ply.entry().is_note) entries.push_back(&ply.entry());
    return entries;
}

bool has_secrets(const MatchState& match, const LinkState& link_state) {
    return match.status().secrecy != Secrecy::none || !link_state.commitments.empty();
}

Seat own_seat(const MatchState& match) {
    return match.config().players[Seat::first].type == PlayerType::remote ? Seat::second : Seat::first;
}

std::vector<Fields> write_link_state(const LinkState& link_state, const std::deque<ChatLine>& chat) {
    std::vector<Fields> lines;
    const Address& address = link_state.address;
    lines.push_back({"link", word_for(role_words, link_state.role), word_for(medium_words, address.medium),
                     address.place, address.adapter, link_state.token});
    lines.push_back({"counts", std::to_string(link_state.game_number), std::to_string(link_state.revision),
                     std::to_string(link_state.granted)});
    if (link_state.hints) lines.back().emplace_back("hints");
    if (link_state.awaited) lines.back().emplace_back("awaited");

    for (const Secret& secret : link_state.secrets) lines.push_back(secret_fields(secret));
    if (!link_state.partner_share.empty()) lines.push_back({"share", link_state.partner_share});
    for (const auto& [place, commitment] : link_state.commitments)
        lines.push_back({"seal", std::to_string(place), commitment});
    if (link_state.audit != Audit::none) {
        const Fields audit{"audit", word_for(audit_words, link_state.audit)};
        lines.push_back(link_state.lie.empty() ? audit : with_message(audit, link_state.lie));
    }

    for (const ChatLine& line : chat) lines.push_back({line.own ? "said" : "heard", line.text});
    for (const PendingChat& pending : link_state.outbox)
        lines.push_back({"unsent", pending.id, pending.text});
    if (!link_state.last_chat_id.empty()) lines.push_back({"received", link_state.last_chat_id});
    return lines;
}

Result<SavedLink> read_link_state(const SavedGame& game) {
    const MatchState& match = *game.match;
    SavedLink saved;
    for (const Fields& fields : game.link) {
        FieldReader line(fields);
        if (read_link_state_line(line, saved) && !line.complete())
            return fail("The save is damaged in its line \"with {0}\".", excerpt(line.verb()));
    }
    const LinkState& link_state = saved.link_state;
    const Seat seat = own_seat(match);
    const bool is_seated =
        match.config().players[partner_of(seat)].type == PlayerType::remote &&
        (link_state.audit == Audit::passed ? match.over() : !game.whole() && match.view(seat).seat() == seat);
    if (link_state.token.empty() || link_state.secrets.empty() || !is_seated)
        return fail("The save lacks what is needed to reach your partner again.");
    return saved;
}

}  // namespace qiguan::net
