#include "core/study/review.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <ctime>
#include <utility>

#include "core/base/random.h"
#include "core/match/match_record.h"

namespace qiguan {
namespace {

// The least loss of an inaccuracy, a mistake and a blunder.
constexpr std::array grade_losses{0.04, 0.09, 0.18};

constexpr double first_look_share = 0.6;
// A short game is not given all the time that a long one gets.
constexpr Milliseconds longest_first_look{250};
// A game too long to give each move this much has only some of its moves judged.
constexpr Milliseconds shortest_look{5};
// Some second looks acquit their move, and the next suspect then needs one.
constexpr int second_looks = 3 * worst_moves_checked;
constexpr int longest_second_look_in_first_looks = 10;
constexpr std::size_t fewest_noise_samples = 20;
constexpr double noise_allowance = 3;
constexpr Milliseconds progress_interval{100};

// The chance of winning alone would excuse anything in a decided game, and the lead alone would blame a
// player for hastening a certain loss. So this is half the one, and half a lead that levels off.
double worth_of(const Score& score, double big_lead) {
    if (!score.lead || score.mate) return score.expectation;
    const double lead = *score.lead / big_lead;
    const double levelled = (1 + lead / (1 + std::abs(lead))) / 2;
    // A solved ending knows only 0 and 1, which would put its least slip above every earlier blunder.
    return score.exact ? levelled : (score.expectation + levelled) / 2;
}

class Reviewer {
public:
    Reviewer(const GameKind& kind, const Record& record, Engine& engine, const ReviewPlan& plan,
             const std::stop_token& stop, const std::function<void(const Review&)>& progress)
        : kind_(kind), record_(record), engine_(engine), plan_(plan), stop_(stop), progress_(progress) {}

    Result<Review> run(MoveTree::Id last) {
        if (const auto looked = look_at_all(last); !looked) return looked.failure();
        if (review_.move_count == 0) return fail("The game has no moves to review.");
        if (review_.moves.empty() && !stop_.stop_requested()) return Failure{trouble_};
        const double noise = first_look_noise();
        look_again();
        if (is_hopeless_) return Failure{trouble_};
        discount(noise);
        if (!stop_.stop_requested()) review_.share_done = 1;
        return review_;
    }

private:
    Milliseconds now() const {
        timespec time{};
        clock_gettime(plan_.cpu_time ? CLOCK_THREAD_CPUTIME_ID : CLOCK_MONOTONIC, &time);
        return std::chrono::seconds(time.tv_sec) +
               std::chrono::duration_cast<Milliseconds>(std::chrono::nanoseconds(time.tv_nsec));
    }

    void report(double share) {
        review_.share_done = share;
        if (!progress_ || now() < next_report_) return;
        next_report_ = now() + progress_interval;
        progress_(review_);
    }

    // `match` stands just before the move.
    std::optional<JudgedMove> judge(const Match& match, MoveTree::Id node, Milliseconds time) {
        const MoveTree::Node& move = record_.tree[node];
        const SearchLimits limits{.move_time = time,
                                  .threads = plan_.threads,
                                  .also_score = move.action,
                                  .seed = derive_seed(plan_.seed, node),
                                  .cpu_time = plan_.cpu_time,
                                  .analysing = true};
        const auto analysis = engine_.think(match.view(move.seat).game(), move.seat, limits, stop_, {});
        if (!analysis) trouble_ = analysis.error();
        is_hopeless_ = engine_.has_failed() || (analysis && !analysis->scored && review_.moves.empty());
        if (!analysis || !analysis->scored || stop_.stop_requested()) return std::nullopt;
        const auto played =
            std::ranges::find(analysis->lines, move.action,
                              [](const PrincipalVariation& line) { return line.actions.front(); });
        if (played == analysis->lines.end()) return std::nullopt;

        const PrincipalVariation& best = analysis->lines.front();
        const double loss = worth_of(best.score, kind_.big_lead) - worth_of(played->score, kind_.big_lead);
        return JudgedMove{node, match.move_count() + 1, move.seat,           kind_.team_of(move.seat),
                          best, played->score,          std::max(loss, 0.0), time};
    }

    // Each move gets its share of the time that is left, so that an engine's overheads do not add up.
    Result<void> look_at_all(MoveTree::Id last) {
        const auto whole = to_match(kind_, record_, last, {});
        if (!whole) return whole.failure();
        review_.move_count = whole->move_count();
        is_open_ = whole->status().secrecy == Secrecy::none;
        const Milliseconds end = start_ + std::chrono::round<Milliseconds>(plan_.time * first_look_share);

        Match match = *Match::start(kind_, whole->config());
        for (const MoveTree::Id node : record_.tree.path_to(last)) {
            if (stop_.stop_requested()) break;
            const Ply& ply = whole->log()[match.log().size()];
            const int moves_left = review_.move_count - match.move_count();
            const Milliseconds left = end - now();
            const bool is_due =
                plan_.move_time ||
                (left.count() > 0 && moves_left % (1 + moves_left * shortest_look / left) == 0);
            if (ply.is_move() && is_due && (!plan_.only || plan_.only == ply.entry().seat)) {
                const Milliseconds share = std::clamp(left / moves_left, shortest_look, longest_first_look);
                if (auto judged = judge(match, node, plan_.move_time.value_or(share)))
                    review_.moves.push_back(*std::move(judged));
                if (is_hopeless_) return Failure{trouble_};
                report(first_look_share * (match.move_count() + 1) / review_.move_count);
            }
            (void)match.replay(ply.entry());
        }
        return {};
    }

    // The move that stands highest in either side's list without having had a second look.
    JudgedMove* next_suspect() {
        PerSeat<std::vector<std::size_t>> worst;
        for (const Seat seat : kind_.seats()) worst[seat] = review_.worst(seat, worst_moves_checked);
        for (std::size_t rank = 0; rank < worst_moves_checked; ++rank)
            for (const Seat seat : kind_.seats())
                if (rank < worst[seat].size() && !review_.moves[worst[seat][rank]].looked_twice)
                    return &review_.moves[worst[seat][rank]];
        return nullptr;
    }

    // The largest of many hasty estimates is likely to be too large, so the worst moves are judged again.
    void look_again() {
        const Milliseconds longest =
            plan_.move_time.value_or(longest_first_look) * longest_second_look_in_first_looks;
        for (int done = 0; done < second_looks && !is_hopeless_ && !stop_.stop_requested(); ++done) {
            JudgedMove* suspect = next_suspect();
            const Milliseconds share = (start_ + plan_.time - now()) / (second_looks - done);
            if (!suspect || (!plan_.move_time && share < shortest_look)) return;
            const Match match = *to_match(kind_, record_, record_.tree[suspect->node].parent, {});
            if (auto judged =
                    judge(match, suspect->node, plan_.move_time ? longest : std::min(share, longest)))
                *suspect = *std::move(judged);
            suspect->looked_twice = true;
            report(first_look_share + (1 - first_look_share) * (done + 1) / second_looks);
        }
    }

    // Two searches judge each position between two moves, and in an open game only noise can part them.
    // This is their usual disagreement, scaled to a search of one millisecond.
    double first_look_noise() const {
        std::vector<double> gaps;
        for (std::size_t index = 1; is_open_ && index < review_.moves.size(); ++index) {
            const JudgedMove& move = review_.moves[index - 1];
            const JudgedMove& reply = review_.moves[index];
            if (reply.number != move.number + 1 || reply.team == move.team) continue;
            const double gap =
                worth_of(move.played, kind_.big_lead) + worth_of(reply.best.score, kind_.big_lead) - 1;
            gaps.push_back(std::abs(gap) * std::sqrt(move.search_time.count()));
        }
        if (gaps.size() < fewest_noise_samples) return 0;
        std::ranges::sort(gaps);
        return gaps[gaps.size() / 2];
    }

    // An engine that samples, given a few hundred samples a move, would call half of any game a mistake.
    // So a move is blamed only for what the noise cannot explain, and a single look is trusted less.
    void discount(double noise) {
        for (JudgedMove& move : review_.moves) {
            const double allowance = move.looked_twice ? noise_allowance : 2 * noise_allowance;
            move.loss = std::max(move.loss - allowance * noise / std::sqrt(move.search_time.count()), 0.0);
        }
    }

    const GameKind& kind_;
    const Record& record_;
    Engine& engine_;
    const ReviewPlan& plan_;
    const std::stop_token& stop_;
    const std::function<void(const Review&)>& progress_;
    Milliseconds start_ = now();
    Milliseconds next_report_{0};
    bool is_open_ = true;
    bool is_hopeless_ = false;  // the engine has broken down, or gives no scores
    Review review_;
    Message trouble_ = msg("This engine gives no scores, so it cannot review a game.");
};

}  // namespace

Grade JudgedMove::grade() const {
    return static_cast<Grade>(std::ranges::upper_bound(grade_losses, loss) - grade_losses.begin());
}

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
    const double after = for_first(move.team, move.played);
    if (index + 1 == moves.size() || moves[index + 1].number != move.number + 1) return after;
    return (after + for_first(moves[index + 1].team, moves[index + 1].best.score)) / 2;
}

Result<Review> review_game(const GameKind& kind, const Record& record, MoveTree::Id last, Engine& engine,
                           const ReviewPlan& plan, const std::stop_token& stop,
                           const std::function<void(const Review&)>& progress) {
    return Reviewer(kind, record, engine, plan, stop, progress).run(last);
}

}  // namespace qiguan
