// The file that a match is saved to. It stays locked, so two running copies never write the same save.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/storage/owned_file.h"
#include "core/storage/saved_game.h"

namespace qiguan {

std::string saves_folder();
inline constexpr std::string_view save_extension = ".qiguan";

class SaveFile {
public:
    // A new file in the saves folder, made once there is something to save.
    SaveFile() = default;
    // A file of the player's choice. Whatever has that name already is kept as NAME.~1~, NAME.~2~ ...
    // If its ending names a record format, it gets the record, and the save goes to the saves folder.
    static Result<SaveFile> create(std::string path);
    // The file that the match was read from. If it cannot be locked, play goes on in a new file.
    static SaveFile resume(std::string path);
    // For a game that is not worth keeping, such as a lesson.
    static SaveFile nowhere();

    // A failure leaves the last good save in place.
    Result<void> write(const MatchState& match, const std::vector<Fields>& link = {});
    // The next game gets a file of its own, and this one's is kept.
    void start_next_game();

    // Empty before the first write, unless the player chose it.
    const std::string& path() const { return file_.path(); }
    // Whether the path leads to the save, or to the record that is written beside it.
    bool writes_to(const std::string& path) const;
    // Whether the last write succeeded, and if it failed, why.
    bool saved() const { return saved_; }
    const Message& trouble() const { return trouble_; }
    // Whether there is a file, and it is older than the game.
    bool is_behind() const { return file_.is_held() && !saved_; }
    // Whether the last write succeeded, and nobody has deleted or cut the file since.
    bool is_current() const {
        return saved_ && trouble_.empty() && file_.is_intact() &&
               (!record_ || !record_->is_held() || record_->is_intact());
    }
    // What the player should hear once: where an older file went.
    Message take_remark();

private:
    Result<void> write_save_file(const MatchState& match, const std::vector<Fields>& link);
    Result<void> write_new_autosave(const GameKind& kind, const std::string& text, Access access);
    Result<void> write_record_file(const MatchState& match);

    OwnedFile file_{""};
    std::optional<OwnedFile> record_;
    Message trouble_;
    Message remark_;
    bool chosen_ = false;
    bool resumed_ = false;
    bool keeps_original_ = false;
    bool disabled_ = false;
    bool saved_ = false;
};

}  // namespace qiguan
