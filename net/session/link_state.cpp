#include "net/session/link_state.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <string_view>
#include <utility>

#include "core/base/text.h"
#include "net/session/given_steps.h"

namespace qiguan::net {
namespace {

// In the order of the enums.
constexpr std::array<std::string_view, 3> medium_words{"bluetooth", "tcp", "socket"};
constexpr std::array<std::string_view, 4> audit_words{"none", "passed", "failed", "unverified"};

// Reads the lines of a save that start with `with`.
struct LinkReader {
    SavedLink saved;
    bool has_keys = false;
    Seals seals;

    // False for a line that is somebody else's.
    bool read(FieldReader& line);
    bool read_game(FieldReader& line);
    bool read_released(FieldReader& line);
};

bool LinkReader::read(FieldReader& line) {
    LinkState& link_state = saved.link_state;
    const std::string& key = line.verb();
    if (key == "link") {
        link_state.role = line.one_of<Role>(role_words);
        link_state.address = {line.one_of<Medium>(medium_words), printable(line.text()),
                              printable(line.text())};
        if (line.more()) link_state.token = line.text();
    } else if (key == "keys") {
        link_state.own_key = line.hex(key_bytes);
        link_state.rejoin_key = line.text();
        has_keys = true;
    } else if (key == "unsent") {
        link_state.outbox.push_back({line.text(), line.text()});
    } else if (key == "received") {
        link_state.last_chat_id = line.text();
    } else if (key == "said" || key == "heard") {
        saved.chat.push_back({key == "said", line.text()});
    } else {
        return read_game(line) || read_released(line);
    }
    return true;
}

bool LinkReader::read_game(FieldReader& line) {
    LinkState::CurrentGame& game = saved.link_state.game;
    if (line.verb() == "game") {
        game.number = line.number();
        game.given_revision = line.number();
        game.lag = line.time();
        saved.link_state.hints = line.take("hints");
        saved.link_state.awaited = line.take("awaited");
        game.claimed = line.take("claimed");
        game.dealt = line.take("dealt");
    } else if (line.verb() == "step") {
        auto step = Step::read(line);
        if (step)
            saved.steps.push_back(*std::move(step));
        else
            line.text();  // there is none left, so the line counts as damaged
    } else if (line.verb() == "audit") {
        game.audit = line.one_of<Audit>(audit_words);
        if (line.more()) game.lie = line.message();
    } else {
        return false;
    }
    return true;
}

bool LinkReader::read_released(FieldReader& line) {
    LinkState::CurrentGame& game = saved.link_state.game;
    if (line.verb() == "counts") {
        game.number = line.number();
        game.given_revision = line.number();
        line.number();  // the requests that were granted
        saved.link_state.hints = line.take("hints");
        saved.link_state.awaited = line.take("awaited");
    } else if (line.verb() == "secret") {
        game.released.push_back({line.text(), line.text()});
    } else if (line.verb() == "share") {
        game.partner_share = line.text();
    } else if (line.verb() == "seal") {
        const std::size_t place = line.number();
        seals[place] = line.hex(key_bytes);
    } else {
        return false;
    }
    return true;
}

}  // namespace

Replica::Identity LinkState::identity(Seat seat) const {
    return {seat, role == Role::host ? seat : partner_of(seat),
            hash_of({"game seed", own_key, std::to_string(game.number)}), game.released};
}

std::string LinkState::tag_key() const {
    return hash_of({"game tags", own_key, std::to_string(game.number)});
}

MatchConfig LinkState::starting_config(const MatchState& match) const {
    MatchConfig config = match.config();
    if (game.dealt) config.setup.position.clear();
    return config;
}

std::vector<const LogEntry*> shared_log(const MatchState& match) {
    std::vector<const LogEntry*> entries;
    for (const Ply& ply : match.log())
        if (!ply.entry().is_note) entries.push_back(&ply.entry());
    return entries;
}

Seat own_seat(const MatchState& match) {
    return match.config().players[Seat::first].type == PlayerType::remote ? Seat::second : Seat::first;
}

std::vector<Fields> write_link_state(const LinkState& link_state, const std::vector<Step>& steps,
                                     const std::deque<ChatLine>& chat) {
    std::vector<Fields> lines;
    const auto add_if = [&lines](bool is_set, const std::string& word) {
        if (is_set) lines.back().push_back(word);
    };
    const Address& address = link_state.address;
    lines.push_back({"link", word_for(role_words, link_state.role), word_for(medium_words, address.medium),
                     address.place, address.adapter});
    add_if(!link_state.token.empty(), link_state.token);
    lines.push_back({"keys", link_state.own_key, link_state.rejoin_key});

    const LinkState::CurrentGame& game = link_state.game;
    lines.push_back({"game", std::to_string(game.number), std::to_string(game.given_revision),
                     std::to_string(game.lag.count())});
    add_if(link_state.hints, "hints");
    add_if(link_state.awaited, "awaited");
    add_if(game.claimed, "claimed");
    add_if(game.dealt, "dealt");
    for (const Secret& secret : game.released) lines.push_back({"secret", secret.text, secret.salt});
    if (!game.partner_share.empty()) lines.push_back({"share", game.partner_share});
    for (const Step& step : steps) lines.push_back(step.fields({"step"}));
    if (game.audit != Audit::none) {
        const Fields audit{"audit", word_for(audit_words, game.audit)};
        lines.push_back(game.lie.empty() ? audit : with_message(audit, game.lie));
    }

    for (const ChatLine& line : chat) lines.push_back({line.own ? "said" : "heard", line.text});
    for (const PendingChat& pending : link_state.outbox)
        lines.push_back({"unsent", pending.id, pending.text});
    if (!link_state.last_chat_id.empty()) lines.push_back({"received", link_state.last_chat_id});
    return lines;
}

Result<SavedLink> read_link_state(const SavedGame& game) {
    const MatchState& match = *game.match;
    LinkReader reader;
    for (const Fields& fields : game.link) {
        FieldReader line(fields);
        if (reader.read(line) && !line.complete())
            return fail("The save is damaged in its line \"with {0}\".", excerpt(line.verb()));
    }
    const LinkState& link_state = reader.saved.link_state;
    const Seat seat = own_seat(match);
    const bool is_seated =
        match.seats().size() == link_seats.size() &&
        match.config().players[partner_of(seat)].type == PlayerType::remote &&
        (link_state.game.audit == Audit::passed ? match.over()
                                                : !game.whole() && match.view(seat).seat() == seat);
    const bool has_key = reader.has_keys ? !link_state.rejoin_key.empty() || !link_state.token.empty()
                                         : !link_state.token.empty() && !link_state.game.released.empty();
    if (!has_key || !is_seated) return fail("The save lacks what is needed to reach your partner again.");
    if (!reader.has_keys) reader.saved.steps = given_steps(match.view(seat), reader.seals);
    return std::move(reader.saved);
}

Result<FreshGame> FreshGame::start(const GameKind& kind, const MatchConfig& config,
                                   Replica::Identity identity) {
    auto view = SeatView::start(kind, config, identity.seat);
    if (!view) return view.failure();
    Replica replica(*view, std::move(identity));
    return FreshGame{*std::move(view), std::move(replica)};
}

Result<Replica> restore_replica(MatchState& match, const SavedLink& saved) {
    const Seat seat = own_seat(match);
    auto game = FreshGame::start(match.kind(), saved.link_state.starting_config(match),
                                 saved.link_state.identity(seat));
    if (!game) return game.failure();
    const Failure damaged = fail("The save is damaged in its line \"with {0}\".", "step");
    for (const Step& step : saved.steps)
        if (!game->replica.apply(game->view, step)) return damaged;
    const auto entry_of = [](const LogEntry* entry) { return *entry; };
    if (!std::ranges::equal(shared_log(game->view), shared_log(match.view(seat)), {}, entry_of, entry_of))
        return damaged;
    match.set_offer(game->view.offer());
    return std::move(game->replica);
}

}  // namespace qiguan::net
