#include "core/storage/save_file.h"

#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <ctime>
#include <filesystem>
#include <system_error>

#include "core/base/text.h"
#include "core/os/files.h"
#include "core/storage/save.h"

namespace qiguan {
namespace {

bool name_is_taken(const std::string& path) {
    struct stat facts {};
    return lstat(path.c_str(), &facts) == 0;
}

std::string unused_save_path(const GameKind& kind) {
    const std::time_t now = std::time(nullptr);
    std::tm local{};
    std::array<char, 32> stamp{};
    std::strftime(stamp.data(), stamp.size(), "-%Y%m%d-%H%M%S", localtime_r(&now, &local));
    for (int number = 1;; ++number) {
        std::string path = saves_folder() + "/" + kind.id + stamp.data();
        if (number > 1) path += "-" + std::to_string(number);
        path += save_extension;
        if (!name_is_taken(path)) return path;
    }
}

}  // namespace

std::string saves_folder() {
    return data_folder() + "/saves";
}

Result<SaveFile> SaveFile::create(std::string path) {
    if (path == "-") return fail("A game is saved in a file, and not to standard output.");
    if (std::error_code missing; std::filesystem::is_regular_file(path, missing))
        if (const auto lock = lock_file(path); !lock) return lock.failure();
    SaveFile file;
    file.path_ = std::move(path);
    file.chosen_ = true;
    return file;
}

SaveFile SaveFile::resume(std::string path) {
    SaveFile file;
    if (std::error_code missing; !std::filesystem::is_regular_file(path, missing)) return file;
    auto lock = lock_file(path);
    if (!lock) {
        file.remark_ = msg("Another running qiguan has this save open, so you play on in a copy.");
        return file;
    }
    file.lock_ = *std::move(lock);
    file.chosen_ = !path.starts_with(saves_folder());
    file.path_ = std::move(path);
    file.saved_ = true;
    return file;
}

SaveFile SaveFile::nowhere() {
    SaveFile file;
    file.disabled_ = true;
    return file;
}

Result<void> SaveFile::write(const MatchState& match, const std::vector<Fields>& link) {
    const auto is_empty = [&match](Seat seat) { return match.view(seat).log().empty(); };
    const bool untouched = link.empty() && std::ranges::all_of(match.seats(), is_empty);
    if (disabled_ || (path_.empty() && untouched)) return {};

    const std::string text = write_save(match, link);
    auto written = lock_ ? write_locked(path_, text, Existing::replace_own) : write_first(match.kind(), text);
    saved_ = static_cast<bool>(written);
    trouble_ = written.error();
    if (!written) return written.failure();
    lock_ = *std::move(written);
    return {};
}

Result<Descriptor> SaveFile::write_first(const GameKind& kind, const std::string& text) {
    if (chosen_) return write_chosen(text);
    if (const auto made = make_folder(saves_folder()); !made) return made.failure();
    for (;;) {
        const std::string path = unused_save_path(kind);
        auto written = write_locked(path, text, Existing::refuse);
        if (written) path_ = path;
        // Another copy may have taken the name in the same moment.
        if (written || !name_is_taken(path)) return written;
    }
}

// An older file of that name gets a second name first, and keeps its own until the new one is complete.
Result<Descriptor> SaveFile::write_chosen(const std::string& text) {
    namespace fs = std::filesystem;
    std::error_code error;
    if (!fs::is_regular_file(path_, error)) return write_locked(path_, text, Existing::refuse);
    const auto lock = lock_file(path_);
    if (!lock) return lock.failure();
    if (fs::is_empty(path_, error)) return write_locked(path_, text, Existing::replace_own);

    std::string kept;
    for (int number = 1; kept.empty() || name_is_taken(kept); ++number)
        kept = path_ + ".~" + std::to_string(number) + "~";
    fs::create_hard_link(fs::canonical(path_, error), kept, error);
    if (error) fs::copy_file(path_, kept, error);
    auto written = error ? fail("Cannot write {0}: {1}.", printable(path_), system_error(error.value()))
                         : write_locked(path_, text, Existing::replace_own);
    if (written)
        remark_ = msg("The file that had this name is kept as {0}.", printable(kept));
    else
        fs::remove(kept, error);
    return written;
}

void SaveFile::start_next_game() {
    lock_ = Descriptor();
    saved_ = false;
    if (!chosen_) path_.clear();
}

}  // namespace qiguan
