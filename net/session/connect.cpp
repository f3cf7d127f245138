#include "net/session/connect.h"

#include <pwd.h>

#include <algorithm>
#include <cstddef>

#include "core/base/text.h"
#include "core/match/match_record.h"
#include "net/session/audit.h"
#include "net/session/given_steps.h"
#include "net/session/guest_session.h"
#include "net/session/host_session.h"

namespace qiguan::net {
namespace {

constexpr std::size_t longest_code = 200;

// However an input method typed it.
std::string tidy_code(std::string_view code) {
    return to_utf8(to_code_points(trim(printable(fold_width(code)))).substr(0, longest_code));
}

// A finished game, to look at with its chat and its verdict.
class FinishedSession final : public Session {
public:
    FinishedSession(EventLoop& loop, SavedGame game, SaveFile save_file, const SavedLink& saved)
        : Session(loop, std::move(game), std::move(save_file)), verdict_(audit_verdict(saved.link_state)) {
        for (const ChatLine& line : saved.chat) add_chat(line);
    }

    Result<void> request(const Request& /*request*/) override {
        return fail("This game is over. To play your partner again, host or join a new one.");
    }
    std::vector<Message> verdict() const override { return verdict_; }

private:
    std::vector<Message> verdict_;
};

Result<LinkedGame> linked_start(const HostedGame& game, const Hosting::Plan& plan, SaveFile save_file) {
    auto view = game.view(plan.seat);
    if (!view) return view.failure();
    SavedLink saved{{.role = Role::host, .address = plan.address}, given_steps(*view)};
    return LinkedGame::restore(*std::move(view), std::move(save_file), std::move(saved));
}

// Both ends would know such pieces from the start.
Result<void> check_nothing_hidden(const GameKind& kind, const MatchConfig& config) {
    if (config.setup.position.empty()) return {};
    const auto match = Match::start(kind, config);
    if (!match) return match.failure();
    const auto sees_less = [&](Seat seat) {
        return match->view(seat).game().position() != match->referee().position();
    };
    if (std::ranges::any_of(kind.seats(), sees_less))
        return fail("A game over a link cannot start from a position with hidden pieces.");
    return {};
}

}  // namespace

std::string account_name() {
    const passwd* user = getpwuid(getuid());
    return user ? tidy_name(user->pw_name) : "";
}

Result<HostedGame> HostedGame::prepare(const GameKind& kind, const MatchConfig& config,
                                       std::string_view moves) {
    if (kind.has_allies())
        return fail("A link joins two players. Play {0} in a club, or at one keyboard.", kind.title);
    auto match = Match::start(kind, config);
    if (!match) return match.failure();
    const bool has_secrets = match->status().secrecy != Secrecy::none;
    if (const auto open = check_nothing_hidden(kind, config); !open) return open.failure();
    if (const auto played = play_moves(*match, moves); !played) return played.failure();
    if (has_secrets && !match->log().empty())
        return fail("A game with hidden pieces cannot start from given moves over a link.");

    HostedGame game{&kind, match->config()};
    game.config.setup.position = printable(config.setup.position);
    for (const Ply& ply : match->log()) game.entries.push_back(ply.entry());
    return game;
}

Result<SeatView> HostedGame::view(Seat seat) const {
    auto view = SeatView::start(*kind, config, seat);
    if (!view) return view;
    for (const LogEntry& entry : entries)
        if (const auto added = view->replay(entry); !added) return added.failure();
    return view;
}

Hosting::Hosting(EventLoop& loop, HostedGame game, SaveFile save_file, Plan plan,
                 std::function<void()> changed)
    : loop_(loop),
      game_(std::move(game)),
      save_file_(std::move(save_file)),
      plan_(std::move(plan)),
      changed_(std::move(changed)) {}

Result<std::unique_ptr<Hosting>> Hosting::open(EventLoop& loop, HostedGame game, SaveFile save_file,
                                               Plan plan, std::function<void()> changed) {
    game.config.players[plan.seat] = {PlayerType::human, tidy_name(plan.name)};
    game.config.players[partner_of(plan.seat)] = {PlayerType::remote};
    if (const auto start = linked_start(game, plan, SaveFile::nowhere()); !start) return start.failure();
    auto handshake = ServerHandshake::open(loop, plan.address, plan.timeouts);
    if (!handshake) return handshake.failure();
    plan.address = (*handshake)->listener().address();

    std::unique_ptr<Hosting> hosting(
        new Hosting(loop, std::move(game), std::move(save_file), std::move(plan), std::move(changed)));
    Hosting& self = *hosting;
    const auto show = [&self](Message& place) {
        return [&self, &place](const Message& text) {
            place = text;
            self.changed_();
        };
    };
    self.handshake_ = *std::move(handshake);
    self.handshake_->invite({{tidy_name(self.plan_.name), self.game_.kind->id},
                             tidy_code(self.plan_.code),
                             std::bind_front(&Hosting::seat_guest, &self),
                             show(self.remark_)},
                            show(self.trouble_));
    return hosting;
}

std::optional<JoinRequest> Hosting::join_request() const {
    return handshake_ ? handshake_->join_request() : std::nullopt;
}

void Hosting::answer(const JoinRequest& join_request, bool admitted) {
    if (handshake_) handshake_->answer(join_request.id, admitted);
}

void Hosting::seat_guest(SecureLink guest, const std::string& name) {
    const Seat guest_seat = partner_of(plan_.seat);
    game_.config.players[guest_seat].name = name;
    const GameLine line{game_.kind->id, guest_seat, game_.config.players[plan_.seat].name, game_.config};
    guest.connection->send(line.fields());
    // It cannot fail: `open` did the same but for the name.
    session_ = std::make_unique<HostSession>(loop_, *linked_start(game_, plan_, std::move(save_file_)),
                                             plan_.timeouts, std::move(handshake_), std::move(guest));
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
        if (!hangup.goodbye && stage_ == Stage::awaiting_approval)
            failure_ = {Goodbye::left, msg("The host has gone.")};
        reach(Stage::failed);
    };
    const auto secured = [this, failed](SecureLink host) {
        host_ = std::move(host);
        host_.connection->hand_to({[this](FieldReader& line) { return hear_game(line); }, failed});
        host_.connection->send({"join", tidy_name(plan_.name)});
        reach(Stage::awaiting_approval);
    };
    const std::string code = tidy_code(plan_.code);
    call_ =
        std::make_unique<ClientHandshake>(loop, plan_.address, code.empty() ? Purpose::ask : Purpose::code,
                                          code, plan_.timeouts, ClientHandshake::Handlers{secured, failed});
}

Result<void> Joining::hear_game(FieldReader& line) {
    const auto game = line.verb() == "game" ? GameLine::read(line) : line.malformed();
    if (!game) return game.failure();
    const auto kind = find_game(catalog_, game->kind);
    if (!kind) return kind.failure();
    if ((*kind)->seats().size() != link_seats.size()) return line.malformed();
    const MatchConfig config = game->guest_config(tidy_name(plan_.name));
    if (auto open = check_nothing_hidden(**kind, config); !open) return open;
    auto view = SeatView::start(**kind, config, game->guest_seat);
    if (!view) return view.failure();
    auto linked = LinkedGame::restore(*std::move(view), std::move(save_file_),
                                      {{.role = Role::guest, .address = plan_.address}});
    if (!linked) return linked.failure();
    session_ = std::make_unique<GuestSession>(loop_, *std::move(linked), plan_.timeouts, std::move(host_));
    reach(Stage::seated);
    return {};
}

void Joining::reach(Stage stage) {
    stage_ = stage;
    changed_();
}

Result<std::unique_ptr<Session>> resume(EventLoop& loop, SavedGame game, SaveFile save_file,
                                        const std::optional<Address>& address, const Timeouts& timeouts) {
    auto saved = read_link_state(game);
    if (!saved) return saved.failure();
    if (game.match->over() && !saved->link_state.awaited)
        return std::make_unique<FinishedSession>(loop, std::move(game), std::move(save_file), *saved);
    if (LinkState& link_state = saved->link_state; address) {
        const Address before = std::exchange(link_state.address, *address);
        if (address->place.empty() && address->medium == before.medium)
            link_state.address.place = before.place;
        if (link_state.address.place.empty() && link_state.role == Role::guest)
            return fail("To move this game to Bluetooth, give the host's --address.");
    }
    const Role role = saved->link_state.role;
    auto linked = LinkedGame::restore(std::move(game), std::move(save_file), *std::move(saved));
    if (!linked) return linked.failure();
    if (role == Role::host) return std::make_unique<HostSession>(loop, *std::move(linked), timeouts);
    return std::make_unique<GuestSession>(loop, *std::move(linked), timeouts);
}

}  // namespace qiguan::net
