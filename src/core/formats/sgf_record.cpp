#include "core/formats/sgf_record.h"

#include <cstddef>
#include <utility>
#include <vector>

#include "core/base/limits.h"
#include "core/base/text.h"

namespace qiguan::sgf {
namespace {

constexpr std::size_t most_variation_remarks = 20;
constexpr std::size_t written_line_length = 72;

class TreeReader {
public:
    TreeReader(Record& record, MoveReader& moves) : record_(record), moves_(moves) {}

    Result<void> read(std::string_view game) {
        Reader reader(game);
        while (!(on_main_line_ && dropped_depth_)) {
            const auto step = reader.next();
            if (!step) {
                if (move_count() == 0 || forks_.size() > limits::nested_variations) return step.failure();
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
                if (moves_.is_full()) return read.failure();
                drop_line(read.error());
            }
        }
        flush_comment();
        return {};
    }

private:
    std::size_t move_count() const { return record_.tree.move_count(); }
    void flush_comment() { moves_.add_comment(std::exchange(comment_, {})); }

    void open() {
        forks_.push_back(move_count());
        awaits_move_ = forks_.size() > 1;
        moves_.begin_variation();
    }

    void close() {
        flush_comment();
        moves_.end_variation();
        if (forks_.back() != move_count()) on_main_line_ = false;
        if (dropped_depth_ == forks_.size()) dropped_depth_.reset();
        forks_.pop_back();
    }

    Result<void> read_node(const Node& node) {
        const std::size_t before = move_count();
        if (const auto read = moves_.read_node(node, on_main_line_); !read) return read.failure();
        for (const auto& [name, values] : node.properties)
            if (name == "C") comment_.append(comment_.empty() ? "" : "\n").append(join(values, "\n"));
        if (move_count() != before) awaits_move_ = false;
        if (!awaits_move_) flush_comment();
        return {};
    }

    void drop_line(const Message& why) {
        if (on_main_line_)
            record_.fault = why;
        else if (record_.remarks.size() < most_variation_remarks)
            record_.remarks.push_back(msg("A variation is cut short. {0}", why));
        dropped_depth_ = forks_.size();
    }

    Record& record_;
    MoveReader& moves_;
    std::vector<std::size_t> forks_;  // the move count at each bracket that is open
    std::optional<std::size_t> dropped_depth_;
    bool on_main_line_ = true;
    // A comment before a variation's first move is held back, and attached to that move.
    bool awaits_move_ = false;
    std::string comment_;
};

class GameCollection final : public Collection {
public:
    GameCollection(std::string text, Result<Record> (*read_game)(std::string_view),
                   void (*read_info)(const Node&, Record&))
        : text_(std::move(text)), games_(find_games(text_)), read_game_(read_game), read_info_(read_info) {}

    std::size_t size() const override { return games_.size(); }
    Result<Record> read(std::size_t index) const override { return read_game_(games_[index]); }
    std::string title(std::size_t index) const override {
        Record record;
        read_info_(root_of(games_[index]), record);
        return record_title(record.players, record.result, record.event, record.date);
    }

private:
    std::string text_;
    std::vector<std::string_view> games_;
    Result<Record> (*read_game_)(std::string_view);
    void (*read_info_)(const Node&, Record&);
};

}  // namespace

std::optional<Color> side_of(const Property& property, const PerColor<std::string_view>& names) {
    for (const Color side : both_colors)
        if (names[side] == property.name) return side;
    return std::nullopt;
}

Result<void> read_tree(std::string_view game, Record& record, MoveReader& moves) {
    return TreeReader(record, moves).read(game);
}

void read_game_info(const Node& node, Record& record) {
    for (const auto& [name, values] : node.properties)
        for (const auto& [known, field] : {std::pair{"PB", &record.players[Seat::first]},
                                           {"PW", &record.players[Seat::second]},
                                           {"RE", &record.result},
                                           {"EV", &record.event},
                                           {"DT", &record.date}})
            if (name == known && field->empty()) *field = trim(printable(values.front()));
}

std::unique_ptr<Collection> open_collection(Source source, Result<Record> (*read_game)(std::string_view),
                                            void (*read_info)(const Node&, Record&)) {
    auto games = std::make_unique<GameCollection>(decode(std::move(source)), read_game, read_info);
    return games->size() > 0 ? std::move(games) : nullptr;
}

std::string optional_property(std::string_view name, std::string_view value) {
    return value.empty() ? "" : property(name, value);
}

Result<std::string> write_tree(std::string_view root_properties, const MoveTree& tree,
                               const std::function<Result<std::string>(const MoveTree::Node&)>& write_move) {
    std::string text =
        "(;" + std::string(root_properties) + optional_property("C", tree[MoveTree::root].comment);
    const auto is_fork = [&](MoveTree::Id id) { return tree[id].first_child != tree[id].last_child; };
    std::size_t line_start = text.size();
    for (MoveTree::Id id = tree[MoveTree::root].first_child; id != MoveTree::none;) {
        const auto properties = write_move(tree[id]);
        if (!properties) return properties.failure();
        if (is_fork(tree[id].parent) || text.size() - line_start >= written_line_length) {
            text += '\n';
            line_start = text.size();
        }
        text +=
            (is_fork(tree[id].parent) ? "(;" : ";") + *properties + optional_property("C", tree[id].comment);
        if (tree[id].first_child != MoveTree::none) {
            id = tree[id].first_child;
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
