#include <algorithm>

#include "app/allowed_flags.h"
#include "app/commands.h"
#include "app/records.h"
#include "core/base/text.h"
#include "core/match/match_record.h"
#include "core/storage/save.h"
#include "core/study/tree_cursor.h"

namespace qiguan::app {
namespace {

Result<Match> match_of(const Arguments& arguments, RecordFile& file) {
    if (file.size() > 1 && !arguments.index)
        return fail("The file holds {0} games, and this format holds one. Choose it with --index.",
                    file.size());
    if (file.save && index_from(arguments) == 0) return *std::move(file.save);
    const auto record = file.read_whole(index_from(arguments));
    if (!record) return record.failure();
    auto match = to_match(*file.kind, *record, record->tree.line_end(), config_of(*record));
    if (match) keep_stated_result(*match, record->result);
    return match;
}

Result<std::string> as_save(const Arguments& arguments, RecordFile& file) {
    const auto match = match_of(arguments, file);
    if (!match) return match.failure();
    return write_save(*match);
}

Result<std::string> as_layout(const Arguments& arguments, RecordFile& file) {
    const Layouts& layouts = *file.kind->layouts;
    if (!file.layout.empty()) return layouts.write_file(file.layout);
    const auto match = match_of(arguments, file);
    if (!match) return match.failure();

    // While a game is under way, the opponent's layout is not for the asking.
    const std::optional<Seat> own = match->over() ? std::nullopt : match->config().lone_human();
    const Seat seat = own.value_or(seat_from_id(arguments.side).value_or(Seat::first));
    for (const Ply& ply : match->log())
        if (const auto [word, text] = split_first_word(ply.entry.action);
            ply.entry.seat == seat && word == "layout")
            return layouts.write_file(text);
    return fail("This game has no layout of {0}.", file.kind->side_names[seat]);
}

// Without --index, every game of a collection.
Result<std::string> as_records(const Arguments& arguments, const RecordFile& file) {
    const auto format = find_writer(*file.kind, arguments.format);
    if (!format) return format.failure();
    const std::size_t first = index_from(arguments);
    std::string all;
    for (std::size_t index = first; index < (arguments.index ? first + 1 : file.size()); ++index) {
        const auto record = file.read_whole(index);
        if (!record) return record.failure();
        const auto text = (*format)->write(*record);
        if (!text) return Failure{file.placed(index, text.error())};
        // Games of several lines are kept apart by an empty one.
        if (!all.empty() && std::ranges::count(*text, '\n') > 1 && !all.ends_with("\n\n")) all += '\n';
        all += *text;
    }
    return all;
}

}  // namespace

int run_convert(const Arguments& arguments, tui::Context& context) {
    const std::string format = to_lower(arguments.format);
    const std::vector<std::string> known = written_formats(context.catalog);
    if (format.empty()) return misused(msg("Name a format with --to. Choose from: {0}.", join(known, ", ")));
    if (std::ranges::count(known, format) == 0)
        return misused(msg("qiguan writes no format \"{0}\". Choose from: {1}.", excerpt(arguments.format),
                           join(known, ", ")));

    auto file = file_from(arguments, context.catalog);
    if (!file) return failed(file.error());
    warn_of_charset(*file);
    const bool is_layout = file->kind->layouts && format == file->kind->layouts->file_format;
    const Use use = is_layout ? Use::convert_layout : Use::convert;
    if (const auto heeded = check_flags(arguments, use, context.catalog); !heeded)
        return misused(heeded.error());
    // The whole output is made before any of it is written.
    const auto bytes = format == save_format ? as_save(arguments, *file)
                       : is_layout           ? as_layout(arguments, *file)
                                             : as_records(arguments, *file);
    if (!bytes) return failed(bytes.error());
    const auto written = write_output(arguments.output.empty() ? "-" : arguments.output, *bytes);
    return written ? exit_success : failed(written.error());
}

}  // namespace qiguan::app
