#include "tui/study/open_record.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <system_error>
#include <utility>

#include "core/base/text.h"
#include "core/match/match_record.h"
#include "core/storage/layout_library.h"
#include "tui/screens/saves.h"
#include "tui/study/review_screen.h"
#include "tui/study/viewer.h"
#include "tui/translation.h"
#include "tui/widgets/filter_list.h"

namespace qiguan::tui {
namespace {

class CollectionScreen final : public FilterListScreen {
public:
    CollectionScreen(Shell& shell, RecordFile file, std::size_t selected)
        : FilterListScreen(shell), file_(std::move(file)), digits_(std::to_string(file_.size()).size()) {
        show_entries(file_.size(), selected);
    }

    void choose(std::size_t index) override {
        chosen_ = index;
        open_viewer(shell(), *file_.kind, file_.read(index));
    }

    // The viewer may have saved a game into the file.
    void on_return() override {
        if (written_at_ == write_time()) return;
        written_at_ = write_time();
        auto file = open_record_file({file_.kind}, file_.path);
        if (!file || !file->games) return;
        file_ = *std::move(file);
        show_entries(file_.size(), std::min(chosen_, file_.size() - 1));
    }

private:
    Frame frame() const override {
        return {.title = tr(file_.kind->title) + "  " +
                         printable(std::filesystem::path(file_.path).filename().string()),
                .status =
                    tr(msg("{0} games. Type a name, a year or a game's number to find one.", file_.size()))};
    }

    Entry entry(std::size_t index) const override {
        return {fmt::format("{:>{}}  {}", index + 1, digits_, file_.games->title(index))};
    }

    std::filesystem::file_time_type write_time() const {
        std::error_code missing;
        return std::filesystem::last_write_time(file_.path, missing);
    }

    RecordFile file_;
    std::size_t digits_;
    std::size_t chosen_ = 0;
    std::filesystem::file_time_type written_at_ = write_time();
};

void offer_layout(Shell& shell, const RecordFile& file) {
    const std::string name = printable(std::filesystem::path(file.path).stem().string());
    const auto keep = [&shell, kind = file.kind, name, text = file.layout] {
        const auto kept = keep_layout(*kind, name, text);
        tell(shell, msg("A layout"),
             {kept ? msg("It is among your layouts now, as \"{0}\".", name) : kept.error()});
    };
    ask(shell, {msg("A layout"),
                {msg("This file holds a layout for {0}, and no game.", file.kind->title)},
                {{msg("Add it to my layouts"), keep}, {msg("No, go back"), [] {}}}});
}

}  // namespace

void open_records(Shell& shell, RecordFile file, std::optional<std::size_t> index) {
    if (file.size() == 1) {
        open_viewer(shell, *file.kind, file.read(index.value_or(0)));
        return;
    }
    const std::size_t selected = std::min(index.value_or(0), file.size() - 1);
    auto& list = shell.open<CollectionScreen>(std::move(file), selected);
    if (index) list.choose(*index);
}

void ask_charset(Shell& shell, const std::function<void(const std::string&)>& take) {
    Rows rows;
    for (const auto& [charset, language] : {std::pair{"UTF-8", Message{}},
                                            {"GB18030", msg("Simplified Chinese")},
                                            {"Big5", msg("Traditional Chinese")},
                                            {"Shift_JIS", msg("charset|Japanese")},
                                            {"EUC-KR", msg("charset|Korean")},
                                            {"Windows-1252", msg("Western European")}})
        rows.push_back({Message::verbatim(charset), [take, name = std::string(charset)] { take(name); },
                        static_cast<char>('1' + rows.size()), language});
    ask(shell, {.title = msg("Reopen in a charset..."), .answers = std::move(rows)});
}

void open_path(Shell& shell, const std::string& path, const std::string& encoding) {
    auto file = open_record_file(shell.context().catalog, path, encoding);
    if (!file) {
        const auto retry = [&shell, path] {
            ask_charset(shell,
                        [&shell, path](const std::string& charset) { open_path(shell, path, charset); });
        };
        ask(shell, {msg("This file cannot be opened"),
                    {file.error()},
                    {{msg("OK"), [] {}}, {msg("Reopen in a charset..."), retry}}});
        return;
    }
    if (!file->layout.empty()) return offer_layout(shell, *file);
    if (!file->save) return open_records(shell, *std::move(file), std::nullopt);
    if (auto record = file->save->record(); record && file->save->match->over())
        return replay_record(shell, *file->save->player_view(), std::move(record));
    resume_save(shell, path);
}

void replay_record(Shell& shell, const SeatView& player, Result<Record> record) {
    open_viewer(shell, player.kind(), std::move(record), player.lone_human().value_or(Seat::first));
}

void review_record(Shell& shell, const SeatView& player, Result<Record> record) {
    open_review(shell, player.kind(), std::move(record), std::nullopt,
                player.lone_human().value_or(Seat::first));
}

}  // namespace qiguan::tui
