#include "games/junqi/common/records/record_codec.h"

#include <algorithm>
#include <cstddef>
#include <memory>
#include <utility>

#include "core/base/text.h"

namespace qiguan::junqi {
namespace {

constexpr std::string_view layout_action = "layout ";

// "quiet-limit" is the tag QuietLimit.
std::string tag_of(const Option& option) {
    std::string tag;
    for (const std::string_view word : split(option.id, '-'))
        (tag += to_upper(word.substr(0, 1))) += word.substr(1);
    return tag;
}

std::optional<Seat> owner_named_in(const RecordStyle& style, std::string_view word) {
    for (std::size_t index = 0; index < style.seat_words.size(); ++index)
        if (word.starts_with(std::string(style.seat_words[index]) + ':')) return all_seats[index];
    return std::nullopt;
}

Result<Action> action_written(const Game& game, Seat seat, const std::string& word, bool has_owner) {
    if (!has_owner) return game.parse(seat, word);
    const std::string rest = word.substr(word.find(':') + 1);
    for (const bool on_time : {false, true})
        if (!rest.empty() && rest == game.withdrawal(seat, on_time)) return Action{rest};
    return game.parse(seat, std::string(layout_action) + rest);
}

// Plays every line of the written tree, and copies what is legal into the record.
class TreeChecker {
public:
    TreeChecker(const RecordStyle& style, const MoveTree& written, Record& record)
        : style_(style), written_(written), record_(record) {}

    void run(std::shared_ptr<const Game> start) {
        pgn::copy_notes(written_[MoveTree::root], record_.tree, MoveTree::root);
        add_children({.game = std::move(start)});
        while (!stack_.empty()) {
            PendingMove step = std::move(stack_.back());
            stack_.pop_back();
            auto game = step.game->clone();
            const MoveTree::Node& node = record_.tree[step.copy];
            const auto played = referee_apply(*game, node.seat, node.action);
            if (played && played->is_move) ++step.plies;
            step.game = std::move(game);
            add_children(step);
        }
    }

private:
    struct PendingMove {
        std::shared_ptr<const Game> game;  // the position before the move, shared with its siblings
        MoveTree::Id original = MoveTree::root;
        MoveTree::Id copy = MoveTree::root;
        std::size_t plies = 0;
        bool on_main_line = true;
    };

    // The main line is taken off the stack last, so only one game is held for each open variation.
    void add_children(const PendingMove& parent) {
        bool on_main_line = parent.on_main_line;
        for (const MoveTree::Id child : written_.children(parent.original)) {
            const std::string& word = written_[child].action;
            const auto owner = owner_named_in(style_, word);
            const Seat seat = owner.value_or(next_to_act(parent.game->status()));
            const auto action = action_written(*parent.game, seat, word, owner.has_value());
            const auto added = action ? record_.tree.add(parent.copy, seat, action->text) : action.failure();
            if (added) {
                pgn::copy_notes(written_[child], record_.tree, *added);
                stack_.push_back(
                    {parent.game, child, *added, parent.plies, std::exchange(on_main_line, false)});
            } else if (on_main_line) {
                record_.fault = bad_move(parent.plies + 1, word, added.error());
                return;
            } else if (!std::exchange(has_bad_variation_, true)) {
                record_.omit(
                    msg("A variation is cut short. {0}", bad_move(parent.plies + 1, word, added.error())));
            }
        }
    }

    const RecordStyle& style_;
    const MoveTree& written_;
    Record& record_;
    std::vector<PendingMove> stack_;
    bool has_bad_variation_ = false;
};

bool is_dealt(const RecordStyle& style, const Setup& setup) {
    return style.is_dealt && style.is_dealt(setup);
}

Result<Setup> take_setup(const RecordStyle& style, Facts& tags) {
    Options given;
    for (const Option& option : style.options)
        if (std::string value = pgn::take_tag(tags, tag_of(option)); !value.empty())
            given[option.id] = std::move(value);
    auto options = complete_options(style.options, given);
    if (!options) return options.failure();

    Setup setup{.options = *std::move(options), .position = fold_width(pgn::take_tag(tags, "Position"))};
    if (!style.is_dealt) return setup;
    const std::string deal = fold_width(pgn::take_tag(tags, "Deal"));
    if (const auto seed = parse_unsigned(deal))
        setup.deal = *seed;
    else if (!deal.empty() || is_dealt(style, setup))
        return fail("A flip game needs a Position tag, or a whole number in its Deal tag.");
    return setup;
}

std::string result_text(const Record& record) {
    if (!record.result.empty()) return record.result;
    if (!record.outcome) return "*";
    if (!record.outcome->winner) return "1/2-1/2";
    return record.outcome->winner == Team::first ? "1-0" : "0-1";
}

}  // namespace

bool names_game(const RecordStyle& style, std::string_view name) {
    return std::ranges::count(style.game_names, to_lower(fold_width(name)), to_lower) > 0;
}

std::vector<std::string> moves_in_word(const RecordStyle& style, std::string_view word) {
    const std::string plain = to_lower(word.substr(0, word.find_last_not_of("!?") + 1));
    if (owner_named_in(style, plain) || (!plain.empty() && style.is_move(plain))) return {plain};
    return {};
}

std::string game_named_in(std::string_view text, const pgn::Dialect& dialect) {
    Facts tags = pgn::read_tags(pgn::split_games(text, dialect).front());
    return pgn::take_tag(tags, "Game");
}

Result<Record> read_record(const RecordStyle& style, const pgn::Dialect& dialect, std::string_view text) {
    Facts tags = pgn::read_tags(text);
    if (const std::string game = pgn::take_tag(tags, "Game"); !game.empty() && !names_game(style, game))
        return fail("junqi|The variant \"{0}\" is not supported.", excerpt(game));
    auto setup = take_setup(style, tags);
    if (!setup) return setup.failure();
    auto start = style.create(*setup, std::nullopt);
    if (!start) return fail("The Position tag is wrong. {0}", start.error());
    const auto moves = pgn::read_moves(text, dialect);
    if (!moves) return moves.failure();

    Record record{.setup = *std::move(setup),
                  .result = pgn::take_tag(tags, "Result"),
                  .event = pgn::take_tag(tags, "Event"),
                  .date = pgn::take_tag(tags, "Date")};
    for (const Seat seat : all_seats)
        if (!style.player_tags[seat].empty())
            record.players[seat] = pgn::take_tag(tags, style.player_tags[seat]);
    moves->report_to(record);
    if (record.result == "*") record.result.clear();
    record.other_tags = std::move(tags);
    TreeChecker(style, moves->tree, record).run(*std::move(start));
    return record;
}

Result<std::string> write_record(const RecordStyle& style, const Record& record,
                                 const pgn::RoundEnd& ends_round) {
    const std::string result = result_text(record);
    Facts tags{
        {"Game", std::string(style.game_names.front())}, {"Event", record.event}, {"Date", record.date}};
    for (const Seat seat : all_seats)
        if (!style.player_tags[seat].empty())
            tags.emplace_back(style.player_tags[seat], record.players[seat]);
    tags.insert(tags.end(), {{"Result", result}, {"Position", record.setup.position}});
    for (const Option& option : style.options) {
        const std::string_view value = value_of(record.setup.options, option.id);
        if (value != option.fallback || option.id == "mode") tags.emplace_back(tag_of(option), value);
    }
    if (is_dealt(style, record.setup)) tags.emplace_back("Deal", std::to_string(record.setup.deal));
    tags.insert(tags.end(), record.other_tags.begin(), record.other_tags.end());
    std::erase_if(tags, [](const auto& tag) { return tag.second.empty(); });

    const auto spell = [&style](const MoveTree::Node& node) {
        if (style.is_move(node.action)) return node.action;
        return std::string(style.seat_words[static_cast<std::size_t>(node.seat)]) + ':' +
               node.action.substr(node.action.starts_with(layout_action) ? layout_action.size() : 0);
    };
    const bool has_set_up = trim(record.setup.position).empty() && !is_dealt(style, record.setup);
    const bool is_marker = result == "1-0" || result == "0-1" || result == "1/2-1/2";
    return pgn::write_game(tags, record.tree, spell, is_marker ? result : "*", has_set_up ? 0 : 1,
                           ends_round);
}

}  // namespace qiguan::junqi
