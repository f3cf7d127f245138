// The verdict on one move: how much worse it is than the engine's best, and why.
//
// The engine gets the mover's own copy of the game and scores the played move in the same search as its
// best one. So a game with secrets is judged on what the player could know, and never on how it turned out.
#pragma once

#include <cstdint>
#include <optional>
#include <stop_token>
#include <string>

#include "core/game/game_kind.h"

namespace qiguan {

enum class Grade : std::uint8_t { sound, inaccuracy, mistake, blunder };

// The least loss that earns a grade.
double least_loss_of(Grade grade);
// From 0 to 1: half the chance of winning, and half a lead that levels off around `big_lead`.
double worth_of(const Score& score, double big_lead);

// Both scores are the mover's.
struct Judgement {
    Seat seat = Seat::first;
    PrincipalVariation best;
    PrincipalVariation played;
    double loss = 0;          // from 0, as good as the best, to 1, a won game thrown away
    Explanation explanation;  // empty for a sound move

    const std::string& action() const { return played.actions.front(); }
    bool is_best() const { return best.actions.front() == action(); }
    Grade grade() const;
};

// A built-in engine counts each search's time in nodes, so a verdict is the same on every machine.
class Judge {
public:
    Judge(const GameKind& kind, Engine& engine, std::stop_token stop, SearchLimits limits = {});

    // `view` is the mover's copy before the move. It fails if it is stopped.
    Result<Judgement> weigh(const Game& view, Seat seat, const std::string& action, Milliseconds time);
    // Fills in the explanation. `after` is the opponent's copy after the move, or null where their best
    // reply would give away what they hold.
    void explain(Judgement& judgement, const Game& view, const Game* after, Milliseconds time);
    // Both steps, for a move that a player has just tried and waits to hear of.
    Result<Judgement> verdict(const Game& view, Seat seat, const std::string& action);

    // Whether asking again is useless: the engine has broken down, or gives no scores.
    bool is_hopeless() const { return gives_no_scores_ || engine_.has_failed(); }

private:
    Result<Analysis> search(const Game& view, Seat seat, Milliseconds time, std::string also_score = {});
    // Nothing if the game is over there, or the engine has no answer.
    std::optional<Analysis> search_after(const Game* after, Milliseconds time);
    void prolong(PrincipalVariation& line, const Game& view, Milliseconds time);

    const GameKind& kind_;
    Engine& engine_;
    std::stop_token stop_;
    SearchLimits limits_;
    bool has_scored_ = false;
    bool gives_no_scores_ = false;
};

}  // namespace qiguan
