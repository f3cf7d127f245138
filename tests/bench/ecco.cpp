// Compares Xiangqi's ECCO codes with those in the tags of master games, as played and in the mirror:
//     build/bench/ecco FILE...
#include "games/xiangqi/openings/ecco.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "core/storage/record_file.h"
#include "games/xiangqi/rules/move_writer.h"
#include "games/xiangqi/xiangqi.h"

namespace qiguan::xiangqi {
namespace {

struct Agreement {
    int games = 0;
    int same_code = 0;
    int same_in_mirror = 0;
    int same_group = 0;  // the letter and the first digit

    void add(const Record& record) {
        const auto tag = std::ranges::find(record.other_tags, "ECCO", &Facts::value_type::first);
        if (tag == record.other_tags.end() || tag->second.size() != 3) return;
        std::vector<Move> moves;
        for (const MoveTree::Id id : record.tree.path_to(record.tree.line_end()))
            moves.push_back(*read_iccs(record.tree[id].action));
        ++games;
        same_code += ecco_code(moves) == tag->second ? 1 : 0;
        same_group += ecco_code(moves).starts_with(tag->second.substr(0, 2)) ? 1 : 0;
        for (Move& move : moves) move = mirrored(move);
        same_in_mirror += ecco_code(moves) == tag->second ? 1 : 0;
    }

    double percent(int count) const { return 100.0 * count / std::max(games, 1); }
};

}  // namespace
}  // namespace qiguan::xiangqi

int main(int count, char** words) {  // NOLINT(bugprone-exception-escape)
    using namespace qiguan;
    if (count < 2) {
        fmt::print(stderr, "Usage: ecco FILE...\n");
        return 2;
    }
    for (const char* path : std::span(words + 1, count - 1)) {
        const auto file = open_record_file({&xiangqi::kind()}, path);
        if (!file) {
            fmt::print(stderr, "{}\n", file.error().english());
            return 1;
        }
        xiangqi::Agreement found;
        for (std::size_t index = 0; index < file->size(); ++index)
            if (const auto record = file->read(index); record && record->setup.position.empty())
                found.add(*record);
        fmt::print(
            "{}: of {} tagged games, {:.1f}% get the same code, {:.1f}% in the mirror, and {:.1f}% "
            "the same group of ten.\n",
            path, found.games, found.percent(found.same_code), found.percent(found.same_in_mirror),
            found.percent(found.same_group));
    }
}
