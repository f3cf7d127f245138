#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "app/allowed_flags.h"
#include "app/commands.h"
#include "app/records.h"
#include "core/base/text.h"
#include "core/match/match_record.h"
#include "core/os/files.h"
#include "core/storage/file_ending.h"
#include "core/storage/record_output.h"
#include "core/storage/save.h"
#include "core/storage/save_file.h"
#include "core/study/tree_cursor.h"

namespace qiguan::app {
namespace {

Failure holds_several(const RecordFile& file) {
    return fail("The file holds {0} games, and this format holds one. Choose it with --index.", file.size());
}

Result<SavedGame> game_of(const Arguments& arguments, RecordFile& file) {
    if (file.size() > 1 && !arguments.index) return holds_several(file);
    if (file.save && index_from(arguments) == 0) return *std::move(file.save);
    const auto record = file.read_whole(index_from(arguments));
    if (!record) return record.failure();
    auto match = to_match(*file.kind, *record, record->tree.line_end(), config_of(*record));
    if (!match) return match.failure();
    keep_recorded_result(*match, record->result);
    return *std::move(match);
}

// A save holds the secrets of its game, so that of an unfinished one is never printed.
Result<std::string> as_save(const Arguments& arguments, RecordFile& file) {
    const bool is_copy = file.save.has_value();
    const auto game = game_of(arguments, file);
    if (!game) return game.failure();
    if (is_copy && game->has_secrets() && is_stream(arguments.output.empty() ? "-" : arguments.output))
        return fail(
            "This game has hidden pieces, so its save is written only to a file. Name one with --output.");
    return write_save(*game->match, game->link);
}

Result<std::string> as_layout(const Arguments& arguments, RecordFile& file) {
    const Layouts& layouts = *file.kind->layouts;
    if (!file.layout.empty()) return layouts.write_file(file.layout);
    const bool is_save = file.save.has_value();
    const auto game = game_of(arguments, file);
    if (!game) return game.failure();
    Seat seat = seat_from_id(arguments.side, file.kind->seats()).value_or(Seat::first);
    // While a game is under way, the opponent's layout is not for the asking.
    if (is_save && !game->player_view()) return game->record().failure();
    if (!game->match->over()) seat = game->match->lone_human().value_or(seat);
    for (const Ply& ply : game->match->view(seat).log())
        if (const auto [word, text] = split_first_word(ply.entry().action);
            ply.entry().seat == seat && word == "layout")
            return layouts.write_file(text);
    return fail("This game has no layout of {0}.", file.kind->name_of(seat));
}

// Only the first few, as a large collection may have thousands.
void warn_of_remarks(const RecordFile& file, std::size_t index, const Record& record, std::size_t& warned) {
    constexpr std::size_t most_warnings = 20;
    for (const Message& remark : record.remarks)
        if (remark != file.charset_remark && std::ranges::count(file.remarks, remark) == 0 &&
            warned++ < most_warnings)
            warn(file.placed(index, remark));
}

// Without --index, every game of a collection.
Result<void> write_records(const Arguments& arguments, const RecordFile& file, const Catalog& catalog,
                           const std::string& output) {
    const auto format = find_writer(*file.kind, arguments.format);
    if (!format) return format.failure();
    const bool is_one_game = arguments.index || file.size() == 1;
    if (!is_one_game && (*format)->holds_one_game) return holds_several(file);
    const bool is_in_place = is_same_file(file.path, output);
    if (is_in_place && file.is_packed)
        return fail("{0} is an archive, which qiguan only reads. Choose another name.", printable(output));
    const std::size_t first = index_from(arguments);
    if (file.save && first == 0 && file.save->has_secrets() && file.save->player_view()) {
        const auto masked = to_masked_record(*file.save->player_view());
        if (masked)
            warn(
                msg("This game is not over, so its hidden pieces are masked, and the record cannot be "
                    "replayed."));
        const auto text = masked ? (*format)->write(*masked) : masked.failure();
        return text ? write_one_game(catalog, output, *text) : text.failure();
    }
    std::size_t warned = 0;
    std::string all;
    for (std::size_t index = first; index < (is_one_game ? first + 1 : file.size()); ++index) {
        const auto record = file.read_whole(index);
        if (!record) return record.failure();
        warn_of_remarks(file, index, *record, warned);
        if (is_in_place) {
            if (auto whole = check_nothing_is_dropped(*record, output); !whole) return whole;
            if (is_one_game) {
                const auto written = write_record(catalog, output, **format, *record);
                return written ? Result<void>() : written.failure();
            }
        }
        const auto text = (*format)->write(*record);
        if (!text) return Failure{file.placed(index, text.error())};
        // Games of several lines are kept apart by an empty one.
        if (!all.empty() && !all.ends_with("\n\n") &&
            (std::ranges::count(*text, '\n') > 1 || text->starts_with("1.")))
            all += '\n';
        all += *text;
    }
    return is_one_game ? write_one_game(catalog, output, all) : write_output(output, all);
}

// The value of --to that the file's ending stands for, if any.
std::string format_named_by(const Catalog& catalog, std::string_view path) {
    for (const GameKind* kind : catalog) {
        if (const RecordFormat* format = writer_named_by(*kind, path)) return format->id;
        if (names_layout_file(*kind, path)) return kind->layouts->file_format;
    }
    return std::string(path.ends_with(save_extension) ? save_format : "");
}

}  // namespace

int run_convert(const Arguments& given, tui::Context& context) {
    Arguments arguments = given;
    if (arguments.format.empty()) arguments.format = format_named_by(context.catalog, arguments.output);
    const std::string format = to_lower(arguments.format);
    const std::vector<std::string> known = written_formats(context.catalog);
    if (format.empty()) return misused(msg("Name a format with --to. Choose from: {0}.", join(known, ", ")));
    if (std::ranges::count(known, format) == 0)
        return misused(msg("qiguan writes no format \"{0}\". Choose from: {1}.", excerpt(arguments.format),
                           join(known, ", ")));

    auto file = file_from(arguments, context.catalog);
    if (!file) return failed(file.error());
    warn_of_file(*file);
    const bool is_layout = file->kind->layouts && format == file->kind->layouts->file_format;
    const Use use = is_layout ? Use::convert_layout : Use::convert;
    if (const auto heeded = check_flags(arguments, use, context.catalog); !heeded)
        return misused(heeded.error());
    const bool has_secrets = file->save && (file->save->has_secrets() || !file->save->link.empty());
    // The whole output is made before any of it is written.
    const std::string output = arguments.output.empty() ? "-" : arguments.output;
    if (format != save_format && !is_layout) {
        const auto written = write_records(arguments, *file, context.catalog, output);
        return written ? exit_success : failed(written.error());
    }
    const auto bytes = is_layout ? as_layout(arguments, *file) : as_save(arguments, *file);
    if (!bytes) return failed(bytes.error());
    const auto written = write_one_game(context.catalog, output, *bytes,
                                        is_layout || has_secrets ? Access::secret : Access::usual);
    return written ? exit_success : failed(written.error());
}

}  // namespace qiguan::app
