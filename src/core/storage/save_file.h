// The file that a match is saved to. It stays locked, so two running copies never write the same save.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/os/descriptor.h"
#include "core/storage/saved_game.h"

namespace qiguan {

std::string saves_folder();
inline constexpr std::string_view save_extension = ".qiguan";

class SaveFile {
public:
    // A new file in the saves folder, made once there is something to save.
    SaveFile() = default;
    // A file of the player's choice. Whatever has that name already is kept as NAME.~1~, NAME.~2~ ...
    static Result<SaveFile> create(std::string path);
    // The file that the match was read from. If another copy has it, play goes on in a new file.
    static SaveFile resume(std::string path);
    // For a game that is not worth keeping, such as a lesson.
    static SaveFile nowhere();

    // A failure leaves the last good save in place.
    Result<void> write(const MatchState& match, const std::vector<Fields>& link = {});
    // The next game gets a file of its own, and this one's is kept.
    void start_next_game();

    // Empty before the first write, unless the player chose it.
    const std::string& path() const { return path_; }
    // Whether the last write succeeded, and if it failed, why.
    bool saved() const { return saved_; }
    const Message& trouble() const { return trouble_; }
    // Whether there is a file, and it is older than the game.
    bool is_behind() const { return lock_ && !saved_; }
    // What the player should hear once: where an older file went.
    Message take_remark() { return std::exchange(remark_, {}); }

private:
    Result<Descriptor> write_first(const GameKind& kind, const std::string& text);
    Result<Descriptor> write_chosen(const std::string& text);

    std::string path_;
    Descriptor lock_;
    Message trouble_;
    Message remark_;
    bool chosen_ = false;
    bool disabled_ = false;
    bool saved_ = false;
};

}  // namespace qiguan
