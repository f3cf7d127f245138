#include "core/study/review.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cmath>
#include <mutex>
#include <set>
#include <span>
#include <string>
#include <thread>
#include <utility>

#include "core/match/match_record.h"

namespace qiguan {
namespace {

// A short game is not given all the time that a long one gets.
constexpr Milliseconds longest_first_look{250};
// A game too long to give each move this much has only some of its moves judged.
constexpr Milliseconds shortest_look{5};
constexpr std::size_t most_second_looks = 48;
constexpr int second_look_factor = 4;
// A first look that finds this share of an inaccuracy's loss earns a second.
constexpr double suspicion = 0.8;

// Where the progress bar stands after the first and the second look.
constexpr double first_look_share = 0.45;
constexpr double second_look_share = 0.85;
constexpr Milliseconds progress_interval{100};

constexpr std::size_t fewest_noise_samples = 20;
constexpr double noise_allowance = 2;

// A move's accuracy is 100 for no loss, 49 for the least mistake, and 24 for the least blunder.
constexpr double accuracy_decay = 8;
// In a decided game no move can lose much, so it counts for only this much of a move in an even one.
constexpr double decided_weight = 0.1;

// A move of the game, and what has been found of it.
struct Slot {
    MoveTree::Id node;
    std::size_t entry;  // in the match's log
    int number;
    std::optional<JudgedMove> judged;
};

class Reviewer {
public:
    Reviewer(const GameKind& kind, const Record& record, Match whole, const ReviewPlan& plan,
             const std::stop_token& stop, const std::function<void(const Review&)>& progress)
        : kind_(kind),
          record_(record),
          whole_(std::move(whole)),
          plan_(plan),
          stop_(stop),
          progress_(progress) {}

    Result<Review> run(MoveTree::Id last, std::span<const std::unique_ptr<Engine>> engines) {
        if (whole_.move_count() == 0) return fail("The game has no moves to review.");
        list_moves(last);
        engines_ = engines.front()->is_built_in() ? engines : engines.first(1);
        threads_each_ = static_cast<int>(engines.size() / engines_.size());

        in_parallel(slots_where([](const Slot&) { return true; }), first_look_share, &Reviewer::look);
        const double noise = first_look_noise();
        in_parallel(suspects(), second_look_share, &Reviewer::look);
        discount(noise);
        forgive_repeats();
        // Every mistake is owed its reason, so after a stop this goes on without searching.
        in_parallel(
            slots_where([](const Slot& slot) { return slot.judged && slot.judged->grade() != Grade::sound; }),
            1, &Reviewer::explain);

        Review review = so_far();
        if (is_hopeless_ || (review.moves.empty() && !stop_.stop_requested())) return Failure{trouble_};
        if (!stop_.stop_requested()) review.share_done = 1;
        return review;
    }

private:
    // `match` stands just before the slot's move.
    using Step = Result<JudgedMove> (Reviewer::*)(Judge& judge, const Match& match, const Slot& slot) const;

    void list_moves(MoveTree::Id last) {
        const int stride = plan_.move_time
                               ? 1
                               : 1 + static_cast<int>((whole_.move_count() - 1) * shortest_look / plan_.time);
        std::size_t entry = 0;
        int number = 0;
        for (const MoveTree::Id node : record_.tree.path_to(last)) {
            const Ply& ply = whole_.log()[entry++];
            if (ply.is_move() && number++ % stride == 0 && (!plan_.only || plan_.only == ply.entry().seat))
                slots_.push_back({node, entry - 1, number});
        }
        first_look_ = plan_.move_time.value_or(
            std::clamp(plan_.time / whole_.move_count(), shortest_look, longest_first_look));
    }

    std::vector<Slot*> slots_where(bool (*is_wanted)(const Slot&)) {
        std::vector<Slot*> found;
        for (Slot& slot : slots_)
            if (is_wanted(slot)) found.push_back(&slot);
        return found;
    }

    // Each engine takes the next slot, so they must be in the order of the game. The bar ends at `share`.
    void in_parallel(const std::vector<Slot*>& slots, double share, Step step) {
        const double share_before = share_done_;
        std::atomic<std::size_t> taken = 0;
        const auto work = [&](Engine& engine) {
            Judge judge(kind_, engine, stop_, {.threads = threads_each_, .seed = plan_.seed});
            Match match = *Match::start(kind_, whole_.config());
            for (std::size_t index = taken++; index < slots.size() && !is_hopeless_; index = taken++) {
                if (stop_.stop_requested() && step != &Reviewer::explain) break;
                while (match.log().size() < slots[index]->entry)
                    (void)match.replay(whole_.log()[match.log().size()].entry());
                auto judged = (this->*step)(judge, match, *slots[index]);
                const std::lock_guard lock(mutex_);
                if (judged) {
                    slots[index]->judged = *std::move(judged);
                } else if (!is_hopeless_) {
                    trouble_ = judged.error();
                    is_hopeless_ = judge.is_hopeless();
                }
                share_done_ += (share - share_before) / static_cast<double>(slots.size());
                if (&engine == engines_.front().get()) report();
            }
        };
        std::vector<std::jthread> helpers;
        for (std::size_t index = 1; index < engines_.size(); ++index)
            helpers.emplace_back(work, std::ref(*engines_[index]));
        work(*engines_.front());
    }

    Result<JudgedMove> look(Judge& judge, const Match& match, const Slot& slot) const {
        const MoveTree::Node& move = record_.tree[slot.node];
        const bool is_second = slot.judged.has_value();
        auto judgement = judge.weigh(match.view(move.seat).game(), move.seat, move.action,
                                     first_look_ * (is_second ? second_look_factor : 1));
        if (!judgement) return judgement.failure();
        return JudgedMove{*std::move(judgement), slot.node, slot.number, kind_.team_of(move.seat), is_second};
    }

    Result<JudgedMove> explain(Judge& judge, const Match& match, const Slot& slot) const {
        JudgedMove move = *slot.judged;
        // A seat that is out does not reply.
        const std::unique_ptr<Game> judged = match.referee().clone();
        const Seat replier = referee_apply(*judged, move.seat, move.action()) && kind_.has_allies()
                                 ? judged->status().turn
                                 : kind_.next_seat(move.seat);
        const std::unique_ptr<Game> after = match.view(replier).game().clone();
        const auto event = match.referee().judge(move.seat, move.action());
        const bool may_search =
            !plan_.only && !stop_.stop_requested() && event && after->apply(move.seat, event->heard[replier]);
        judge.explain(move, match.view(move.seat).game(), may_search ? after.get() : nullptr, first_look_);
        // The reply that was really played gives nothing away.
        if (std::vector<std::string>& line = move.explanation.refutation;
            line.empty() && slot.entry + 1 < whole_.log().size())
            if (const Ply& reply = whole_.log()[slot.entry + 1]; reply.is_move())
                line.push_back(reply.entry().action);
        return move;
    }

    // How much better the next position's search thought the played move than its own did. In an open game
    // only noise, or one more ply of depth, can part the two.
    std::optional<double> second_opinion(std::size_t index) const {
        if (index + 1 == slots_.size() || whole_.status().secrecy != Secrecy::none) return std::nullopt;
        const std::optional<JudgedMove>& move = slots_[index].judged;
        const std::optional<JudgedMove>& reply = slots_[index + 1].judged;
        if (!move || !reply || reply->number != move->number + 1 || reply->team == move->team)
            return std::nullopt;
        return 1 - worth_of(reply->best.score, kind_.big_lead) - worth_of(move->played.score, kind_.big_lead);
    }

    // The largest of many hasty estimates is likely to be too large, so the worst moves are judged again.
    std::vector<Slot*> suspects() {
        std::vector<std::pair<double, Slot*>> ranked;
        for (std::size_t index = 0; index < slots_.size(); ++index) {
            if (!slots_[index].judged) continue;
            const double loss = slots_[index].judged->loss - std::min(second_opinion(index).value_or(0), 0.0);
            if (loss >= suspicion * least_loss_of(Grade::inaccuracy))
                ranked.emplace_back(-loss, &slots_[index]);
        }
        std::ranges::sort(ranked);
        std::vector<Slot*> found;
        for (const auto& [rank, slot] : ranked)
            if (found.size() < most_second_looks) found.push_back(slot);
        std::ranges::sort(found);
        return found;
    }

    // The usual disagreement of two first looks.
    double first_look_noise() const {
        std::vector<double> gaps;
        for (std::size_t index = 0; index < slots_.size(); ++index)
            if (const auto gap = second_opinion(index)) gaps.push_back(std::abs(*gap));
        if (gaps.size() < fewest_noise_samples) return 0;
        std::ranges::sort(gaps);
        return gaps[gaps.size() / 2];
    }

    // An engine that samples, given a few hundred samples a move, would call half of any game a mistake.
    // So a move is blamed only for what the noise cannot explain, and a single look is trusted less.
    void discount(double noise) {
        for (Slot& slot : slots_) {
            if (!slot.judged || slot.judged->played.score.exact) continue;
            const double error =
                slot.judged->looked_twice ? noise / std::sqrt(second_look_factor) : 2 * noise;
            slot.judged->loss = std::max(slot.judged->loss - noise_allowance * error, 0.0);
        }
    }

    // An engine that samples proves nothing. If it misreads a group, it asks for the same move turn after
    // turn, and would call every other move a mistake. So only the first miss is one.
    void forgive_repeats() {
        std::set<std::pair<Seat, std::string>> missed;
        for (Slot& slot : slots_) {
            if (!slot.judged || slot.judged->best.visits == 0 || slot.judged->grade() < Grade::mistake)
                continue;
            if (!missed.emplace(slot.judged->seat, slot.judged->best.actions.front()).second)
                slot.judged->loss = least_loss_of(Grade::inaccuracy);
        }
    }

    Review so_far() const {
        Review review{.move_count = whole_.move_count(), .share_done = std::min(share_done_, 1.0)};
        for (const Slot& slot : slots_)
            if (slot.judged) review.moves.push_back(*slot.judged);
        return review;
    }

    void report() {
        const auto now = std::chrono::steady_clock::now();
        if (!progress_ || now < next_report_) return;
        next_report_ = now + progress_interval;
        progress_(so_far());
    }

    const GameKind& kind_;
    const Record& record_;
    const Match whole_;
    const ReviewPlan& plan_;
    const std::stop_token& stop_;
    const std::function<void(const Review&)>& progress_;
    std::span<const std::unique_ptr<Engine>> engines_;
    int threads_each_ = 1;
    Milliseconds first_look_{0};
    std::atomic<bool> is_hopeless_ = false;

    std::mutex mutex_;  // for the rest, while the engines work
    std::vector<Slot> slots_;
    double share_done_ = 0;
    Message trouble_ = msg("The game has no moves to review.");
    std::chrono::steady_clock::time_point next_report_;
};

}  // namespace

std::vector<std::size_t> Review::worst(Seat seat, std::size_t most) const {
    std::vector<std::size_t> found;
    for (std::size_t index = 0; index < moves.size(); ++index)
        if (moves[index].seat == seat && moves[index].grade() != Grade::sound) found.push_back(index);
    std::ranges::stable_sort(found, std::greater{}, [this](std::size_t index) { return moves[index].loss; });
    std::vector<std::size_t> kept;
    const auto better_move = [this](std::size_t index) { return moves[index].best.actions.front(); };
    for (const std::size_t index : found)
        if (kept.size() < most && std::ranges::count(kept, better_move(index), better_move) == 0)
            kept.push_back(index);
    return kept;
}

int Review::count(Seat seat, Grade grade) const {
    return static_cast<int>(std::ranges::count_if(
        moves, [&](const JudgedMove& move) { return move.seat == seat && move.grade() == grade; }));
}

// Both players' searches have an opinion of the position between two moves. Their mean does not zigzag.
double Review::standing(std::size_t index) const {
    const auto for_first = [](Team team, const Score& score) {
        return team == Team::first ? score.expectation : 1 - score.expectation;
    };
    const JudgedMove& move = moves[index];
    const double after = for_first(move.team, move.played.score);
    if (index + 1 == moves.size() || moves[index + 1].number != move.number + 1) return after;
    return (after + for_first(moves[index + 1].team, moves[index + 1].best.score)) / 2;
}

std::optional<double> Review::accuracy(Seat seat) const {
    double sum = 0;
    double weights = 0;
    for (const JudgedMove& move : moves) {
        if (move.seat != seat) continue;
        const auto [low, high] = std::minmax(move.played.score.expectation, move.best.score.expectation);
        const double closest = std::clamp(0.5, low, high);
        const double weight = std::max(4 * closest * (1 - closest), decided_weight);
        sum += weight * std::exp(-accuracy_decay * move.loss);
        weights += weight;
    }
    return weights == 0 ? std::nullopt : std::optional(100 * (sum / weights));
}

Result<Review> review_game(const GameKind& kind, const Record& record, MoveTree::Id last,
                           std::span<const std::unique_ptr<Engine>> engines, const ReviewPlan& plan,
                           const std::stop_token& stop, const std::function<void(const Review&)>& progress) {
    auto whole = to_match(kind, record, last, {});
    if (!whole) return whole.failure();
    return Reviewer(kind, record, *std::move(whole), plan, stop, progress).run(last, engines);
}

}  // namespace qiguan
