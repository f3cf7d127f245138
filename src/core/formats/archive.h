// Unpacks zip, 7z and tar archives and gzip, bzip2, xz and zstd streams, in memory.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/result.h"

namespace qiguan {

struct Archive {
    struct Member {
        std::string name;  // its path, in any charset; empty for a compressed stream
        std::string bytes;
    };

    std::vector<Member> members;  // the regular files, in their order
    Message damage;               // what ended the unpacking early
};

// Nothing if the bytes are not packed. Refuses more than limits::file_bytes of content.
Result<std::optional<Archive>> unpack(std::string_view bytes);

}  // namespace qiguan
