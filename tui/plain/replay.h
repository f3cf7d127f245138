// The viewer a line at a time, without curses: for screen readers, dumb terminals and scripts.
#pragma once

#include <cstddef>

#include "core/storage/record_file.h"
#include "tui/context.h"

namespace qiguan::tui {

class LineInput;

// Reads commands from standard input until `quit` or its end. Given none, it prints the whole game.
Result<void> replay_plain(Context& context, RecordFile file, std::size_t index);
// The same, on input that others read too.
Result<void> replay_plain(Context& context, RecordFile file, std::size_t index, LineInput& input);

}  // namespace qiguan::tui
