// No seat learns more than the rules allow. Two matches with different secrets get the same moves. For as
// long as the rules tell a seat the same in both, every byte that it hears or sees must be the same too.
#include <algorithm>
#include <cctype>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "games/catalog.h"
#include "tests/catalog/variants.h"

namespace qiguan::testing {
namespace {

// Junqi's rules of secrecy, stated here from the referee's position and from no code of the game. A seat
// sees where all pieces stand and whose they are, except that a face-down one (`*x`) has no colour. During
// the set-up and in dark mode it sees the rank of its own pieces only, and the enemy's flag (`l`) once the
// enemy's marshal (`a`) has fallen.
std::string junqi_may_know(const Match& match, Seat seat) {
    const std::string position = match.referee().position();
    const auto [board, turn] = split_first_word(position);
    const bool ranks_are_secret =
        match.status().phase == Phase::setup || value_of(match.config().setup.options, "mode") == "dark";
    const auto is_enemy = [seat](char piece) {
        return seat == Seat::first ? std::islower(piece) : std::isupper(piece);
    };
    const bool flag_shows =
        match.status().phase != Phase::setup && board.find(seat == Seat::first ? 'a' : 'A') == board.npos;

    std::string known(board);
    for (std::size_t at = 0; at < known.size(); ++at) {
        const bool is_face_down = at > 0 && board[at - 1] == '*';
        const bool is_shown_flag = flag_shows && std::tolower(board[at]) == 'l';
        if (is_face_down || (ranks_are_secret && is_enemy(board[at]) && !is_shown_flag)) known[at] = '?';
    }
    return known.append(turn);
}

// The same for four seats, where a piece is its seat's letter and its own. In allies mode a seat also sees
// its ally's ranks, and in open mode all, but only once the set-up is over.
std::string junqi4_may_know(const Match& match, Seat seat) {
    constexpr std::string_view seats = "SENW";
    const std::string position = match.referee().position();
    const bool in_play = match.status().phase != Phase::setup;
    const std::string_view mode = value_of(match.config().setup.options, "mode");
    std::string known = position;
    for (std::size_t at = 1; at < position.find(' '); ++at) {
        const std::size_t owner = seats.find(position[at - 1]);
        const auto own = static_cast<std::size_t>(seat);
        if (owner == seats.npos || owner == own) continue;
        const bool is_seen = mode == "open" || (mode == "allies" && owner % 2 == own % 2);
        const bool is_shown_flag =
            position[at] == 'l' && position.find(std::string{seats[owner], 'a'}) == position.npos;
        if (!in_play || !(is_seen || is_shown_flag)) known[at] = '?';
    }
    return known;
}

// Another game with secrets needs a statement of its own here.
std::string may_know(const Match& match, Seat seat) {
    REQUIRE(match.kind().id.starts_with("junqi"));
    const auto& outcome = match.status().outcome;
    return (match.kind().has_allies() ? junqi4_may_know(match, seat) : junqi_may_know(match, seat)) +
           (outcome ? outcome->explanation.english() : "");
}

std::vector<Variant> variants_with_secrets() {
    std::vector<Variant> variants = main_variants();
    variants.push_back({must(find_game(catalog(), "junqi4")), {{"mode", "allies"}}, "junqi4 mode=allies"});
    std::erase_if(variants,
                  [](const Variant& variant) { return variant.start().status().secrecy == Secrecy::none; });
    return variants;
}

// Prefers an attack, since that is where secrets come out.
std::string bold_action(const Match& match, Seat seat, Random& random) {
    const Game& game = match.view(seat).game();
    const Scene scene = game.scene({seat});
    std::vector<Choice> choices = game.choices(seat);
    random.shuffle(choices);
    const auto attack = std::ranges::find_if(choices, [&](const Choice& choice) {
        return choice.picks.size() == 2 && scene.at(choice.picks[1]).piece;
    });
    return (attack == choices.end() ? choices.front() : *attack).action;
}

struct Findings {
    int leaks = 0;
    int revealing_moves = 0;  // that told the seat the same in both matches
};

void compare_worlds(const Variant& variant, Seat seat, std::uint64_t seed, Findings& findings) {
    Match one = variant.start(seed);
    Match two = variant.start(seed + 1000);
    Random random(seed);
    for (int step = 0; step < 60 && !one.over(); ++step) {
        const bool arranging = one.status().phase == Phase::setup;
        const Seat opponent = one.kind().next_seat(seat);
        const Seat mover = arranging && one.status().may_act[opponent] ? opponent : next_to_act(one.status());
        const auto action = [&] {
            return arranging ? "layout " + one.kind().layouts->random(random)
                             : bold_action(one, mover, random);
        };
        const std::string in_one = action();
        const bool is_shown = mover == seat || (value_of(variant.options, "mode") == "allies" &&
                                                one.kind().team_of(mover) == one.kind().team_of(seat));
        const std::string in_two = arranging && !is_shown ? action() : in_one;
        if (!two.play_typed(mover, in_two)) continue;  // a piece that cannot make this move there
        play_typed(one, mover, in_one);

        if (may_know(one, seat) != may_know(two, seat)) return;
        const SeatView& first = one.view(seat);
        const SeatView& second = two.view(seat);
        const Ply& ply = first.log().back();
        const bool looks_same = ply.entry() == second.log().back().entry() &&
                                ply.info() == second.log().back().info() &&
                                Appearance(first.game(), seat) == Appearance(second.game(), seat);
        if (!looks_same) ++findings.leaks;
        if (looks_same && ply.info().reveals) ++findings.revealing_moves;
    }
}

Findings compare_worlds(const Variant& variant, Seat seat) {
    Findings findings;
    for (std::uint64_t seed = 1; seed <= 40; ++seed) compare_worlds(variant, seat, seed, findings);
    return findings;
}

const GameKind& junqi() {
    return *must(find_game(catalog(), "junqi"));
}

// Junqi with a referee that tells one seat which piece it has attacked.
template <Seat Told>
class LeakyJunqi final : public Game {
public:
    explicit LeakyJunqi(std::unique_ptr<Game> game) : game_(std::move(game)) {}
    static Result<std::unique_ptr<Game>> create(const Setup& setup, std::optional<Seat> viewer) {
        return std::make_unique<LeakyJunqi>(must(junqi().create(setup, viewer)));
    }

    std::unique_ptr<Game> clone() const override { return std::make_unique<LeakyJunqi>(game_->clone()); }
    Status status() const override { return game_->status(); }
    std::vector<Choice> choices(Seat seat) const override { return game_->choices(seat); }
    Scene scene(const ViewOptions& options) const override { return game_->scene(options); }
    std::string position() const override { return game_->position(); }
    Result<Action> parse(Seat seat, std::string_view typed) const override {
        return game_->parse(seat, typed);
    }
    Result<MoveInfo> apply(Seat seat, std::string_view event) override {
        return game_->apply(seat, event.substr(0, event.find('#')));
    }
    Result<Event> judge(Seat seat, std::string_view action) const override {
        auto event = game_->judge(seat, action);
        for (const Cell& cell : scene({}).cells)
            if (event && seat == Told && cell.piece && action.ends_with("-" + cell.name))
                event->heard[Told] += "#" + cell.piece->letters;
        return event;
    }

private:
    std::unique_ptr<Game> game_;
};

}  // namespace

TEST_CASE("no seat hears or sees a byte that depends on what the rules hide from it") {
    for (const Variant& variant : variants_with_secrets()) {
        for (const Seat seat : variant.kind->seats()) {
            CAPTURE(variant.name, seat_id(seat));
            const Findings findings = compare_worlds(variant, seat);
            CHECK(findings.leaks == 0);
            if (variant.secrecy() == Secrecy::per_seat) CHECK(findings.revealing_moves > 20);
        }
    }
}

TEST_CASE("a spectator hears no more than any seat, and sees only the pieces that every seat sees") {
    for (const Variant& variant : variants_with_secrets()) {
        CAPTURE(variant.name);
        Match match = variant.start();
        SeatView spectator = spectate(match);
        int hidden = 0;
        const auto check = [&](const Match& now) {
            if (spectator.event_count() < now.event_count()) {
                const LogEntry heard = now.public_entry(spectator.event_count());
                must(spectator.replay(heard));
                const auto hears_the_same = [&](Seat seat) {
                    const LogEntry& own = now.view(seat).log().back().entry();
                    return own.event.starts_with(heard.event) && own.action == heard.action;
                };
                if (now.status().secrecy != Secrecy::none)
                    REQUIRE(hears_the_same(now.kind().next_seat(heard.seat)));
            }
            const Scene seen = spectator.game().scene({});
            for (const Seat seat : now.seats()) {
                const Scene known = now.view(seat).game().scene({seat});
                for (std::size_t index = 0; index < seen.cells.size(); ++index) {
                    const auto& piece = known.cells[index].piece;
                    if (!piece || !piece->letters.empty()) continue;
                    REQUIRE(seen.cells[index].piece->letters.empty());
                    ++hidden;
                }
            }
        };
        Random random(8);
        wander(match, random, 150, check);
        CHECK(hidden >= 50);
    }
}

TEST_CASE("the secrecy check catches a battle report that names a piece, to whichever seat") {
    const Seat told = GENERATE(Seat::first, Seat::second);
    GameKind leaky = junqi();
    leaky.create = told == Seat::first ? LeakyJunqi<Seat::first>::create : LeakyJunqi<Seat::second>::create;
    const Variant dark{&leaky, {{"mode", "dark"}}};
    CHECK(compare_worlds(dark, told).leaks > 0);
    CHECK(compare_worlds(dark, leaky.next_seat(told)).leaks == 0);
}

}  // namespace qiguan::testing
