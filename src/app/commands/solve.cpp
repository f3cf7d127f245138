#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>

#include "app/allowed_flags.h"
#include "app/commands.h"
#include "app/match_flags.h"
#include "app/stdio_channel.h"
#include "core/base/encoding.h"
#include "core/formats/archive.h"
#include "core/storage/record_file.h"

namespace qiguan::app {
namespace {

// Of the games that have a solver, the one whose formats are surest of the file, and then the one whose usual
// ending it has. A file that tells nothing is taken for bare positions, to be solved exactly.
const GameKind& game_to_solve(const Catalog& catalog, std::string_view text, const std::string& extension) {
    constexpr std::size_t telling_bytes = 4096;
    const std::string_view start = text.substr(0, telling_bytes);
    const auto claim = [&](const GameKind* kind) {
        Likelihood surest = Likelihood::no;
        for (const RecordFormat& format : kind->formats)
            if (format.recognise) surest = std::max(surest, format.recognise(start, start));
        return std::tuple(kind->solve != nullptr, surest, kind->formats.front().extension == extension,
                          !kind->solves_in_time);
    };
    return *std::ranges::max(catalog, {}, claim);
}

// A packed file counts as the one file in it.
Result<std::string> read_problem_file(StdioChannel& channel, const std::string& path) {
    auto bytes = channel.read_file(path);
    if (!bytes) return bytes;
    auto archive = unpack(*bytes);
    if (!archive) return fail("{0}: {1}", path, archive.error());
    if (!*archive) return bytes;
    if (!(*archive)->damage.empty()) return fail("{0}: {1}", path, (*archive)->damage);
    if ((*archive)->members.size() != 1)
        return fail("{0}: solve takes one file at a time. Unpack the archive.", path);
    return std::move((*archive)->members.front().bytes);
}

}  // namespace

int run_solve(const Arguments& arguments, tui::Context& context) {
    StdioChannel channel;
    const auto bytes = read_problem_file(channel, arguments.file);
    const std::string text = bytes ? decode_record(*bytes, arguments.encoding).text : "";
    const GameKind& kind = game_to_solve(context.catalog, text, extension_of(arguments.file));
    if (const auto heeded = check_flags(
            arguments, kind.solves_in_time || !bytes ? Use::solve_in_time : Use::solve, context.catalog);
        !heeded)
        return misused(heeded.error());
    if (!bytes) return failed(bytes.error());
    const auto solved = kind.solve(text, limits_from(arguments), channel);
    return solved ? exit_success : failed(msg("{0}: {1}", arguments.file, solved.error()));
}

}  // namespace qiguan::app
