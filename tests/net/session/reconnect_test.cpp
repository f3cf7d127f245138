// Two random players carry on, whatever is done to the stream between them.
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "games/catalog.h"
#include "tests/net/linked_pair.h"

namespace qiguan::testing {
namespace {

std::vector<net::HostedGame> every_kind_of_game() {
    std::vector<net::HostedGame> starts;
    for (const GameKind* kind : catalog()) {
        if (kind->has_allies()) continue;
        const auto mode = std::ranges::find(kind->options, "mode", &Option::id);
        if (mode == kind->options.end()) {
            starts.push_back(start_of(kind->id));
            continue;
        }
        for (const OptionValue& value : mode->values)
            starts.push_back(start_of(kind->id, {.setup{{{"mode", value.id}}}}));
    }
    return starts;
}

class RandomFaults {
public:
    // Nothing counts as a flood, since these players are as quick as the machine.
    RandomFaults(const net::HostedGame& start, std::uint64_t seed, bool kills)
        : random_(seed),
          kills_(kills),
          pair_(start, {net::link_seats[seed % 2], {.retry = 0ms, .second = 0ms}, kills, seed}) {
        pair_.relay->shreds = true;
        pair_.host.also_tell = [this](const SessionEvent& event) {
            note_refusal(event, host_diary_);
            if (event.kind != SessionEvent::Kind::played) return;
            Diary& mover = event.seat == pair_.host.seat() ? host_diary_ : guest_diary_;
            mover.made.push_back(first_word_if_secret(pair_.host.match().log().back().entry().action));
        };
        pair_.guest.also_tell = [this](const SessionEvent& event) { note_refusal(event, guest_diary_); };
    }

    // Both ends ask for things at random until the stream is cut, somewhere in the handshake or after it.
    void cut_link() {
        constexpr std::size_t horizon = 14'000;
        pair_.relay->cut_after(1 + random_.below(horizon),
                               random_.below(3) == 0 ? Relay::Cut::guest_only : Relay::Cut::both_ends);
        pair_.until("the cut", [this] {
            wake_ = pair_.loop.after({}, [] {});  // for when neither found anything to ask
            fidget(pair_.host, host_diary_);
            fidget(pair_.guest, guest_diary_);
            return !pair_.relay->cut_is_due();
        });
        for (End* end : {&pair_.host, &pair_.guest})
            if (kills_ && random_.below(2) == 0 && pair_.reopened(end->saved_text())->link())
                pair_.resume(*end, LinkedPair::kill(*end));
    }

    void check() {
        pair_.until("the guest to notice", [this] { return pair_.guest.state() != LinkState::connected; });
        pair_.settle();
        pair_.check_equal();
        CHECK(said_by(pair_.guest, false) == host_diary_.said);
        CHECK(said_by(pair_.host, false) == guest_diary_.said);
        // A request that is killed on its way may or may not have been made.
        if (kills_) return;
        CHECK(host_diary_.made == host_diary_.asked);
        CHECK(guest_diary_.made == guest_diary_.asked);
    }

    std::size_t moves_made() const { return host_diary_.made.size() + guest_diary_.made.size(); }

private:
    struct Diary {
        std::vector<std::string> asked;  // the actions that were not refused
        std::vector<std::string> made;   // those that the host played
        std::vector<std::string> said;
        bool last_was_action = false;
    };

    static std::string first_word_if_secret(const std::string& action) {
        return action.empty() || action.starts_with("layout") ? "layout" : action;
    }

    static void note_refusal(const SessionEvent& event, Diary& diary) {
        if (event.kind == SessionEvent::Kind::refused && diary.last_was_action) diary.asked.pop_back();
    }

    static std::vector<std::string> said_by(const End& end, bool own) {
        std::vector<std::string> texts;
        for (const ChatLine& line : end.session->chat())
            if (line.own == own) texts.push_back(line.text);
        return texts;
    }

    Verb some_verb(const End& end) {
        const int dice = random_.below(100);
        if (end.match().status().needs_proposal) return Verb::resign;
        if (end.match().offer() && dice < 40) return dice < 25 ? Verb::accept : Verb::decline;
        if (end.match().over()) return dice < 80 ? Verb::rematch : Verb::undo;
        if (dice < 88) return Verb::act;
        if (dice < 94) return Verb::say;
        if (dice < 98) return Verb::undo;
        return random_.pick(std::array{Verb::draw, Verb::draw, Verb::hints, Verb::hints, Verb::resign});
    }

    void fidget(const End& end, Diary& diary) {
        if (end.state() != LinkState::connected || !end.session->settled()) return;
        const Verb verb = some_verb(end);
        std::string text;
        if (verb == Verb::say) text = "第 " + std::to_string(diary.said.size()) + " \"句\"";
        if (verb == Verb::act) {
            const auto choices = end.match().game().choices(end.seat());
            if (choices.empty()) return;
            text = random_.pick(choices).action;
        }
        if (!end.request(verb, text)) return;
        if (verb == Verb::say)
            diary.said.push_back(text);
        else
            diary.last_was_action = verb == Verb::act;
        if (verb == Verb::act) diary.asked.push_back(first_word_if_secret(text));
    }

    Random random_;
    bool kills_;
    LinkedPair pair_;
    EventLoop::Subscription wake_;
    Diary host_diary_;
    Diary guest_diary_;
};

// Gives the number of moves that were made.
std::size_t run_with_faults(int runs, int cuts_in_each, bool kills) {
    const std::vector<net::HostedGame> starts = every_kind_of_game();
    std::size_t moves = 0;
    for (int seed = 0; seed < runs; ++seed) {
        const net::HostedGame& start = starts[seed % starts.size()];
        INFO(start.kind->id << ", seed " << seed);
        RandomFaults faults(start, seed, kills);
        for (int cut = 1; cut <= cuts_in_each; ++cut) {
            faults.cut_link();
            if (cut % 5 == 0) faults.check();
        }
        moves += faults.moves_made();
    }
    return moves;
}

}  // namespace

TEST_CASE("after 1,000 cuts no move or message is lost or doubled, and both ends are equal") {
    CHECK(run_with_faults(40, 25, false) > 2'000);
}

TEST_CASE("ends that are killed at a cut carry on from their saves") {
    CHECK(run_with_faults(6, 15, true) > 100);
}

}  // namespace qiguan::testing
