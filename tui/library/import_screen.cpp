#include "tui/library/import_screen.h"

#include <cstddef>
#include <stop_token>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "core/library/library_import.h"
#include "core/os/task.h"
#include "tui/translation.h"
#include "tui/widgets/frame.h"
#include "tui/widgets/pager.h"
#include "tui/widgets/text_layout.h"

namespace qiguan::tui {
namespace {

constexpr std::size_t most_import_remarks = 1000;

class ImportScreen final : public Screen {
public:
    ImportScreen(Shell& shell, std::string path)
        : Screen(shell),
          path_(std::move(path)),
          task_(context().loop,
                [this](const std::stop_token& stop, const Task::Deliver& deliver) { run(stop, deliver); }) {}

    void draw(Canvas& canvas) override {
        Frame frame{
            .title = tr(msg("Add games")) + "  " + printable(path_),
            .status = tr(!trouble_.empty()   ? trouble_
                         : !is_done_         ? msg("Adding games...")
                         : totals_.share < 1 ? msg("Stopped. The games that were read are in the library.")
                                             : msg("All files have been read.")),
            .status_colour = trouble_.empty() ? Foreground::plain : Foreground::bad};
        if (!remarks_.empty()) frame.keys.emplace_back(msg("Enter"), msg("all remarks"));
        frame.keys.emplace_back(msg("Esc"), is_done_ ? msg("back") : msg("stop"));
        const Box page = draw_frame(canvas, frame);
        Box room{page.x + 2, page.y + 1, page.width - 4, page.height - 2};
        const auto write_paragraph = [&](const Message& text, Style style) {
            for (const std::string& line : wrap(printable(tr(text)), room.width))
                if (room.y < page.bottom() - 1) canvas.write({room.x, room.y++}, line, style);
        };
        write_progress(canvas, room.corner(), room.width, totals_.share);
        room.y += 2;
        write_paragraph(totals_.summary(), {});
        ++room.y;
        for (std::size_t index = 0; index < remarks_.size() && room.y < page.bottom() - 1; ++index)
            write_paragraph(remarks_[index], {Foreground::faint});
    }

    void on_key(const Key& key) override {
        if (key.leaves()) return is_done_ ? close() : task_.hurry();
        if (!key.confirms() || remarks_.empty()) return;
        std::vector<Passage> passages;
        passages.reserve(remarks_.size());
        for (const Message& remark : remarks_) passages.push_back({.text = remark});
        shell().open<Pager>(msg("Add games"), std::vector<PagerTab>{{{}, [passages] { return passages; }}});
    }

private:
    // On the task's thread.
    void run(const std::stop_token& stop, const Task::Deliver& deliver) {
        std::size_t remarks = 0;
        const auto on_remark = [&](const Message& remark) {
            if (remarks++ < most_import_remarks) deliver([this, remark] { remarks_.push_back(remark); });
        };
        const Library library(context().catalog, [&](const Message& damage) {
            deliver([this, damage] { remarks_.insert(remarks_.begin(), damage); });
        });
        const auto on_progress = [&](const ImportTotals& totals) {
            deliver([this, totals] { totals_ = totals; });
        };
        const auto totals = import_games(
            library, {.paths = {path_}, .on_progress = on_progress, .on_remark = on_remark}, stop);
        deliver([this, totals] {
            is_done_ = true;
            trouble_ = totals.error();
            if (totals) totals_ = *totals;
        });
    }

    std::string path_;
    ImportTotals totals_;
    std::vector<Message> remarks_;
    Message trouble_;
    bool is_done_ = false;
    Task task_;
};

}  // namespace

void open_import(Shell& shell, const std::string& path) {
    shell.open<ImportScreen>(path);
}

}  // namespace qiguan::tui
