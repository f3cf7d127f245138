#include "net/session/connect.h"

#include <pwd.h>

#include <algorithm>
#include <cstddef>

#include "core/base/text.h"
#include "core/match/match_record.h"
#include "net/session/audit.h"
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

SavedLink new_link(Role role, const Address& address, const std::string& token, std::uint64_t game_number) {
    SavedLink saved{{.role = role, .address = address, .token = token}};
    saved.link_state.start_game(game_number);
    return saved;
}

}  // namespace

std::string account_name() {
    const passwd* user = getpwuid(getuid());
    return user ? tidy_name(user->pw_name) : "";
}

Result<HostedGame> HostedGame::prepare(const GameKind& kind, const MatchConfig& config,
                                       std::string_view moves) {
    auto match = Match::start(kind, config);
    if (!match) return match.failure();
    const bool has_secrets = match->status().secrecy != Secrecy::none;
    const auto sees_less = [&](Seat seat) {
        return match->view(seat).game().position() != match->referee().position();
    };
    if (!config.setup.position.empty() && std::ranges::any_of(kind.seats(), sees_less))
        return fail("A game over a link cannot start from a position with hidden pieces.");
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
    if (const auto view = game.view(plan.seat); !view) return view.failure();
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

void Hosting::seat_guest(std::unique_ptr<Connection> guest, const std::string& name) {
    game_.config.players[partner_of(plan_.seat)].name = name;
    // It cannot fail: `open` did the same but for the name.
    session_ = std::make_unique<HostSession>(loop_, *game_.view(plan_.seat), std::move(save_file_),
                                             new_link(Role::host, plan_.address, random_hex(), 1),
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
    const auto answered = [this, failed](std::unique_ptr<Connection> host, const std::string& token) {
        token_ = token;
        host_ = std::move(host);
        host_->hand_to({[this](FieldReader& line) { return hear_game(line); }, failed});
    };
    call_ = std::make_unique<ClientHandshake>(
        loop, plan_.address, Credentials{tidy_name(plan_.name), tidy_code(plan_.code)}, plan_.timeouts,
        ClientHandshake::Handlers{answered, failed, [this] { reach(Stage::awaiting_approval); }});
}

Result<void> Joining::hear_game(FieldReader& line) {
    const auto game = line.verb() == "game" ? GameLine::read(line) : line.malformed();
    if (!game) return game.failure();
    const auto kind = find_game(catalog_, game->kind);
    if (!kind) return kind.failure();
    auto match = SeatView::start(**kind, game->guest_config(tidy_name(plan_.name)), game->guest_seat);
    if (!match) return match.failure();

    SavedLink saved = new_link(Role::guest, plan_.address, token_, game->number);
    saved.link_state.partner_share = game->host_commitment;
    session_ = std::make_unique<GuestSession>(loop_, *std::move(match), std::move(save_file_),
                                              std::move(saved), plan_.timeouts, std::move(host_));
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
    if (saved->link_state.role == Role::host)
        return std::make_unique<HostSession>(loop, std::move(game), std::move(save_file), *std::move(saved),
                                             timeouts);
    return std::make_unique<GuestSession>(loop, std::move(game), std::move(save_file), *std::move(saved),
                                          timeouts);
}

}  // namespace qiguan::net
