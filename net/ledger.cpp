#include "net/ledger.h"

#include <algorithm>

#include "core/text.h"
#include "net/wire.h"

namespace qiguan::net {
namespace {

// In the order of the enums.
constexpr std::array<std::string_view, 2> role_words{"host", "guest"};
constexpr std::array<std::string_view, 3> medium_words{"bluetooth", "tcp", "socket"};
constexpr std::array<std::string_view, 4> audit_words{"none", "passed", "failed", "unverified"};

// False for a line that is somebody else's.
bool read_ledger_line(Line& line, SavedLink& saved) {
    Ledger& ledger = saved.ledger;
    const std::string& key = line.verb();
    if (key == "link") {
        ledger.role = line.one_of<Role>(role_words);
        ledger.address = {line.one_of<Medium>(medium_words), line.text(), line.text()};
        ledger.token = line.text();
    } else if (key == "counts") {
        for (auto* count : {&ledger.game_number, &ledger.revision, &ledger.granted}) *count = line.number();
        ledger.hints = line.take("hints");
        ledger.awaited = line.take("awaited");
    } else if (key == "secret") {
        (void)read_secret(line, ledger.secrets);
    } else if (key == "share") {
        ledger.partner_share = line.text();
    } else if (key == "seal") {
        const std::size_t place = line.number();
        ledger.seals[place] = line.text();
    } else if (key == "audit") {
        ledger.audit = line.one_of<Audit>(audit_words);
        if (line.more()) ledger.lie = line.message();
    } else if (key == "unsent") {
        ledger.outbox.push_back({line.text(), line.text()});
    } else if (key == "received") {
        ledger.last_letter = line.text();
    } else if (key == "said" || key == "heard") {
        saved.chat.push_back({key == "said", line.text()});
    } else {
        return false;
    }
    return true;
}

}  // namespace

void Ledger::start_game(std::uint64_t number) {
    game_number = number;
    secrets = {Secret{random_hex()}};
    partner_share.clear();
    seals.clear();
    audit = Audit::none;
    lie = {};
}

std::vector<const Entry*> shared_log(const Match& match) {
    std::vector<const Entry*> entries;
    for (const Ply& ply : match.log())
        if (!ply.entry.is_note) entries.push_back(&ply.entry);
    return entries;
}

bool has_secrets(const Match& match, const Ledger& ledger) {
    return match.status().secrecy != Secrecy::none || !ledger.seals.empty();
}

Seat own_seat(const Match& match) {
    return match.terms().players.first.control == Control::remote ? Seat::second : Seat::first;
}

std::vector<Fields> write_ledger(const Ledger& ledger, const std::deque<ChatLine>& chat) {
    std::vector<Fields> lines;
    const Address& address = ledger.address;
    lines.push_back({"link", word_for(role_words, ledger.role), word_for(medium_words, address.medium),
                     address.place, address.adapter, ledger.token});
    lines.push_back({"counts", std::to_string(ledger.game_number), std::to_string(ledger.revision),
                     std::to_string(ledger.granted)});
    if (ledger.hints) lines.back().emplace_back("hints");
    if (ledger.awaited) lines.back().emplace_back("awaited");

    for (const Secret& secret : ledger.secrets) lines.push_back(secret_fields(secret));
    if (!ledger.partner_share.empty()) lines.push_back({"share", ledger.partner_share});
    for (const auto& [place, seal] : ledger.seals) lines.push_back({"seal", std::to_string(place), seal});
    if (ledger.audit != Audit::none) {
        const Fields audit{"audit", word_for(audit_words, ledger.audit)};
        lines.push_back(ledger.lie.empty() ? audit : with_message(audit, ledger.lie));
    }

    for (const ChatLine& line : chat) lines.push_back({line.own ? "said" : "heard", line.text});
    for (const Letter& letter : ledger.outbox) lines.push_back({"unsent", letter.id, letter.text});
    if (!ledger.last_letter.empty()) lines.push_back({"received", ledger.last_letter});
    return lines;
}

Result<SavedLink> read_ledger(const Match& match) {
    SavedLink saved;
    for (const Fields& fields : match.attachments()) {
        Line line(fields);
        if (read_ledger_line(line, saved) && !line.complete())
            return fail("The save is damaged in its line \"with {0}\".", excerpt(line.verb()));
    }
    const Ledger& ledger = saved.ledger;
    const Seat seat = own_seat(match);
    const bool is_seated = match.terms().players[other(seat)].control == Control::remote &&
                           (ledger.audit == Audit::passed ? match.over() : match.terms().only_seat == seat);
    if (ledger.token.empty() || ledger.secrets.empty() || !is_seated)
        return fail("The save lacks what is needed to reach your partner again.");
    return saved;
}

}  // namespace qiguan::net
