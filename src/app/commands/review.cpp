#include "tui/plain/review.h"

#include <unistd.h>

#include <array>
#include <cmath>
#include <cstdio>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "app/allowed_flags.h"
#include "app/commands.h"
#include "app/engine_flag.h"
#include "app/records.h"
#include "core/match/match_record.h"
#include "core/storage/record_output.h"
#include "core/study/progress.h"
#include "tui/study/advice.h"
#include "tui/translation.h"

namespace qiguan::app {
namespace {

ReviewPlan plan_from(const Arguments& arguments) {
    ReviewPlan plan{.seed = arguments.seed.value_or(0)};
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

void print_json(const GameKind& kind, const Review& review) {
    constexpr std::array grade_ids{"good", "inaccuracy", "mistake", "blunder"};
    nlohmann::ordered_json json{{"accuracy", nlohmann::ordered_json::object()},
                                {"moves", nlohmann::ordered_json::array()}};
    for (const Seat seat : kind.seats())
        if (const auto accuracy = review.accuracy(seat))
            json["accuracy"][std::string(seat_id(seat))] = std::round(10 * *accuracy) / 10;
    for (const JudgedMove& move : review.moves) {
        nlohmann::ordered_json judged{
            {"ply", move.number},
            {"side", seat_id(move.seat)},
            {"move", move.action()},
            {"best", move.best.actions.front()},
            {"grade", move.is_best() ? "best" : grade_ids[static_cast<std::size_t>(move.grade())]},
            {"loss", std::round(1000 * move.loss) / 1000}};
        if (move.grade() != Grade::sound) {
            judged["motif"] = move.explanation.motif;
            judged["reason"] = tui::tr(move.explanation.reason);
            judged["refutation"] = move.explanation.refutation;
        }
        json["moves"].push_back(std::move(judged));
    }
    std::puts(json.dump().c_str());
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
    if (arguments.json && arguments.output == "-")
        return misused(msg("--json and --output - both need standard output."));
    const std::size_t index = index_from(arguments);
    // Each move is judged on what its player knew, so one's own can be reviewed while the game has secrets.
    const bool is_secret = file->save && index == 0 && file->save->has_secrets() && file->save->whole() &&
                           file->save->player_view() && arguments.output.empty();
    ReviewPlan plan = plan_from(arguments);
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
    const auto engines = context.make_reviewers(kind, *engine);
    const auto review =
        review_game(kind, *record, last, engines, plan, {}, is_watched ? show_progress : nullptr);
    if (is_watched) std::fprintf(stderr, "\r%50s\r", "");
    if (!review) return failed(file->placed(index, review.error()));

    const tui::Advice advice(kind, *record, last, context.notation(kind));
    if (const auto kept =
            keep_own_mistakes(kind, *record, *review, [](const Message& damage) { failed(damage); });
        !kept)
        failed(kept.error());
    if (arguments.json)
        print_json(kind, *review);
    else if (arguments.output != "-")
        tui::print_review(kind, advice, *review, *record, plan.only);
    if (arguments.output.empty()) return exit_success;
    std::fflush(stdout);
    const auto written = write_record(context.catalog, arguments.output, **format, advice.annotated(*review));
    return written ? exit_success : failed(written.error());
}

}  // namespace qiguan::app
