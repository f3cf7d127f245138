#include "tui/screens/paste.h"

#include <cstddef>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>

#include "core/base/text.h"
#include "tui/study/editor.h"
#include "tui/study/open_record.h"
#include "tui/study/viewer.h"
#include "tui/widgets/popup.h"

namespace qiguan::tui {
namespace {

constexpr std::size_t longest_position_text = 4096;

bool offer_position(Shell& shell, std::string_view text) {
    if (text.size() > longest_position_text) return false;
    for (const GameKind* kind : shell.context().catalog) {
        const auto setup = setup_for_text(*kind, {}, text);
        if (!setup) continue;
        const auto open = [&shell, kind, record = Record{.setup = *setup}] {
            open_viewer(shell, *kind, record);
        };
        ask(shell, {msg("Pasted text"),
                    {msg("This is a position of {0}.", kind->title)},
                    {{msg("Open it"), open}, {msg("No, go back"), [] {}}}});
        return true;
    }
    return false;
}

bool offer_record(Shell& shell, const std::string& text) {
    auto opened = open_record_text(shell.context().catalog, text);
    if (!opened || !opened->games) return false;
    const auto file = std::make_shared<RecordFile>(*std::move(opened));
    ask(shell, {msg("Pasted text"),
                {msg("This is a record of {0}.", file->kind->title)},
                {{msg("Open it"), [&shell, file] { open_records(shell, std::move(*file), std::nullopt); }},
                 {msg("No, go back"), [] {}}}});
    return true;
}

}  // namespace

void offer_paste(Shell& shell, const std::string& text) {
    if (trim(text).empty() || offer_position(shell, text) || offer_record(shell, text)) return;
    tell(shell, msg("Pasted text"), {msg("\"{0}\" is nothing that can be used here.", excerpt(trim(text)))});
}

}  // namespace qiguan::tui
