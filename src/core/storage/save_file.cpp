#include "core/storage/save_file.h"

#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstddef>
#include <ctime>
#include <filesystem>
#include <system_error>

#include "core/base/encoding.h"
#include "core/base/text.h"
#include "core/os/files.h"
#include "core/storage/file_ending.h"
#include "core/storage/record_output.h"
#include "core/storage/save.h"

namespace qiguan {
namespace {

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
    if (std::error_code missing; !is_stream(path) && std::filesystem::exists(path, missing))
        if (const auto lock = lock_file(path); !lock) return lock.failure();
    SaveFile file;
    file.file_ = OwnedFile(std::move(path));
    file.chosen_ = true;
    return file;
}

SaveFile SaveFile::resume(std::string path) {
    SaveFile file;
    if (std::error_code missing; is_stream(path) || !std::filesystem::exists(path, missing)) return file;
    auto lock = lock_file(path);
    if (!lock) {
        file.remark_ = msg("{0} You play on in a copy.", lock.error());
        return file;
    }
    file.chosen_ = !path.starts_with(saves_folder());
    file.resumed_ = file.saved_ = true;
    // Bytes that do not decode would be lost in the next write, so the file as it is now is set aside.
    const auto bytes = read_file(path);
    file.keeps_original_ =
        bytes && !is_utf8(*bytes) && decode_text(*bytes).find(undecoded_byte) != std::string::npos;
    file.file_ = OwnedFile(std::move(path), *std::move(lock));
    return file;
}

SaveFile SaveFile::nowhere() {
    SaveFile file;
    file.disabled_ = true;
    return file;
}

Result<void> SaveFile::write(const MatchState& match, const std::vector<Fields>& link) {
    if (chosen_ && !resumed_ && writer_named_by(match.kind(), path())) {
        if (auto allowed = check_not_collection({&match.kind()}, path()); !allowed) {
            trouble_ = allowed.error();
            return allowed;
        }
        record_ = std::exchange(file_, OwnedFile(""));
        chosen_ = false;
    }
    const auto is_empty = [&match](Seat seat) { return match.view(seat).log().empty(); };
    const bool untouched = link.empty() && std::ranges::all_of(match.seats(), is_empty);
    if (disabled_ || (path().empty() && !record_ && untouched)) return {};

    auto written = write_save_file(match, link);
    saved_ = static_cast<bool>(written);
    trouble_ = written.error();
    // The game is safe without its record, so that failure holds no move up.
    if (written && record_) trouble_ = write_record_file(match).error();
    return written;
}

Result<void> SaveFile::write_save_file(const MatchState& match, const std::vector<Fields>& link) {
    const std::string text = write_save(match, link);
    const bool has_secrets = !link.empty() || match.status().secrecy != Secrecy::none;
    const Access access = has_secrets ? Access::secret : Access::usual;
    if (file_.was_replaced()) {
        remark_ = msg("Another program has replaced {0}, so you play on in a copy.", printable(path()));
        file_ = OwnedFile("");
        chosen_ = false;
    }
    if (std::exchange(keeps_original_, false)) file_.start_afresh();
    if (!chosen_)
        if (auto made = make_folder(saves_folder()); !made) return made;
    return path().empty() ? write_new_autosave(match.kind(), text, access) : file_.write(text, access);
}

Result<void> SaveFile::write_new_autosave(const GameKind& kind, const std::string& text, Access access) {
    for (;;) {
        const std::string path = unused_save_path(kind);
        auto lock = create_locked(path, text, access);
        if (lock) {
            file_ = OwnedFile(path, *std::move(lock));
            return {};
        }
        // Another copy may have taken the name in the same moment.
        if (!name_is_taken(path)) return lock.failure();
    }
}

// A game with secrets has no record until it is over.
Result<void> SaveFile::write_record_file(const MatchState& match) {
    const auto record = record_of(match);
    if (!record) return {};
    const auto bytes = writer_named_by(match.kind(), record_->path())->write(*record);
    return bytes ? record_->write(*bytes, Access::usual) : bytes.failure();
}

bool SaveFile::writes_to(const std::string& path) const {
    std::error_code missing;
    return std::filesystem::equivalent(path, file_.path(), missing) ||
           (record_ && std::filesystem::equivalent(path, record_->path(), missing));
}

Message SaveFile::take_remark() {
    std::vector remarks{std::exchange(remark_, {}), file_.take_remark(),
                        record_ ? record_->take_remark() : Message{}};
    std::erase_if(remarks, [](const Message& remark) { return remark.empty(); });
    return remarks.empty() ? Message{} : joined(remarks, Message::verbatim(" "));
}

void SaveFile::start_next_game() {
    saved_ = false;
    if (record_) record_->start_afresh();
    file_.start_afresh();
    if (!chosen_) file_ = OwnedFile("");
}

}  // namespace qiguan
