#include "core/library/stored_record.h"

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "core/base/fields.h"
#include "core/base/text.h"

// Lines of fields. The nodes are numbered depth first, with the root as 0.
//
//   game FORMAT POSITION DEAL RESULT EVENT DATE PLAYER...
//   option ID VALUE
//   tag NAME VALUE
//   outcome WINNER REASON EXPLANATION ARGUMENT...
//   line PARENT SEATS ACTION...      nodes that follow one another; SEATS has a digit for each
//   comment NODE TEXT
//   property NODE NAME VALUE...

namespace qiguan {
namespace {

void append_stored_line(std::string& text, const Fields& fields) {
    text.append(encode_fields(fields)) += '\n';
}

// A translatable argument is marked with a leading "m", and any other with a "v".
Fields outcome_fields(const Outcome& outcome) {
    Fields fields{"outcome", std::string(outcome.winner ? team_id(*outcome.winner) : "draw"), outcome.reason,
                  outcome.explanation.id()};
    for (const Message& argument : outcome.explanation.arguments())
        fields.push_back(argument.is_verbatim() || !argument.arguments().empty() ? "v" + argument.english()
                                                                                 : "m" + argument.id());
    return fields;
}

Outcome outcome_from_fields(const Fields& fields) {
    std::vector<Message> arguments;
    for (const std::string& field : std::span(fields).subspan(4))
        if (!field.empty())
            arguments.push_back(field[0] == 'm' ? Message(field.substr(1), {})
                                                : Message::verbatim(field.substr(1)));
    Outcome outcome{.reason = fields[2], .explanation = Message(fields[3], std::move(arguments))};
    for (const Team team : {Team::first, Team::second})
        if (fields[1] == team_id(team)) outcome.winner = team;
    return outcome;
}

void append_stored_tree(std::string& text, const MoveTree& tree) {
    std::vector<std::size_t> numbers(tree.size());
    std::size_t count = 0;
    std::string notes;
    std::string seats;
    std::string actions;
    std::size_t line_parent = 0;
    for (MoveTree::Id id = MoveTree::root; id != MoveTree::none; id = tree.next_below(id)) {
        const MoveTree::Node& node = tree[id];
        numbers[id] = count++;
        if (!node.comment.empty())
            append_stored_line(notes, {"comment", std::to_string(numbers[id]), node.comment});
        for (const auto& [name, values] : node.properties) {
            Fields fields{"property", std::to_string(numbers[id]), name};
            fields.insert(fields.end(), values.begin(), values.end());
            append_stored_line(notes, fields);
        }
        if (id == MoveTree::root) continue;
        if (seats.empty()) line_parent = numbers[node.parent];
        seats += static_cast<char>('0' + static_cast<int>(node.seat));
        append_field(actions, node.action);
        if (node.first_child == MoveTree::none)
            text += "line " + std::to_string(line_parent) + ' ' + std::exchange(seats, {}) + ' ' +
                    std::exchange(actions, {}) + '\n';
    }
    text += notes;
}

bool read_stored_nodes(MoveTree& tree, const Fields& fields) {
    const auto node = parse_unsigned(fields[1]);
    if (!node || *node >= tree.size()) return false;
    if (fields[0] == "comment") {
        tree.comment(*node) = fields[2];
        return true;
    }
    if (fields.size() < 4) return false;
    if (fields[0] == "property") {
        tree.properties(*node).push_back({fields[2], {fields.begin() + 3, fields.end()}});
        return true;
    }
    const std::string& seats = fields[2];
    if (fields[0] != "line" || seats.size() != fields.size() - 3) return false;
    MoveTree::Id parent = *node;
    for (std::size_t index = 0; index < seats.size(); ++index) {
        const auto seat = static_cast<std::size_t>(seats[index] - '0');
        const auto added =
            seat < all_seats.size() ? tree.add(parent, all_seats[seat], fields[3 + index]) : Failure{};
        if (!added) return false;
        parent = *added;
    }
    return true;
}

bool read_stored_line(Record& record, const Fields& fields) {
    constexpr std::size_t first_player = 7;
    if (fields.size() < 3) return false;
    if (fields[0] == "game" && fields.size() == first_player + all_seats.size()) {
        record.format = fields[1];
        record.setup.position = fields[2];
        record.setup.deal = parse_unsigned(fields[3]).value_or(0);
        record.result = fields[4];
        record.event = fields[5];
        record.date = fields[6];
        for (const Seat seat : all_seats)
            record.players[seat] = fields[first_player + static_cast<std::size_t>(seat)];
    } else if (fields[0] == "option") {
        record.setup.options[fields[1]] = fields[2];
    } else if (fields[0] == "tag") {
        record.other_tags.emplace_back(fields[1], fields[2]);
    } else if (fields[0] == "outcome" && fields.size() >= 4) {
        record.outcome = outcome_from_fields(fields);
    } else {
        return read_stored_nodes(record.tree, fields);
    }
    return true;
}

}  // namespace

std::string write_stored_record(const Record& record) {
    std::string text;
    Fields game{
        "game",       record.format, record.setup.position, std::to_string(record.setup.deal), record.result,
        record.event, record.date};
    game.insert(game.end(), record.players.begin(), record.players.end());
    append_stored_line(text, game);
    for (const auto& [id, value] : record.setup.options) append_stored_line(text, {"option", id, value});
    for (const auto& [name, value] : record.other_tags) append_stored_line(text, {"tag", name, value});
    if (record.outcome) append_stored_line(text, outcome_fields(*record.outcome));
    append_stored_tree(text, record.tree);
    return text;
}

std::optional<Record> read_stored_record(std::string_view text) {
    if (!text.starts_with("game ")) return std::nullopt;
    Record record;
    for (const std::string_view line : Lines(text))
        if (const auto fields = decode_fields(line); !fields || !read_stored_line(record, *fields))
            return std::nullopt;
    return record;
}

}  // namespace qiguan
