#include "net/lobby.h"

#include <pwd.h>

#include "core/text.h"
#include "net/audit.h"
#include "net/guest_table.h"
#include "net/host_table.h"

namespace qiguan::net {
namespace {

constexpr std::size_t longest_code = 200;

// However an input method typed it.
std::string tidy_code(std::string_view code) {
    return to_utf8(to_code_points(trim(printable(fold_width(code)))).substr(0, longest_code));
}

// One seat's side of a game that has no secrets yet.
Result<Match> side_of(const Match& start, const Terms& terms) {
    auto match = Match::start(start.kind(), terms);
    if (!match) return match;
    for (const Entry* entry : shared_log(start))
        if (const auto added = match->replay(*entry); !added) return added.failure();
    return match;
}

// A finished game, to look at with its chat and its verdict.
class ClosedTable final : public Table {
public:
    ClosedTable(EventLoop& loop, Match match, SaveFile save_file, const SavedLink& saved)
        : Table(loop, std::move(match), std::move(save_file)), verdict_(audit_verdict(saved.ledger)) {
        for (const ChatLine& line : saved.chat) add_chat(line);
    }

    Result<void> request(const Request& /*request*/) override {
        return fail("This game is over. To play your partner again, host or join a new one.");
    }
    std::vector<Message> verdict() const override { return verdict_; }

private:
    void flag_fell(Seat /*seat*/) override {}

    std::vector<Message> verdict_;
};

SavedLink new_link(Role role, const Address& address, const std::string& token, std::uint64_t game_number) {
    SavedLink saved{{.role = role, .address = address, .token = token}};
    saved.ledger.start_game(game_number);
    return saved;
}

}  // namespace

std::string account_name() {
    const passwd* user = getpwuid(getuid());
    return user ? tidy_name(user->pw_name) : "";
}

Result<void> check_shareable(const Match& start) {
    const std::string whole = start.fullest_view().position();
    const bool hides_pieces =
        whole != start.view(Seat::first).position() || whole != start.view(Seat::second).position();
    if (!start.terms().setup.position.empty() && hides_pieces)
        return fail("A game over a link cannot start from a position with hidden pieces.");
    const auto untouched = new_game(start.kind(), start.terms().setup);
    if (!shared_log(start).empty() && untouched && (*untouched)->status().secrecy != Secrecy::none)
        return fail("A game with hidden pieces cannot start from given moves over a link.");
    return {};
}

Hosting::Hosting(EventLoop& loop, Match match, SaveFile save_file, Plan plan, std::function<void()> changed)
    : loop_(loop),
      match_(std::move(match)),
      save_file_(std::move(save_file)),
      plan_(std::move(plan)),
      changed_(std::move(changed)) {}

Result<std::unique_ptr<Hosting>> Hosting::open(EventLoop& loop, const Match& start, SaveFile save_file,
                                               Plan plan, std::function<void()> changed) {
    if (const auto shareable = check_shareable(start); !shareable) return shareable.failure();
    Terms terms = start.terms();
    terms.setup.position = printable(terms.setup.position);
    terms.players[plan.seat] = {Control::human, tidy_name(plan.name)};
    terms.players[other(plan.seat)] = {Control::remote};
    terms.only_seat = plan.seat;
    auto match = side_of(start, terms);
    if (!match) return match.failure();
    auto doorkeeper = Doorkeeper::open(loop, plan.address, plan.timings);
    if (!doorkeeper) return doorkeeper.failure();
    plan.address = (*doorkeeper)->listener().address();

    std::unique_ptr<Hosting> hosting(
        new Hosting(loop, *std::move(match), std::move(save_file), std::move(plan), std::move(changed)));
    Hosting& self = *hosting;
    const auto show = [&self](Message& place) {
        return [&self, &place](const Message& text) {
            place = text;
            self.changed_();
        };
    };
    self.doorkeeper_ = *std::move(doorkeeper);
    self.doorkeeper_->invite({{tidy_name(self.plan_.name), start.kind().id},
                              tidy_code(self.plan_.code),
                              std::bind_front(&Hosting::seat_guest, &self),
                              show(self.remark_)},
                             show(self.trouble_));
    return hosting;
}

std::optional<Knock> Hosting::knock() const {
    return doorkeeper_ ? doorkeeper_->knock() : std::nullopt;
}

void Hosting::answer(const Knock& knock, bool admitted) {
    if (doorkeeper_) doorkeeper_->answer(knock.id, admitted);
}

void Hosting::seat_guest(std::unique_ptr<Connection> guest, const std::string& name) {
    Terms terms = match_.terms();
    terms.players[other(plan_.seat)].name = name;
    // It cannot fail: `open` did the same but for the name.
    table_ = std::make_unique<HostTable>(loop_, *side_of(match_, terms), std::move(save_file_),
                                         new_link(Role::host, plan_.address, random_hex(), 1), plan_.timings,
                                         std::move(doorkeeper_), std::move(guest));
    changed_();
}

Joining::Joining(EventLoop& loop, const Catalog& catalog, SaveFile save_file, Plan plan,
                 std::function<void()> changed)
    : loop_(loop),
      catalog_(catalog),
      save_file_(std::move(save_file)),
      plan_(std::move(plan)),
      changed_(std::move(changed)) {
    const auto failed = [this](const Hangup& hangup) {
        failure_ = hangup;
        if (!hangup.goodbye && stage_ == Stage::knocking)
            failure_ = {Goodbye::left, msg("The host has gone.")};
        reach(Stage::failed);
    };
    const auto answered = [this, failed](std::unique_ptr<Connection> host, const std::string& token) {
        token_ = token;
        host_ = std::move(host);
        host_->hand_to({[this](Line& line) { return hear_game(line); }, failed});
    };
    call_ = std::make_unique<Call>(loop, plan_.address,
                                   Credentials{tidy_name(plan_.name), tidy_code(plan_.code)}, plan_.timings,
                                   Call::Handlers{answered, failed, [this] { reach(Stage::knocking); }});
}

Result<void> Joining::hear_game(Line& line) {
    const auto game = line.verb() == "game" ? GameLine::read(line) : line.senseless();
    if (!game) return game.failure();
    const auto kind = find_game(catalog_, game->kind);
    if (!kind) return kind.failure();
    auto match = Match::start(**kind, game->guest_terms(tidy_name(plan_.name)));
    if (!match) return match.failure();

    SavedLink saved = new_link(Role::guest, plan_.address, token_, game->number);
    saved.ledger.partner_share = game->host_seal;
    table_ = std::make_unique<GuestTable>(loop_, *std::move(match), std::move(save_file_), std::move(saved),
                                          plan_.timings, std::move(host_));
    reach(Stage::seated);
    return {};
}

void Joining::reach(Stage stage) {
    stage_ = stage;
    changed_();
}

bool is_over_a_link(const Match& match) {
    return match.terms().players[other(own_seat(match))].control == Control::remote;
}

Result<std::unique_ptr<Table>> resume(EventLoop& loop, Match match, SaveFile save_file,
                                      const std::optional<Address>& address, const Timings& timings) {
    auto saved = read_ledger(match);
    if (!saved) return saved.failure();
    if (match.over() && !saved->ledger.awaited)
        return std::make_unique<ClosedTable>(loop, std::move(match), std::move(save_file), *saved);
    if (Ledger& ledger = saved->ledger; address) {
        const Address before = std::exchange(ledger.address, *address);
        if (address->place.empty() && address->medium == before.medium) ledger.address.place = before.place;
        if (ledger.address.place.empty() && ledger.role == Role::guest)
            return fail("To move this game to Bluetooth, give the host's --address.");
    }
    if (saved->ledger.role == Role::host)
        return std::make_unique<HostTable>(loop, std::move(match), std::move(save_file), *std::move(saved),
                                           timings);
    return std::make_unique<GuestTable>(loop, std::move(match), std::move(save_file), *std::move(saved),
                                        timings);
}

}  // namespace qiguan::net
