// The library's menu: a form to search it, and the way to add files to it.
#pragma once

#include "core/library/library_query.h"
#include "tui/library/explorer_panel.h"
#include "tui/shell.h"

namespace qiguan::tui {

// The form starts with what the query holds.
void open_library(Shell& shell, const LibraryQuery& query = {});
// Asks for a game unless `kind` names one, and opens its start in the viewer, with the Explorer.
void open_explorer(Shell& shell, ExplorerSource source, const GameKind* kind = nullptr);

}  // namespace qiguan::tui
