#include "tui/study/study_screen.h"

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <string>
#include <system_error>
#include <utility>

#include "core/base/text.h"
#include "core/os/files.h"
#include "core/storage/record_file.h"
#include "core/storage/record_output.h"
#include "tui/screens/help.h"
#include "tui/study/record_commands.h"
#include "tui/translation.h"
#include "tui/widgets/pager.h"

namespace qiguan::tui {
namespace {

bool file_exists(const std::string& path) {
    std::error_code error;
    return std::filesystem::exists(path, error);
}

std::string unused_file_name(const std::string& stem, const std::string& extension) {
    for (int number = 1;; ++number)
        if (std::string name = stem + "-" + std::to_string(number) += "." + extension; !file_exists(name))
            return name;
}

}  // namespace

StudyScreen::StudyScreen(Shell& shell, const GameKind& kind)
    : Screen(shell), kind_(kind), board_(context().painter(kind)) {}

std::vector<KeyBinding> StudyScreen::all_bindings() {
    std::vector<KeyBinding> all = bindings();
    all.insert(all.end(), {{'f', msg("Rotate"), [this] { board_.rotate(kind()); }},
                           {0, msg("Rules"), [this] { open_rules(shell(), kind_); }},
                           {'?', msg("Keys"), [this] { open_key_help(); }},
                           {0, msg("Leave"), [this] { leave(); }}});
    return all;
}

void StudyScreen::on_key(const Key& key) {
    flash_ = {};
    if (on_own_key(key)) return;
    if (key.is(Key::Code::tab)) return open_bindings();
    if (key.leaves()) return leave();
    for (const KeyBinding& binding : all_bindings())
        if (binding.key && key.is(binding.key)) return binding.run();
}

BoardPage StudyScreen::draw_page(Canvas& canvas, const Scene& scene, Overlay overlay, Frame frame) {
    if (!flash_.empty()) {
        frame.status = tr(flash_);
        frame.status_colour = flash_colour_;
    }
    for (const KeyBinding& binding : bindings())
        if (!binding.brief.empty()) frame.keys.emplace_back(binding.key, binding.brief);
    // The lowest window may have room for only the last two, and the first is needed more than Esc.
    const bool is_cramped = canvas.size().height == smallest_window.height;
    if (is_cramped) std::ranges::rotate(frame.keys, frame.keys.begin() + 1);
    frame.keys.emplace_back(msg("Tab"), msg("menu"));
    if (!is_cramped) frame.keys.emplace_back(msg("Esc"), msg("back"));
    BoardPage page = draw_board_page(canvas, board_, scene, std::move(overlay), context().display(), frame);
    side_ = page.side;
    return page;
}

void StudyScreen::flash(Message text, Foreground foreground) {
    flash_ = std::move(text);
    flash_colour_ = foreground;
}

void StudyScreen::report(const Result<void>& result) {
    if (!result) flash(result.error(), Foreground::bad);
}

void StudyScreen::open_menu(Message title, Rows rows) {
    ask(shell(), {.title = std::move(title), .answers = std::move(rows), .place = [this] { return side_; }});
}

void StudyScreen::open_bindings() {
    Rows rows;
    for (const KeyBinding& binding : all_bindings())
        rows.push_back({binding.label, binding.run, binding.key});
    open_menu(msg("Menu"), std::move(rows));
}

void StudyScreen::open_key_help() {
    std::vector<Passage> passages;
    for (const KeyHint& hint : own_key_help())
        passages.push_back({Passage::Kind::item, hint.effect, hint.key});
    passages.push_back({Passage::Kind::item, msg("The menu, with all of these and more:"), msg("Tab")});
    for (const KeyBinding& binding : all_bindings())
        if (binding.key)
            passages.push_back({Passage::Kind::item, binding.label, Message::verbatim({&binding.key, 1})});
    shell().open<Pager>(msg("Keys"), std::vector<PagerTab>{{{}, [passages] { return passages; }}});
}

void StudyScreen::ask_to_write(const Record& record, const std::function<void(Origin)>& written) {
    const auto usual = writer_for_notes(kind_, "");
    if (!usual) return report(usual.failure());
    std::vector<std::string> extensions;
    for (const RecordFormat& format : kind_.formats)
        if (format.write && format.keeps_comments) extensions.push_back("." + format.extension);

    const auto write = [this, record, written](const std::string& path) -> Result<void> {
        const auto origin = save_record(context().catalog, kind_, record, path);
        if (!origin) return origin.failure();
        std::error_code error;
        flash(msg("Saved as {0}.", printable(std::filesystem::absolute(path, error).string())),
              Foreground::good);
        if (written) written(*origin);
        return {};
    };
    const std::string& own_file = record.origin.path;
    const auto own_format = writer_for_notes(kind_, own_file, record.format);
    const bool is_writable = own_format && (*own_format)->id == record.format &&
                             extension_of(own_file) == (*own_format)->extension && file_exists(own_file) &&
                             check_nothing_is_dropped(record, own_file);
    ask_text(shell(), msg("Save as..."),
             msg("A file's name or path. Its ending chooses the format: {0}", join(extensions, " ")),
             is_writable ? own_file : unused_file_name(kind_.id, (*usual)->extension),
             [this, write, own_file](const std::string& typed) -> Result<void> {
                 if (typed.empty() || typed == "-") return fail("Give it a name.");
                 const std::string path = expand_home(typed);
                 if (!file_exists(path)) return write(path);
                 if (std::error_code error; !std::filesystem::is_regular_file(path, error))
                     return fail("Cannot write {0}: it is not a file.", printable(path));
                 const std::size_t games = games_in_file(context().catalog, path);
                 const Message question =
                     games <= 1 ? msg("{0} exists. Replace it?", printable(path))
                     : is_same_file(own_file, path)
                         ? msg("Save this game in its place among the {1} of {0}?", printable(path), games)
                         : msg("Add this game to the {1} of {0}?", printable(path), games);
                 confirm(shell(), question, games <= 1 ? msg("Replace") : msg("Save it there"),
                         [this, write, path] { report(write(path)); });
                 return {};
             });
}

}  // namespace qiguan::tui
