#include "tui/plain/review.h"

#include <unistd.h>

#include <cstdio>
#include <optional>
#include <string>

#include "app/allowed_flags.h"
#include "app/commands.h"
#include "app/engine_flag.h"
#include "app/records.h"
#include "core/base/random.h"
#include "core/match/match_record.h"
#include "core/storage/record_output.h"
#include "tui/study/advice.h"

namespace qiguan::app {
namespace {

ReviewPlan plan_from(const Arguments& arguments, const tui::Context& context) {
    ReviewPlan plan{.threads = context.threads(), .seed = arguments.seed.value_or(fresh_seed())};
    if (arguments.move_time) plan.move_time = Milliseconds(*arguments.move_time);
    return plan;
}

// On standard error, and only for a person to see. It starts at the margin, wherever the echo of a key
// has left the cursor.
void show_progress(const Review& review) {
    constexpr int bar_width = 40;
    const auto filled = static_cast<std::size_t>(review.share_done * bar_width);
    std::fprintf(stderr, "\r[%-*s] %3.0f%%\r", bar_width, std::string(filled, '#').c_str(),
                 100 * review.share_done);
}

}  // namespace

int run_review(const Arguments& arguments, tui::Context& context) {
    const auto file = file_from(arguments, context.catalog);
    if (!file) return failed(file.error());
    warn_of_file(*file);
    const GameKind& kind = *file->kind;
    if (const auto heeded = check_flags(arguments, Use::review, {&kind}); !heeded)
        return misused(heeded.error());
    if (!arguments.format.empty() && arguments.output.empty())
        return misused(msg("--to names the format of --output, which is missing."));
    const std::size_t index = index_from(arguments);
    // Each move is judged on what its player knew, so one's own can be reviewed while the game has secrets.
    const bool is_secret = file->save && index == 0 && file->save->has_secrets() && file->save->whole() &&
                           file->save->player_view() && arguments.output.empty();
    ReviewPlan plan = plan_from(arguments, context);
    if (is_secret) plan.only = file->save->match->lone_human();
    const auto record = is_secret ? to_record(*file->save->whole()) : file->read_whole(index);
    if (!record) return failed(record.error());
    const auto engine = engine_from(arguments, kind, context.settings);
    if (!engine) return misused(engine.error());
    const auto format =
        arguments.format.empty()
            ? writer_for_notes(kind, arguments.output,
                               is_same_file(file->path, arguments.output) ? record->format : "")
            : find_writer(kind, arguments.format);
    if (!arguments.output.empty() && !format) return misused(format.error());
    if (!arguments.output.empty() && !(*format)->keeps_comments)
        return misused(msg("The format {0} has no room for comments.", (*format)->id));
    if (file->size() > 1 && !arguments.index)
        failed(msg("The file holds {0} games. This is the first; --index chooses another.", file->size()));

    const bool is_watched = isatty(STDERR_FILENO) && !arguments.plain;
    const MoveTree::Id last = record->tree.line_end();
    const auto review = review_game(kind, *record, last, *context.make_engine(kind, *engine), plan, {},
                                    is_watched ? show_progress : nullptr);
    if (is_watched) std::fprintf(stderr, "\r%50s\r", "");
    if (!review) return failed(file->placed(index, review.error()));

    const tui::Advice advice(kind, *record, last, context.notation(kind));
    if (arguments.output != "-") tui::print_review(kind, advice, *review, *record, plan.only);
    if (arguments.output.empty()) return exit_success;
    std::fflush(stdout);
    const auto written = write_record(context.catalog, arguments.output, **format, advice.annotated(*review));
    return written ? exit_success : failed(written.error());
}

}  // namespace qiguan::app
