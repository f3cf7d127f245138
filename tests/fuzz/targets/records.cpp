// Each record format, and layout files. What is read must be playable, and must survive being written.
#include <algorithm>
#include <cstddef>
#include <deque>
#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include "core/base/encoding.h"
#include "core/formats/archive.h"
#include "core/match/match_record.h"
#include "core/os/files.h"
#include "core/study/tree_cursor.h"
#include "games/catalog.h"
#include "tests/fuzz/targets/target.h"
#include "tests/support/public_data.h"
#include "tests/support/sample_records.h"

namespace qiguan::fuzz {
namespace {

// A collection's games are all read alike.
constexpr std::size_t games_tried = 3;
constexpr std::size_t longest_seed = 16 << 10;

std::vector<std::string> main_line(const Record& record) {
    std::vector<std::string> actions;
    for (const MoveTree::Id node : record.tree.path_to(record.tree.line_end()))
        actions.push_back(record.tree[node].action);
    return actions;
}

void write_and_read_again(const RecordFormat& format, const Record& record) {
    const auto bytes = format.write(record);
    if (!bytes || record.tree.move_count() == 0) return;
    const Record again = sure(sure(format.open({*bytes}))->read(0));
    insist(again.fault.empty() && main_line(again) == main_line(record), "this reads back whole:\n" + *bytes);
}

bool read_game(const GameKind& kind, const RecordFormat& format, const Collection& games, std::size_t index) {
    games.title(index);
    const auto record = games.read(index);
    if (!record) return refused(record.error());
    if (format.write) write_and_read_again(format, *record);
    sure(TreeCursor::open(kind, *record));
    sure(to_match(kind, *record, record->tree.line_end(), config_of(*record)));
    return record->fault.empty() || refused(record->fault);
}

bool read_records(const GameKind& kind, const RecordFormat& format, std::string_view bytes) {
    format.recognise(bytes, decode_text(bytes));
    // The same bytes stand for any file that a format looks for beside its own.
    const auto games =
        format.open({std::string(bytes), [bytes](std::string_view) { return std::string(bytes); }});
    if (!games) return refused(games.error());
    bool accepted = (*games)->size() > 0;
    for (std::size_t index = 0; index < std::min((*games)->size(), games_tried); ++index)
        accepted &= read_game(kind, format, **games, index);
    return accepted;
}

// The small files of the public data with that extension, and the starts of the others.
Seeds public_files(const GameKind& kind, const std::string& extension) {
    Seeds files;
    std::error_code missing;
    for (const auto& file :
         std::filesystem::recursive_directory_iterator(testing::public_data() + "/" + kind.id, missing))
        if (file.path().extension() == "." + extension)
            files.push_back(sure(read_start(file.path(), longest_seed)));
    std::ranges::sort(files);
    return files;
}

Seeds record_seeds(const GameKind& kind, const RecordFormat& format) {
    Seeds seeds = public_files(kind, format.extension);
    std::erase_if(seeds, [&](const std::string& bytes) { return !read_records(kind, format, bytes); });
    if (const std::string sample = testing::sample_record(format.id); !sample.empty())
        seeds.push_back(sample);
    if (!format.write) return seeds;
    for (const Match& match : sample_matches(kind)) {
        Record record = sure(to_record(match));
        record.players = {"甲", "B"};
        record.tree.comment(record.tree.line_end()) = "好棋 ]} \"";
        if (auto bytes = format.write(record)) seeds.push_back(*std::move(bytes));
    }
    return seeds;
}

bool read_archive(std::string_view bytes) {
    const auto unpacked = unpack(bytes);
    if (!unpacked) return refused(unpacked.error());
    return *unpacked && (*unpacked)->damage.empty();
}

Seeds archive_seeds() {
    Seeds seeds;
    for (const char* name : {"a.zip", "a.7z", "a.tar.gz", "a.tar.xz", "a.gz"})
        seeds.push_back(testing::packed_as(name, {{"a.sgf", "(;GM[1];B[aa])"}}));
    return seeds;
}

bool read_layouts(std::string_view bytes) {
    bool accepted = false;
    for (const GameKind* kind : catalog()) {
        if (!kind->layouts) continue;
        const Layouts& layouts = *kind->layouts;
        const auto text = layouts.read(bytes);
        accepted |= text || refused(text.error());
        if (text) insist(sure(layouts.read(layouts.write_file(*text))) == *text, "a layout reads back");
    }
    return accepted;
}

Seeds layout_seeds() {
    Seeds seeds;
    for (const GameKind* kind : catalog())
        if (kind->layouts)
            for (const NamedLayout& layout : kind->layouts->shipped)
                seeds.insert(seeds.end(), {layout.text, kind->layouts->write_file(layout.text)});
    return seeds;
}

}  // namespace

std::vector<Target> record_targets() {
    std::vector<Target> targets{{"archive", read_archive, archive_seeds}};
    for (const GameKind* kind : catalog())
        for (const RecordFormat& format : kind->formats)
            targets.push_back(
                {kind->id + "-" + format.id,
                 [kind, &format](std::string_view bytes) { return read_records(*kind, format, bytes); },
                 [kind, &format] { return record_seeds(*kind, format); }});
    return targets;
}

Target layout_target() {
    return {"layout", read_layouts, layout_seeds};
}

}  // namespace qiguan::fuzz
