#include "core/storage/drafts.h"

#include <fmt/format.h>

#include <cstddef>
#include <filesystem>
#include <functional>
#include <system_error>

#include "core/base/text.h"
#include "core/os/files.h"
#include "core/storage/record_file.h"
#include "core/storage/record_output.h"

namespace qiguan {
namespace {

// "games-2-5f0c21aa-": the file, the game's number, and a hash that tells it from games of like names.
std::string draft_prefix(const Origin& origin) {
    constexpr std::size_t longest_stem = 40;
    if (origin.path.empty() || origin.path == "-") return "game-";
    std::error_code error;
    const std::filesystem::path path = std::filesystem::weakly_canonical(origin.path, error);
    const std::size_t hash = std::hash<std::string>()(path.string()) ^ origin.fingerprint;
    return fmt::format("{}-{}-{:08x}-", to_utf8(to_code_points(path.stem().string()).substr(0, longest_stem)),
                       origin.index + 1, hash & 0xffffffff);
}

}  // namespace

std::string drafts_folder() {
    return data_folder() + "/unsaved";
}

bool has_drafts() {
    std::error_code missing;
    return !std::filesystem::is_empty(drafts_folder(), missing) && !missing;
}

Result<std::string> keep_draft(const GameKind& kind, const Record& record) {
    const auto format = writer_for_notes(kind, "", record.format);
    const auto bytes = format ? (*format)->write(record) : format.failure();
    if (!bytes) return bytes.failure();
    if (const auto made = make_folder(drafts_folder()); !made) return made.failure();
    for (int number = 1;; ++number) {
        std::string path = fmt::format("{}/{}{}.{}", drafts_folder(), draft_prefix(record.origin), number,
                                       (*format)->extension);
        const auto written = create_locked(path, *bytes, Access::secret);
        if (written) return path;
        if (std::error_code missing; !std::filesystem::exists(path, missing)) return written.failure();
    }
}

std::optional<std::string> find_draft(const Origin& origin) {
    if (origin.path.empty() || origin.path == "-") return std::nullopt;
    const std::string prefix = draft_prefix(origin);
    std::optional<std::filesystem::directory_entry> latest;
    std::error_code error;
    for (std::filesystem::directory_iterator file(drafts_folder(), error), end; !error && file != end;
         file.increment(error)) {
        std::error_code ignored;
        if (file->path().filename().string().starts_with(prefix) &&
            (!latest || file->last_write_time(ignored) > latest->last_write_time(ignored)))
            latest = *file;
    }
    return latest ? std::optional(latest->path().string()) : std::nullopt;
}

Result<Record> read_draft(const GameKind& kind, const std::string& path, const Record& original) {
    const auto file = open_record_file({&kind}, path);
    auto record = file ? file->read_whole(0) : file.failure();
    if (!record) return record;
    record->origin = original.origin;
    record->has_omissions = original.has_omissions || !original.fault.empty();
    return record;
}

void remove_draft(const std::string& path) {
    std::error_code ignored;
    std::filesystem::remove(path, ignored);
}

}  // namespace qiguan
