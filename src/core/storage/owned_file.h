// A file that one running copy writes again and again. It stays locked, and it never costs another file its
// bytes.
#pragma once

#include <sys/types.h>

#include <string>
#include <string_view>
#include <utility>

#include "core/os/file_writer.h"

namespace qiguan {

class OwnedFile {
public:
    // The first write makes the file. Whatever has that name by then is kept as NAME.~1~, NAME.~2~ ...
    explicit OwnedFile(std::string path) : path_(std::move(path)) {}
    // A file that was just made, or whose content the next write carries on.
    OwnedFile(std::string path, Descriptor lock);

    // A file that was deleted is made again. A failure leaves the last good one in place.
    Result<void> write(std::string_view bytes, Access access);
    // The next write first sets aside what the file holds.
    void start_afresh() { lock_ = Descriptor(); }

    const std::string& path() const { return path_; }
    bool is_held() const { return static_cast<bool>(lock_); }
    // Whether the path still leads to what was last written.
    bool is_intact() const;
    // Whether another program has put a file of its own at the path.
    bool was_replaced() const;
    // Where an older file went.
    Message take_remark() { return std::exchange(remark_, {}); }

private:
    Result<void> write_first(std::string_view bytes, Access access);

    std::string path_;
    Descriptor lock_;
    off_t size_ = 0;
    Message remark_;
};

// True for a link that leads nowhere too.
bool name_is_taken(const std::string& path);

}  // namespace qiguan
