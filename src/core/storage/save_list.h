// The saves in the saves folder.
#pragma once

#include <ctime>
#include <string>
#include <string_view>
#include <vector>

#include "core/storage/save.h"

namespace qiguan {

struct ListedSave {
    std::string path;
    std::string name;  // the player's own; empty for an autosave
    std::timespec modified{};
    Result<SaveSummary> summary;

    bool is_unfinished() const { return summary && !summary->over; }
};

// The newest first.
std::vector<ListedSave> list_saves(const Catalog& catalog);

// Where a save of that name belongs.
Result<std::string> named_save_path(std::string_view name);
// Refuses a save that a running copy has open.
Result<void> delete_save(const std::string& path);

// Reads a save file. An error names the file.
Result<SavedGame> load_save(const Catalog& catalog, const std::string& path);

}  // namespace qiguan
