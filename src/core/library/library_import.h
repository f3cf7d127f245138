// Adds files and folders to the library, a batch of games to a transaction. So memory stays bounded, other
// programs get their turn, and a kill loses only the batch in hand.
#pragma once

#include <cstddef>
#include <functional>
#include <stop_token>
#include <string>
#include <vector>

#include "core/library/library.h"

namespace qiguan {

struct ImportTotals {
    double share = 0;  // of the files' bytes that have been read
    std::size_t added = 0;
    std::size_t known = 0;    // games that the library had already
    std::size_t refused = 0;  // bad files, and bad games of good files

    Message summary() const;
};

struct ImportRequest {
    std::vector<std::string> paths;
    const GameKind* kind = nullptr;  // if set, files are read only as this game's
    std::string encoding;
    std::function<void(const ImportTotals&)> on_progress;  // a few times a second
    // Hears of all that is left out, by name, and of charsets that were only guessed.
    std::function<void(const Message&)> on_remark;
};

// Fails only if the library cannot be written. If it is stopped, what has been read is added.
Result<ImportTotals> import_games(const Library& library, const ImportRequest& request,
                                  const std::stop_token& stop = {});

}  // namespace qiguan
