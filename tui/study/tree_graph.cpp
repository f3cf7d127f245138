#include "tui/study/tree_graph.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "tui/translation.h"

namespace qiguan::tui {
namespace {

constexpr std::size_t most_graph_rows = 400;

struct TreeGraph {
    std::vector<std::string> rows;
    Spot place{-1, -1};
};

// Each node takes two cells, the second for the link to its child.
TreeGraph lay_out_tree(const MoveTree& tree, MoveTree::Id top, MoveTree::Id place, int columns) {
    struct Branch {
        MoveTree::Id node;
        int column;
        int parent_row;
    };
    TreeGraph graph;
    for (std::vector<Branch> waiting{{top, 0, 0}}; !waiting.empty() && graph.rows.size() < most_graph_rows;) {
        auto [node, column, parent_row] = waiting.back();
        waiting.pop_back();
        const int row = static_cast<int>(graph.rows.size());
        graph.rows.emplace_back(2 * columns, ' ');
        if (column > 0) {
            for (int above = parent_row + 1; above < row; ++above)
                graph.rows[above][2 * column - 2] =
                    graph.rows[above][2 * column - 2] == ' ' || graph.rows[above][2 * column - 2] == '|'
                        ? '|'
                        : '+';
            graph.rows[row][2 * column - 2] = '`';
            graph.rows[row][2 * column - 1] = '-';
        }
        for (; node != MoveTree::none && column < columns;
             node = tree[node].first_child, ++column, parent_row = row) {
            if (node == place) graph.place = {2 * column, row};
            graph.rows[row][2 * column] = node == place ? '@' : tree[node].comment.empty() ? 'o' : '*';
            if (tree[node].first_child != MoveTree::none) graph.rows[row][2 * column + 1] = '-';
            if (column > 0 && tree[node].next_sibling != MoveTree::none)
                waiting.push_back({tree[node].next_sibling, column, parent_row});
        }
    }
    return graph;
}

std::string in_lines(std::string_view row) {
    constexpr std::string_view ascii = "-|+`o*";
    constexpr std::u32string_view lines = U"─│├╰○◆";
    std::u32string drawn;
    for (const char character : row)
        drawn += ascii.find(character) == std::string_view::npos ? character : lines[ascii.find(character)];
    return to_utf8(drawn);
}

}  // namespace

Section tree_section(const TreeCursor& cursor, int width, int rank) {
    constexpr int most_rows = 7;
    const MoveTree& tree = cursor.record().tree;
    const int columns = (width - 2) / 2;
    MoveTree::Id top = cursor.node();
    for (int back = 0; back < columns / 2 && top != MoveTree::root; ++back) top = tree[top].parent;
    TreeGraph graph = lay_out_tree(tree, top, cursor.node(), columns);
    if (graph.place.y < 0) graph = lay_out_tree(tree, cursor.node(), cursor.node(), columns);
    const int count = static_cast<int>(graph.rows.size());
    return {tr(msg("Tree")), std::min(count, 3), std::min(count, most_rows), rank,
            [graph = std::move(graph), count](Canvas& canvas, Box box) {
                const int first =
                    std::clamp(graph.place.y - box.height / 2, 0, std::max(count - box.height, 0));
                for (int row = first; row < std::min(count, first + box.height); ++row)
                    canvas.write({box.x + 1, box.y + row - first},
                                 canvas.has_lines() ? in_lines(graph.rows[row]) : graph.rows[row]);
                canvas.write(box.corner() + graph.place + Spot{1, -first}, canvas.has_lines() ? "●" : "@",
                             {Foreground::accent, Background::none, true});
            }};
}

}  // namespace qiguan::tui
