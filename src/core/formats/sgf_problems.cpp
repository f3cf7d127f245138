#include "core/formats/sgf_problems.h"

#include <cstddef>

#include "core/formats/sgf.h"

namespace qiguan::sgf {

std::string problems_as_games(std::string_view game) {
    constexpr std::size_t longest_size = 16;
    const std::string size(root_of(game).value("SZ").substr(0, longest_size));
    std::string games;
    std::size_t problem_depth = 0;  // of the variation that is being copied
    Reader reader(game);
    for (auto step = reader.next(); step; step = reader.next()) {
        if (*step == Reader::Step::end) return games;
        const Node& node = reader.node();
        if (problem_depth > 0) {
            games += *step == Reader::Step::node   ? ";" + properties_text(node.properties)
                     : *step == Reader::Step::open ? "("
                                                   : ")";
            if (reader.depth() < problem_depth) problem_depth = 0;
        } else if (*step == Reader::Step::node) {
            const bool has_stones = node.has("AB") || node.has("AW");
            if (has_stones ? reader.depth() == 1 : node.has("B") || node.has("W")) break;
            if (!has_stones) continue;
            problem_depth = reader.depth();
            games += "(;" + (size.empty() || node.has("SZ") ? "" : property("SZ", size));
            games += properties_text(node.properties);
        }
    }
    return {};
}

}  // namespace qiguan::sgf
