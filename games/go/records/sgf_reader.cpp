#include <algorithm>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "games/go/records/builder.h"
#include "games/go/records/formats.h"
#include "games/go/records/sgf_values.h"
#include "games/go/rules/notation.h"

namespace qiguan::go {
namespace {

using SgfStep = sgf::Reader::Step;

constexpr std::size_t most_variation_remarks = 20;

std::string one_line(std::string_view text) {
    return std::string(trim(printable(text)));
}

std::optional<Color> seat_with(const PerColor<std::string_view>& names, std::string_view name) {
    for (const Color side : both_colors)
        if (names[side] == name) return side;
    return std::nullopt;
}

// Game information may stand in any node of the main line, and the first of each kind holds.
void read_information(const sgf::Node& node, Record& record) {
    const std::array<std::pair<std::string_view, std::string*>, 5> fields{
        {{"PB", &record.players[Seat::first]},
         {"PW", &record.players[Seat::second]},
         {"RE", &record.result},
         {"EV", &record.event},
         {"DT", &record.date}}};
    for (const auto& [name, values] : node.properties) {
        for (const auto& [known, field] : fields)
            if (name == known && field->empty()) *field = one_line(values.front());
        if (is_other_tag(name) && !values.front().empty() &&
            std::ranges::count(record.other_tags, name, &Facts::value_type::first) == 0)
            record.other_tags.emplace_back(name, values.front());
    }
}

struct Opening {
    Diagram diagram;
    std::size_t nodes = 0;  // how many of the first nodes have their stones in it
};

bool is_sound_start(const Diagram& diagram) {
    return diagram.stones == PerColor<VertexSet>() || smothered_stone(Board(diagram)) == nowhere;
}

// The first stones are the start, in whichever node they come, unless a move or a fork comes before them.
// Whose turn it is may show only in the first move.
Opening read_opening(std::string_view game, int size, int handicap) {
    Opening opening{{.size = size}};
    Diagram& diagram = opening.diagram;
    std::optional<Stone> turn;
    std::optional<Stone> first_mover;
    bool gathering = true;
    sgf::Reader reader(game);
    for (auto step = reader.next(); step && !first_mover; step = reader.next()) {
        if (*step == SgfStep::close || *step == SgfStep::end) break;
        if (*step == SgfStep::open) {
            gathering &= opening.nodes == 0;
            continue;
        }
        const sgf::Node& node = reader.node();
        if (gathering && node.has(start_property))
            if (const auto given = read_position(node.value(start_property)); given && given->size == size)
                return {*given, opening.nodes + 1};
        if (node.has("B") || node.has("W")) first_mover = node.has("B") ? Stone::black : Stone::white;
        const auto placement = read_sgf_placement(node, size);
        gathering = gathering && placement && is_sound_start(placement->applied_to(diagram));
        if (!gathering) continue;
        diagram = placement->applied_to(diagram);
        turn = placement->turn ? placement->turn : turn;
        ++opening.nodes;
        gathering = diagram.stones == PerColor<VertexSet>();
    }
    // Some servers give only the number of handicap stones.
    if (gathering && !turn && first_mover != Stone::black && handicap <= largest_handicap(size))
        diagram.stones.first = handicap_stones(size, handicap);
    const bool white_begins = handicap > 1 && !diagram.stones.first.empty();
    diagram.turn = turn.value_or(first_mover.value_or(white_begins ? Stone::white : Stone::black));
    return opening;
}

class SgfGameReader {
public:
    SgfGameReader(Record& record, const Opening& opening, const Rules& rules)
        : record_(record), builder_(record, opening.diagram, rules), opening_nodes_(opening.nodes) {}

    Result<void> read(std::string_view game) {
        sgf::Reader reader(game);
        while (record_.fault.empty()) {
            const auto step = reader.next();
            if (!step && (record_.tree.move_count() == 0 || depth_ > limits::nested_variations))
                return step.failure();
            if (!step) {
                record_.fault = step.error();
            } else if (*step == SgfStep::end) {
                if (reader.is_cut_short())
                    record_.remarks.push_back(msg("The file ends before the game does."));
                break;
            } else if (*step != SgfStep::node) {
                cross_bracket(*step == SgfStep::open);
            } else if (const auto read = dropped_depth_ ? Result<void>() : read_node(reader.node()); !read) {
                if (builder_.is_full()) return read.failure();
                drop_rest(read.error());
            }
        }
        builder_.add_comment(early_comment_);
        return {};
    }

private:
    void cross_bracket(bool opens) {
        if (opens) {
            variation_is_empty_ = ++depth_ > 1;
            return builder_.begin_variation();
        }
        builder_.add_comment(std::exchange(early_comment_, {}));
        builder_.end_variation();
        if (dropped_depth_ == depth_--) dropped_depth_.reset();
    }

    // A fault on the main line ends the reading. One in a variation costs only the rest of that variation.
    void drop_rest(const Message& why) {
        if (builder_.on_main_line())
            record_.fault = why;
        else if (record_.remarks.size() < most_variation_remarks)
            record_.remarks.push_back(msg("A variation is cut short. {0}", why));
        dropped_depth_ = depth_;
    }

    Result<void> add(Color side, const Deed& deed) {
        if (const auto added = builder_.add(side, deed); !added) return added.failure();
        variation_is_empty_ = false;
        builder_.add_comment(std::exchange(early_comment_, {}));
        return {};
    }

    Result<void> read_set_up(const sgf::Node& node) {
        auto placement = read_sgf_placement(node, builder_.size());
        if (!placement) return placement.failure();
        if (node.has("B") || node.has("W")) placement->turn.reset();
        if (*placement == Placement()) return {};
        return add(Color::first, {.verb = Deed::Verb::setup, .placement = *placement});
    }

    Result<void> read_event(const sgf::Property& property) {
        const std::string& value = property.values.front();
        if (const auto mover = seat_with(move_properties, property.name)) {
            const auto move = read_sgf_move(value, builder_.size());
            return move ? add(*mover, {.vertex = *move}) : move.failure();
        }
        const auto counter = seat_with(counting_properties, property.name);
        if (!counter || !builder_.on_main_line()) return {};
        const auto deed = read_deed(value, builder_.size());
        return deed ? add(*counter, *deed) : deed.failure();
    }

    Result<void> read_node(const sgf::Node& node) {
        if (builder_.on_main_line()) read_information(node, record_);
        if (nodes_read_++ >= opening_nodes_)
            if (const auto set_up = read_set_up(node); !set_up)
                return fail("Cannot set up the stones before move {0}: {1}", builder_.next_move_number(),
                            set_up.error());
        for (const sgf::Property& property : node.properties)
            if (const auto read = read_event(property); !read)
                return Failure{bad_move(builder_.next_move_number(),
                                        sgf::property(property.name, property.values.front()), read.error())};
        for (const auto& [name, values] : node.properties) {
            if (name != "C") continue;
            if (variation_is_empty_)
                early_comment_.append(early_comment_.empty() ? "" : "\n").append(join(values, "\n"));
            else
                builder_.add_comment(join(values, "\n"));
        }
        return {};
    }

    Record& record_;
    Builder builder_;
    std::size_t opening_nodes_;
    std::size_t nodes_read_ = 0;
    std::size_t depth_ = 0;
    std::optional<std::size_t> dropped_depth_;
    bool variation_is_empty_ = false;
    std::string early_comment_;  // one that comes before its variation's first move, and waits for it
};

class SgfCollection final : public Collection {
public:
    explicit SgfCollection(std::string text) : text_(std::move(text)), games_(sgf::find_games(text_)) {}

    std::size_t size() const override { return games_.size(); }
    std::string title(std::size_t index) const override {
        Record record;
        read_information(sgf::root_of(games_[index]), record);
        return record_title(record.players, record.result, record.event, record.date);
    }
    Result<Record> read(std::size_t index) const override { return read_sgf_game(games_[index]); }

private:
    std::string text_;
    std::vector<std::string_view> games_;
};

Likelihood recognise_sgf(std::string_view /*bytes*/, std::string_view text) {
    const std::string decoded = sgf::decode({std::string(text)});
    const auto games = sgf::find_games(decoded);
    if (games.empty()) return Likelihood::no;
    const sgf::Node root = sgf::root_of(games.front());
    // Another game's reader may know it better; if none does, this one says what it is.
    if (root.has("GM"))
        return parse_int(trim(root.value("GM"))) == 1 ? Likelihood::certain : Likelihood::possible;
    return games.front().find(';') == std::string_view::npos ? Likelihood::possible : Likelihood::likely;
}

Result<std::unique_ptr<Collection>> open_sgf(Source source) {
    auto collection = std::make_unique<SgfCollection>(sgf::decode(std::move(source)));
    if (collection->size() == 0) return fail("There is no SGF game in the file.");
    return collection;
}

}  // namespace

Result<Record> read_sgf_game(std::string_view game) {
    const sgf::Node root = sgf::root_of(game);
    const auto size = read_sgf_size(root);
    if (!size) return size.failure();
    Record record;
    const Rules rules = read_sgf_rules(root, record.remarks);
    SgfGameReader reader(record, read_opening(game, *size, rules.handicap), rules);
    if (const auto read = reader.read(game); !read) return read.failure();
    return record;
}

RecordFormat sgf_format() {
    return {"sgf", "sgf", recognise_sgf, open_sgf, write_sgf, true};
}

}  // namespace qiguan::go
