#include "tests/core/nim.h"

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/base/random.h"
#include "core/base/text.h"
#include "core/match/match_record.h"
#include "core/storage/settings.h"
#include "tests/support/testing.h"

namespace qiguan::testing {
namespace {

class Nim final : public Game {
public:
    Nim(int seats, int stones, bool secrets, std::uint64_t deal)
        : seats_(seats), stones_(stones), secrets_(secrets), deal_(deal) {
        for (int seat = 0; seat < seats; ++seat) hiding_[all_seats[seat]] = secrets;
    }

    std::unique_ptr<Game> clone() const override { return std::make_unique<Nim>(*this); }

    Status status() const override {
        Status status{.turn = turn_, .secrecy = secrets_ ? Secrecy::per_seat : Secrecy::none};
        if (hiding_ != PerSeat<bool>()) {
            status.phase = Phase::setup;
            status.may_act = hiding_;
        } else if (stones_ == 0) {
            status.phase = Phase::over;
            status.outcome =
                Outcome{static_cast<int>(turn_) % 2 == 0 ? Team::second : Team::first, "last-stone"};
        } else {
            status.may_act[turn_] = true;
        }
        return status;
    }

    std::vector<Choice> choices(Seat seat) const override {
        if (hiding_[seat]) return {{"word sesame"}};
        std::vector<Choice> all;
        for (int count = 1; count <= std::min(stones_, 3); ++count) all.push_back({std::to_string(count)});
        if (secrets_) all.push_back({"roll"});
        return all;
    }

    Scene scene(const ViewOptions& /*view_options*/) const override {
        return {.sides = {{msg("North")}, {msg("South")}, {msg("East")}, {msg("West")}}};
    }
    std::string position() const override { return std::to_string(stones_) + known_; }

    Result<Action> parse(Seat seat, std::string_view typed) const override {
        const std::string text(typed);
        if (text.starts_with("note ")) return Action{text, Action::Kind::note};
        if (text.starts_with("word ") && hiding_[seat]) return Action{text, Action::Kind::secret};
        for (const Choice& choice : choices(seat))
            if (choice.action == text) return Action{text};
        return fail("Take 1, 2 or 3.");
    }

    Result<Event> judge(Seat seat, std::string_view action) const override {
        std::string text(action);
        if (text == "roll")
            text += " " + std::to_string(1 + Random(derive_seed(deal_, stones_)).below(std::min(stones_, 3)));
        Event event = Event::open(text);
        for (const Seat hearer : all_seats)
            if (text.starts_with("word ") && hearer != seat) event.heard[hearer] = "word ?";
        if (text.starts_with("word ")) event.overheard = "word ?";
        return event;
    }

    Result<MoveInfo> apply(Seat seat, std::string_view event) override {
        const auto [verb, rest] = split_first_word(event);
        if (verb == "word" || verb == "note") {
            known_.append(" ").append(rest);
            if (verb == "word") hiding_[seat] = false;
            return MoveInfo{.is_move = false};
        }
        const int count = parse_int(verb == "roll" ? rest : event).value_or(0);
        if (!status().may_act[seat] || count < 1 || count > std::min(stones_, 3))
            return fail("Take 1, 2 or 3.");
        stones_ -= count;
        turn_ = all_seats[(static_cast<int>(turn_) + 1) % seats_];
        return MoveInfo{.reveals = verb == "roll"};
    }

private:
    int seats_;
    int stones_;
    bool secrets_;
    std::uint64_t deal_;
    PerSeat<bool> hiding_;
    Seat turn_ = Seat::first;
    std::string known_;
};

template <int Seats>
Result<std::unique_ptr<Game>> create_nim(const Setup& setup, std::optional<Seat> /*viewer*/) {
    const auto stones = setup.position.empty() ? 20 : parse_int(setup.position);
    if (stones < 1) return fail("A pile needs a stone.");
    return std::make_unique<Nim>(Seats, *stones, value_of(setup.options, "secrets") == "on", setup.deal);
}

}  // namespace

const GameKind& nim() {
    static const GameKind kind{
        .id = "nim",
        .title = msg("Nim"),
        .seating = two_player_seating(msg("North"), msg("South")),
        .options = {switch_option("secrets", {}, {}, false)},
        .create = create_nim<2>,
        .engines = {{"wise"}, {"foolish"}},
        .coach = {.motifs = {{"count", msg("Counting")}},
                  .explain =
                      [](const Mistake& mistake) {
                          return Explanation{"count", msg("Count again."), {}, replies_to(mistake, 1)};
                      },
                  .level_ratings = {100, 200, 300, 400, 500, 600, 700, 800, 900, 1000}}};
    return kind;
}

const GameKind& team_nim() {
    static const GameKind kind = [] {
        GameKind four = nim();
        four.id = "team-nim";
        four.seating.insert(four.seating.end(), {{msg("East"), Team::first}, {msg("West"), Team::second}});
        four.create = create_nim<4>;
        return four;
    }();
    return kind;
}

Match nim_match(MatchConfig config, std::string_view moves) {
    Match match = must(Match::start(nim(), std::move(config)));
    must(play_moves(match, moves));
    return match;
}

MatchConfig secret_config(std::uint64_t deal) {
    return {.setup = {.options = {{"secrets", "on"}}, .deal = deal}};
}

}  // namespace qiguan::testing
