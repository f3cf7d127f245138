#include "core/formats/sgf_record.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <set>
#include <utility>
#include <vector>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/formats/annotations.h"
#include "core/formats/dates.h"

namespace qiguan::sgf {
namespace {

constexpr std::size_t written_line_length = 72;

// Game information for which a Record has no field.
constexpr std::array<std::string_view, 15> other_tag_names{"AN", "BR", "BT", "CP", "GC", "GN", "ON", "OT",
                                                           "PC", "RO", "SO", "TM", "US", "WR", "WT"};
// Other formats' tags, and SGF's names for them.
constexpr std::array<std::pair<std::string_view, std::string_view>, 6> foreign_tags{
    {{"Title", "GN"}, {"Site", "PC"}, {"Round", "RO"}, {"Annotator", "AN"}, {"RB", "BR"}, {"RW", "WR"}}};
// They describe the file, so a writer states them afresh.
constexpr std::array<std::string_view, 5> file_properties{"AP", "CA", "FF", "GM", "SZ"};

bool is_other_tag(std::string_view name) {
    return std::ranges::binary_search(other_tag_names, name);
}

std::string* field_named(std::string_view name, Record& record) {
    return name == "PB"   ? &record.players[Seat::first]
           : name == "PW" ? &record.players[Seat::second]
           : name == "RE" ? &record.result
           : name == "EV" ? &record.event
           : name == "DT" ? &record.date
                          : nullptr;
}

std::string tidy_value(std::string_view value) {
    return std::string(trim(one_line(value)));
}

// The first of each kind wins. Returns whether the record now says all that the property does.
bool read_information(const Property& property, Record& record) {
    const std::string& value = property.values.front();
    if (std::string* field = field_named(property.name, record)) {
        if (!field->empty()) return *field == tidy_value(value);
        *field = tidy_value(value);
    } else if (is_other_tag(property.name)) {
        if (std::ranges::count(record.other_tags, property.name, &Facts::value_type::first) > 0) return false;
        if (!value.empty()) record.other_tags.emplace_back(property.name, join(property.values, "\n"));
    } else {
        return false;
    }
    return true;
}

// Playing two million moves takes far longer than counting them.
Result<void> check_node_count(std::string_view game) {
    if (std::cmp_less_equal(std::ranges::count(game, ';'), limits::tree_moves)) return {};
    Reader reader(game);
    std::size_t nodes = 0;
    for (auto step = reader.next(); step && *step != Reader::Step::end; step = reader.next())
        if (*step == Reader::Step::node && nodes++ > limits::tree_moves)
            return fail("The game has more than {0} moves.", limits::tree_moves);
    return {};
}

class TreeReader {
public:
    TreeReader(Record& record, MoveReader& moves, std::size_t start_nodes)
        : record_(record), moves_(moves), start_nodes_(start_nodes) {}

    Result<void> read(std::string_view game) {
        Reader reader(game);
        while (dropped_depth_ != 1U) {
            const auto step = reader.next();
            if (!step) {
                if (nodes_read_ == 0 || forks_.size() > limits::nested_variations) return step.failure();
                if (record_.fault.empty()) record_.fault = step.error();
                break;
            }
            if (*step == Reader::Step::end) {
                if (reader.is_cut_short())
                    record_.remarks.push_back(msg("The file ends before the game does."));
                break;
            }
            if (*step == Reader::Step::open) open();
            if (*step == Reader::Step::close) close();
            if (*step != Reader::Step::node || dropped_depth_) continue;
            if (const auto read = read_node(reader.node()); !read) {
                if (moves_.is_full() || values_ > limits::tree_moves ||
                    record_.tree.size() > limits::tree_moves)
                    return read.failure();
                drop_line(read.error());
            }
        }
        return {};
    }

private:
    void open() {
        forks_.push_back(last_);
        moves_.begin_variation();
        // A variation must not take the place of the main line's bad move.
        if (!dropped_depth_ && last_ == last_good_move_) dropped_depth_ = forks_.size();
    }

    void close() {
        moves_.end_variation();
        if (forks_.back() != last_) on_main_line_ = false;
        if (dropped_depth_ == forks_.size()) dropped_depth_.reset();
        last_ = forks_.back();
        forks_.pop_back();
    }

    Result<void> read_node(Node& node) {
        const bool is_root = nodes_read_ == 0 && forks_.size() == 1;
        const bool is_start = nodes_read_++ < start_nodes_ || (is_root && !node.has("B") && !node.has("W"));
        if (is_root) {
            standardise_root(node);
            std::erase_if(node.properties, [](const Property& one) {
                return std::ranges::count(file_properties, one.name) > 0;
            });
        }
        // A branch may be a game of its own, so it keeps its information.
        if (on_main_line_)
            std::erase_if(node.properties, [this](const Property& one) {
                return read_information(one, record_) && forks_.size() == 1;
            });

        const std::size_t size_before = record_.tree.size();
        if (auto read = moves_.read_node(node, last_, on_main_line_); !read) return read;
        const bool has_event = record_.tree.size() != size_before;
        if (has_event) last_ = static_cast<MoveTree::Id>(record_.tree.size() - 1);
        if (node.properties.empty()) return {};
        if (!has_event && !is_start) {
            const auto added = record_.tree.add(last_, Seat::first, {});
            if (!added) return added.failure();
            last_ = *added;
        }
        return keep(node.properties);
    }

    Result<void> keep(Properties& properties) {
        for (Property& property : properties) {
            if (property.name == "C") {
                append_comment(record_.tree.comment(last_), join(property.values, "\n"));
                continue;
            }
            values_ += property.values.size();
            if (values_ > limits::tree_moves)
                return fail("The game has more than {0} marks and other properties.", limits::tree_moves);
            record_.tree.properties(last_).push_back(std::move(property));
        }
        return {};
    }

    void drop_line(const Message& why) {
        if (std::exchange(on_main_line_, false)) {
            record_.fault = why;
            last_good_move_ = record_.tree.line_end();
        } else {
            record_.omit(msg("A variation is cut short. {0}", why));
        }
        dropped_depth_ = forks_.size();
    }

    Record& record_;
    MoveReader& moves_;
    std::size_t start_nodes_;
    std::size_t nodes_read_ = 0;
    std::size_t values_ = 0;
    MoveTree::Id last_ = MoveTree::root;
    MoveTree::Id last_good_move_ = MoveTree::none;  // before the fault
    std::vector<MoveTree::Id> forks_;               // where each open bracket began
    bool on_main_line_ = true;
    std::optional<std::size_t> dropped_depth_;  // of the line that is being passed over, after a bad move
};

// Game information may stand in any node, but for a title the first two will do.
std::string title_of_game(std::string_view game) {
    Record record;
    Reader reader(game);
    int nodes = 0;
    for (auto step = reader.next(); step && *step != Reader::Step::end && nodes < 2; step = reader.next()) {
        if (*step != Reader::Step::node) continue;
        if (nodes++ == 0) standardise_root(reader.node());
        for (const Property& property : reader.node().properties) read_information(property, record);
    }
    const auto name = std::ranges::find(record.other_tags, "GN", &Facts::value_type::first);
    const std::string title = record_title(record.players, record.result, record.event, record.date,
                                           name == record.other_tags.end() ? "" : name->second);
    return title.empty() ? excerpt(root_of(game).value("C")) : title;
}

}  // namespace

std::optional<Color> side_of(const Property& property, const PerColor<std::string_view>& names) {
    for (const Color side : both_colors)
        if (names[side] == property.name) return side;
    return std::nullopt;
}

bool is_setup(const Property& property) {
    return side_of(property, setup_properties) || property.name == "AE" || property.name == "PL";
}

Result<void> read_tree(std::string_view game, std::size_t start_nodes, Record& record, MoveReader& moves) {
    if (auto counted = check_node_count(game); !counted) return counted;
    record.format = format_id;
    return TreeReader(record, moves, start_nodes).read(game);
}

void standardise_root(Node& root) {
    // TE and KO are standard in a node that has a move, with other meanings.
    if (root.has("B") || root.has("W")) return;
    for (const auto& [theirs, standard] : {std::pair{"TE", "EV"}, {"RD", "DT"}, {"KO", "KM"}, {"HD", "HA"}}) {
        const auto found = std::ranges::find(root.properties, theirs, &Property::name);
        if (found != root.properties.end() && !found->values.front().empty() && !root.has(standard))
            found->name = standard;
    }
}

std::unique_ptr<Collection> open_collection(Source source, Result<Record> (*read_game)(std::string_view)) {
    auto games =
        text_collection(decode(std::move(source)), {find_games, title_of_game, read_game, labelled_as_utf8});
    return games->size() > 0 ? std::move(games) : nullptr;
}

std::string optional_property(std::string_view name, std::string_view value) {
    return value.empty() ? "" : property(name, value);
}

std::string game_information(const Record& record, std::string_view result) {
    const bool is_foreign = record.format != format_id;
    Facts tags{{"PB", record.players[Seat::first]},
               {"PW", record.players[Seat::second]},
               {"RE", std::string(result)},
               {"EV", record.event},
               {"DT", is_foreign ? iso_date(record.date) : record.date}};
    for (auto [name, value] : record.other_tags) {
        for (const auto& [foreign, standard] : foreign_tags)
            if (name == foreign) name = standard;
        if (is_other_tag(name)) tags.emplace_back(name, value);
    }

    const MoveTree& tree = record.tree;
    std::set<std::pair<std::string, std::string>> in_branches;
    for (MoveTree::Id id = tree.next_below(MoveTree::root); id != MoveTree::none; id = tree.next_below(id))
        for (const Property& property : tree[id].properties)
            if (std::ranges::count(tags, property.name, &Facts::value_type::first) > 0)
                in_branches.emplace(property.name, tidy_value(property.values.front()));
    std::string text;
    for (const auto& [name, value] : tags)
        if (!value.empty() && !in_branches.contains({name, tidy_value(value)}))
            text += property(name, value) + '\n';
    return text;
}

bool is_stated_in_branch(const MoveTree& tree, std::string_view name) {
    for (MoveTree::Id id = tree.next_below(MoveTree::root); id != MoveTree::none; id = tree.next_below(id))
        if (find_property(tree[id].properties, name)) return true;
    return false;
}

Result<std::string> write_tree(
    std::string_view root_text, const MoveTree& tree,
    const std::function<Result<std::string>(const MoveTree::Node&)>& write_action) {
    std::string text = "(;" + std::string(root_text) + optional_property("C", tree[MoveTree::root].comment);
    const auto is_fork = [&](MoveTree::Id id) { return tree[id].first_child != tree[id].last_child; };
    std::size_t line_start = text.size();
    for (MoveTree::Id id = tree[MoveTree::root].first_child; id != MoveTree::none;) {
        const MoveTree::Node& node = tree[id];
        const auto action = node.action.empty() ? std::string() : write_action(node);
        if (!action) return action.failure();
        if (is_fork(node.parent) || text.size() - line_start >= written_line_length) {
            text += '\n';
            line_start = text.size();
        }
        Properties properties = node.properties;
        if (find_property(properties, glyphs_property))
            set_glyph(properties, glyph_of(node.properties), true);
        text += (is_fork(node.parent) ? "(;" : ";") + *action + properties_text(properties) +
                optional_property("C", node.comment);
        if (node.first_child != MoveTree::none) {
            id = node.first_child;
            continue;
        }
        // Climb to the next variation that is still to be written.
        for (; id != MoveTree::root; id = tree[id].parent) {
            if (is_fork(tree[id].parent)) text += ')';
            if (tree[id].next_sibling != MoveTree::none) break;
        }
        id = tree[id].next_sibling;
    }
    return text + ")\n";
}

}  // namespace qiguan::sgf
