// From a file to the screen that suits it: the viewer, the list of a collection, or a game to resume.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>

#include "core/storage/record_file.h"
#include "tui/shell.h"

namespace qiguan::tui {

// Without an index a collection opens as a list. The file must hold records.
void open_records(Shell& shell, RecordFile file, std::optional<std::size_t> index);
// Any file, or says why it cannot. An unfinished save is resumed, and a finished one replayed.
void open_path(Shell& shell, const std::string& path, const std::string& encoding = {});
// Offers the usual charsets of records.
void ask_charset(Shell& shell, const std::function<void(const std::string&)>& take);

// These show a match's record with the player's side at the bottom.
void replay_record(Shell& shell, const SeatView& player, Result<Record> record);
void review_record(Shell& shell, const SeatView& player, Result<Record> record);

}  // namespace qiguan::tui
