#include "games/junqi/records/text_record.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "core/formats/pgn.h"
#include "games/junqi/game.h"
#include "games/junqi/rules/names.h"
#include "games/junqi/rules/notation.h"
#include "games/junqi/rules/options.h"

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

bool names_junqi(std::string_view game) {
    constexpr std::array<std::string_view, 6> names{"junqi", "luzhanqi", "军棋", "軍棋", "陆战棋", "陸戰棋"};
    return std::ranges::count(names, to_lower(fold_width(game))) > 0;
}

// A layout is written "red:giace...", since either side's may come first.
std::optional<Seat> layout_owner(std::string_view word) {
    for (const Army army : both_armies)
        if (word.starts_with(std::string(id_of(army)) + ':')) return home_seat(army);
    return std::nullopt;
}

std::vector<std::string> moves_in_word(std::string_view word) {
    const std::string plain = to_lower(word.substr(0, word.find_last_not_of("!?") + 1));
    if (layout_owner(plain) || (!plain.empty() && read_move(plain))) return {plain};
    return {};
}

// Plays every line of the written tree, and copies what is legal into the record.
class TreeChecker {
public:
    TreeChecker(const MoveTree& written, Record& record) : written_(written), record_(record) {}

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
            const auto owner = layout_owner(word);
            const Seat seat = owner.value_or(next_to_act(parent.game->status()));
            const auto action = parent.game->parse(
                seat, owner ? std::string(layout_action) + word.substr(word.find(':') + 1) : word);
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

    const MoveTree& written_;
    Record& record_;
    std::vector<PendingMove> stack_;
    bool has_bad_variation_ = false;
};

bool has_position(const Setup& setup) {
    return !trim(setup.position).empty();
}

bool is_dealt(const Setup& setup) {
    return !has_position(setup) && rules_of(setup.options).mode == Mode::flip;
}

Result<Setup> take_setup(Facts& tags) {
    Options given;
    for (const Option& option : rule_options())
        if (std::string value = pgn::take_tag(tags, tag_of(option)); !value.empty())
            given[option.id] = std::move(value);
    auto options = complete_options(rule_options(), given);
    if (!options) return options.failure();
    Setup setup{.options = *std::move(options), .position = fold_width(pgn::take_tag(tags, "Position"))};

    const std::string deal = fold_width(pgn::take_tag(tags, "Deal"));
    if (const auto seed = parse_unsigned(deal))
        setup.deal = *seed;
    else if (!deal.empty() || is_dealt(setup))
        return fail("A flip game needs a Position tag, or a whole number in its Deal tag.");
    return setup;
}

Result<Record> read_text_record(std::string_view text) {
    Facts tags = pgn::read_tags(text);
    if (const std::string game = pgn::take_tag(tags, "Game"); !game.empty() && !names_junqi(game))
        return fail("junqi|The variant \"{0}\" is not supported.", excerpt(game));
    auto setup = take_setup(tags);
    if (!setup) return setup.failure();
    auto start = JunqiGame::create(*setup, std::nullopt);
    if (!start) return fail("The Position tag is wrong. {0}", start.error());
    const auto moves = pgn::read_moves(text, {moves_in_word});
    if (!moves) return moves.failure();

    Record record{.setup = *std::move(setup),
                  .players = {pgn::take_tag(tags, "First"), pgn::take_tag(tags, "Second")},
                  .result = pgn::take_tag(tags, "Result"),
                  .event = pgn::take_tag(tags, "Event"),
                  .date = pgn::take_tag(tags, "Date")};
    moves->report_to(record);
    if (record.result == "*") record.result.clear();
    record.other_tags = std::move(tags);
    TreeChecker(moves->tree, record).run(*std::move(start));
    return record;
}

std::string result_text(const Record& record) {
    if (!record.result.empty()) return record.result;
    if (!record.outcome) return "*";
    if (!record.outcome->winner) return "1/2-1/2";
    return record.outcome->winner == Team::first ? "1-0" : "0-1";
}

Result<std::string> write_text_record(const Record& record) {
    const std::string result = result_text(record);
    Facts tags{{"Game", "Junqi"},
               {"Event", record.event},
               {"Date", record.date},
               {"First", record.players[Seat::first]},
               {"Second", record.players[Seat::second]},
               {"Result", result},
               {"Position", record.setup.position}};
    for (const Option& option : rule_options()) {
        const std::string_view value = value_of(record.setup.options, option.id);
        if (value != option.fallback || option.id == "mode") tags.emplace_back(tag_of(option), value);
    }
    if (is_dealt(record.setup)) tags.emplace_back("Deal", std::to_string(record.setup.deal));
    tags.insert(tags.end(), record.other_tags.begin(), record.other_tags.end());
    std::erase_if(tags, [](const auto& tag) { return tag.second.empty(); });

    const auto spell = [](const MoveTree::Node& node) {
        if (!node.action.starts_with(layout_action)) return node.action;
        return std::string(id_of(home_army(node.seat))) + ':' + node.action.substr(layout_action.size());
    };
    const bool has_set_up = !has_position(record.setup) && !is_dealt(record.setup);
    const bool is_marker = result == "1-0" || result == "0-1" || result == "1/2-1/2";
    return pgn::write_game(tags, record.tree, spell, is_marker ? result : "*", has_set_up ? 0 : 1);
}

Likelihood recognise_text_record(std::string_view /*bytes*/, std::string_view text) {
    Facts tags = pgn::read_tags(pgn::split_games(text, {moves_in_word}).front());
    const std::string game = pgn::take_tag(tags, "Game");
    if (names_junqi(game)) return Likelihood::certain;
    // Such as the four-player game, which the reader then refuses by name.
    const bool is_relative =
        to_lower(game).find("junqi") != std::string::npos || game.find("军棋") != std::string::npos;
    return is_relative ? Likelihood::likely : Likelihood::no;
}

Result<std::unique_ptr<Collection>> open_text_record(Source source) {
    return pgn::collection_of(source.take_text(), {moves_in_word}, {"First", "Second"}, read_text_record);
}

}  // namespace

RecordFormat text_record_format() {
    return {"junqi", "junqi", recognise_text_record, open_text_record, write_text_record, true};
}

}  // namespace qiguan::junqi
