#include "tui/study/advice.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>

#include "core/match/match_record.h"
#include "tui/play/narration.h"
#include "tui/translation.h"
#include "tui/widgets/text_layout.h"

namespace qiguan::tui {
namespace {

constexpr std::size_t longest_variation = 6;

// In the order of Grade.
constexpr std::array<std::string_view, 4> grade_marks{"", "?!", "?", "??"};
constexpr std::array grade_sentences{translatable("{0} is sound."), translatable("{0} is an inaccuracy."),
                                     translatable("{0} is a mistake."), translatable("{0} is a blunder.")};

// The chances say most, but in a decided game they hardly move.
Message cost_of(const JudgedMove& move, const Message& side) {
    constexpr int telling_percent = 5;
    const int best = percent_of(move.best.score.expectation);
    const int played = percent_of(move.played.score.expectation);
    if (best - played >= telling_percent)
        return msg("{0}'s chance fell from {1}% to {2}%.", side, best, played);
    return msg("{0}'s score fell from {1} to {2}.", side, score_text(move.best.score),
               score_text(move.played.score));
}

void add_paragraph(std::string& comment, const std::string& text) {
    comment += (comment.empty() ? "" : "\n") + text;
}

// As far as it is legal, and never as a continuation of the game's own last move.
void add_variation(MoveTree& tree, MoveTree::Id last, const Game& start, Seat seat,
                   const std::vector<std::string>& actions) {
    const auto game = start.clone();
    const MoveTree::Id game_end = tree.line_end();
    for (const std::string& action : actions) {
        if (last == game_end || !referee_apply(*game, seat, action)) return;
        const auto child = find_or_add(tree, last, seat, action);
        if (!child) return;
        last = *child;
        seat = next_to_act(game->status());
    }
}

}  // namespace

int percent_of(double expectation) {
    return static_cast<int>(std::lround(100 * expectation));
}

std::string score_text(const Score& score) {
    if (score.mate)
        return tr(*score.mate < 0 ? msg("mate|-#{0}", -*score.mate) : msg("mate|#{0}", *score.mate));
    if (!score.lead) return fmt::format("{}%", percent_of(score.expectation));
    // Adding zero turns a negative zero into a plain one.
    const double lead = std::round(*score.lead * 10) / 10 + 0.0;
    return score.exact ? fmt::format("{:+g}", lead) : fmt::format("{:+.1f}", lead);
}

std::string score_label(const Score& score) {
    constexpr long widest = 99;
    if (!score.lead) return fmt::format("{}%", std::min<long>(percent_of(score.expectation), widest));
    const long lead = std::clamp(std::lround(*score.lead), -widest, widest);
    return lead == 0 ? "0" : fmt::format("{:+}", lead);
}

std::string_view grade_mark(Grade grade) {
    return grade_marks[static_cast<std::size_t>(grade)];
}

Message grade_sentence(Grade grade, const Message& move) {
    return msg(grade_sentences[static_cast<std::size_t>(grade)], move);
}

std::vector<Message> name_line(const Game& view, Seat seat, const PrincipalVariation& line,
                               std::size_t notation, std::size_t most) {
    std::vector<Message> names;
    const std::unique_ptr<Game> game = view.clone();
    for (const std::string& action : line.actions) {
        // A seat's copy cannot play on past a move whose outcome is a secret.
        const auto played = game->apply(seat, action);
        names.push_back(name_in(played ? *played : MoveInfo{}, notation, action));
        if (!played || names.size() == most) break;
        seat = next_to_act(game->status());
    }
    return names;
}

Message name_move(const Game& view, Seat seat, const std::string& action, std::size_t notation) {
    return name_line(view, seat, {{action}}, notation, 1).front();
}

Advice::Advice(const GameKind& kind, const Record& record, MoveTree::Id last, std::size_t notation)
    : tree_(*TreeCursor::open(kind, record)), notation_(notation) {
    tree_.go_to(last);
    const Narrator narrator(tree_.here(), notation);
    for (const Seat seat : kind.seats()) sides_[seat] = narrator.side(seat);
    // A move is named without what it revealed, since it is judged without that too.
    for (std::size_t index = 0; index < tree_.here().log().size(); ++index) {
        const Ply& ply = tree_.here(record.tree[tree_.node_of_entry(index)].seat).log()[index];
        if (ply.is_move())
            names_.push_back(
                name_in(ply.info().reveals ? MoveInfo{} : ply.info(), notation, ply.entry().action));
    }
}

const SeatView& Advice::before(const JudgedMove& move) const {
    tree_.go_to(tree_.record().tree[move.node].parent);
    return tree_.here(move.seat);
}

Message Advice::better_name(const JudgedMove& move) const {
    return name_move(before(move).game(), move.seat, move.best.actions.front(), notation_);
}

Message Advice::number_name(const JudgedMove& move) const {
    const int number = numbers().of(move.number);
    return tree_.kind().numbers_pairs ? msg("pairs|Move {0}", number) : msg("Move {0}", number);
}

std::vector<Message> Advice::verdict(const JudgedMove& move) const {
    const Message grade =
        grade_sentence(move.grade(), msg("verdict|{0}, {1},", number_name(move), played_name(move)));
    if (move.grade() != Grade::sound)
        return {grade, msg("Better is {0}.", better_name(move)), cost_of(move, side(move.seat))};
    if (move.is_best()) return {grade, msg("The computer would play it too.")};
    return {grade, msg("The computer would play {0}.", better_name(move))};
}

std::vector<Message> Advice::explanation(const JudgedMove& move) const {
    constexpr std::size_t longest_in_words = 12;
    std::vector<std::string> line = move.explanation.refutation;
    if (line.empty()) return {move.explanation.reason};
    line.insert(line.begin(), move.action());
    const Game& referee = before(move).board();
    std::vector<Message> names = name_line(referee, move.seat, {line}, notation_, longest_in_words);
    // The referee's name for a move tells what comes of it, and the game may still be under way.
    if (referee.status().secrecy != Secrecy::none)
        for (std::size_t ply = 0; ply < names.size(); ++ply) names[ply] = Message::verbatim(line[ply]);
    names.erase(names.begin());
    return {move.explanation.reason,
            names.empty() ? Message{} : msg("It may go on: {0}.", joined(names, Message::verbatim(" ")))};
}

Message Advice::accuracy(const Review& review, Seat seat) {
    return msg("accuracy {0}%", std::lround(review.accuracy(seat).value_or(0)));
}

Message Advice::tally(const Review& review, Seat seat) {
    const Message faults =
        review.worst(seat, 1).empty()
            ? msg("no mistakes found")
            : msg("blunders {0}, mistakes {1}, inaccuracies {2}", review.count(seat, Grade::blunder),
                  review.count(seat, Grade::mistake), review.count(seat, Grade::inaccuracy));
    return review.accuracy(seat) ? msg("tally|{0}; {1}", faults, accuracy(review, seat)) : faults;
}

Message Advice::gaps(const Review& review) {
    if (std::ssize(review.moves) == review.move_count) return {};
    return msg("{0} of the {1} moves were judged.", review.moves.size(), review.move_count);
}

Record Advice::annotated(const Review& review) const {
    Record noted = tree_.record();
    for (const Seat seat : tree_.kind().seats())
        add_paragraph(noted.tree.comment(MoveTree::root),
                      tr(msg("{0}: {1}", side(seat), tally(review, seat))));
    for (const JudgedMove& move : review.moves) {
        if (move.grade() == Grade::sound) continue;
        add_paragraph(noted.tree.comment(move.node), sentences(verdict(move)));
        add_paragraph(noted.tree.comment(move.node), tr(move.explanation.reason));

        // Where there are secrets, the rest of the engine's line is only a guess.
        const Game& game = before(move).board();
        std::vector<std::string> line = move.best.actions;
        line.resize(std::min(line.size(), game.status().secrecy == Secrecy::none ? longest_variation : 1));
        add_variation(noted.tree, tree_.record().tree[move.node].parent, game, move.seat, line);
        if (move.grade() < Grade::mistake) continue;
        line = move.explanation.refutation;
        line.insert(line.begin(), move.action());
        add_variation(noted.tree, tree_.record().tree[move.node].parent, game, move.seat, line);
    }
    return noted;
}

}  // namespace qiguan::tui
