// The members of Viewer that change its record, save it or copy it.
#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "core/storage/drafts.h"
#include "tui/study/comment_editor.h"
#include "tui/study/open_record.h"
#include "tui/study/viewer.h"
#include "tui/translation.h"
#include "tui/widgets/menu_screen.h"
#include "tui/widgets/text_layout.h"

namespace qiguan::tui {
namespace {

class InformationScreen final : public MenuScreen {
public:
    InformationScreen(Shell& shell, TreeCursor& cursor) : MenuScreen(shell), cursor_(cursor) {}

private:
    Message title() const override { return msg("Game information"); }

    Rows rows() override {
        constexpr int widest_label = 20;
        constexpr int widest_value = 44;
        Rows rows;
        for (const InformationField& field : information_fields(cursor_)) {
            const Message label = Message::verbatim(shorten(tr(field.label), widest_label));
            const auto set = [this, field](const std::string& typed) {
                return typed == one_line(field.value) ? Result<void>()
                                                      : set_information_field(cursor_, field.id, typed);
            };
            rows.push_back({.label = label,
                            .choose =
                                [this, label, field, set] {
                                    ask_text(shell(), label, msg("Type the new value."),
                                             one_line(field.value), set);
                                },
                            .value = Message::verbatim(shorten(printable(field.value), widest_value))});
        }
        return rows;
    }

    TreeCursor& cursor_;
};

}  // namespace

// The screen closes unasked only when the program must end, as on a hang-up.
Viewer::~Viewer() {  // NOLINT(bugprone-exception-escape): a result is read only if it has a value
    if (!tree_.changed() || discards_edits_) return;
    const auto kept = keep_draft(kind(), tree_.record());
    if (kept) drop_draft();
    shell().set_farewell(kept ? msg("Your unsaved edits are kept in {0}.", printable(*kept)) : kept.error());
}

void Viewer::drop_draft() {
    if (!draft_.empty()) remove_draft(std::exchange(draft_, {}));
}

void Viewer::offer_draft(const std::string& path) {
    const auto restore = [this, path] {
        if (const auto loaded = load(read_draft(kind(), path, tree_.record())); !loaded)
            return report(loaded);
        tree_.note_unsaved();
        draft_ = path;
    };
    ask(shell(), {msg("Unsaved edits"),
                  {msg("This game has edits that were not saved when qiguan last ended.")},
                  {{msg("Go on with them"), restore},
                   {msg("Leave them for later"), [] {}},
                   {msg("Throw them away"), [path] { remove_draft(path); }}}});
}

Result<void> Viewer::load(Result<Record> record) {
    auto opened = record ? TreeCursor::open(kind(), *std::move(record)) : record.failure();
    if (!opened) return opened.failure();
    const int move = here().move_count();
    tree_ = *std::move(opened);
    tree_.go_to_move(move);
    moved();
    return {};
}

void Viewer::edited(const Result<void>& result, const Message& done) {
    if (!result) return report(result);
    moved();
    flash(done);
}

void Viewer::open_marks() {
    Rows rows;
    const auto begin = [this](const MarkKind* kind) {
        return [this, kind] {
            begin_trying();
            marking_ = kind;
        };
    };
    for (const MarkKind& kind : mark_kinds)
        rows.push_back({msg(kind.title), begin(&kind), static_cast<char>('1' + rows.size()),
                        Message::verbatim(kind.symbol)});
    rows.push_back({msg("mark|Your own label"), begin(nullptr), '7'});
    if (!tree_.at_start()) rows.push_back({msg("Judge the move: ! ? !?"), [this] { open_glyphs(); }, '8'});
    open_menu(msg("Marks"), std::move(rows));
}

void Viewer::open_glyphs() {
    Rows rows;
    const auto add = [&](const Message& label, std::string_view glyph) {
        rows.push_back(
            {label, [this, glyph] { report(tree_.set_glyph(glyph)); }, static_cast<char>('1' + rows.size())});
    };
    for (const std::string_view glyph : move_glyphs) add(Message::verbatim(glyph), glyph);
    add(msg("mark|None"), "");
    open_menu(msg("Marks"), std::move(rows));
}

void Viewer::mark(Point point) {
    if (*marking_) return toggle_mark(tree_, point, **marking_);
    ask_text(shell(), msg("mark|Your own label"),
             msg("The board shows three characters. Nothing removes the mark."), "",
             [this, point](const std::string& text) -> Result<void> {
                 tree_.set_mark({point, text.empty() ? "" : "LB", text});
                 return {};
             });
}

void Viewer::open_copy() {
    const auto copy = [this](const Result<std::string>& text) {
        if (const auto copied = text ? shell().copy(*text) : text.failure(); !copied) return report(copied);
        flash(msg("Sent to the clipboard, if your terminal allows that."), Foreground::good);
    };
    Rows rows{{msg("This position"), [this, copy] { copy(here().board().position()); }, '1'}};
    for (const RecordFormat& format : kind().formats)
        if (format.write && !format.holds_one_game)
            rows.push_back({msg("The game, as {0}", format.id),
                            [this, copy, &format] { copy(format.write(tree_.record())); },
                            static_cast<char>('1' + rows.size())});
    open_menu(msg("Copy"), std::move(rows));
}

void Viewer::reopen() {
    if (tree_.changed()) return report(fail("Save or undo your edits first."));
    ask_charset(shell(), [this](const std::string& charset) {
        const Origin origin = tree_.record().origin;
        const auto file = open_record_file({&kind()}, origin.path, charset);
        report(load(file ? file->read(origin.index) : file.failure()));
    });
}

// A move is tried here. Anything else is offered as a game of its own.
void Viewer::on_paste(const std::string& text) {
    constexpr std::size_t longest_move = 64;
    const std::string line = one_line(trim(text).substr(0, longest_move));
    if (line.empty() || text.size() > longest_move || !tree_.here(mover()).game().parse(mover(), line))
        return StudyScreen::on_paste(text);
    ask(shell(),
        {msg("Pasted text"),
         {Message::verbatim(printable(line))},
         {{msg("Try this move"), [this, line] { report(try_move(line)); }}, {msg("No, go back"), [] {}}}});
}

void Viewer::save() {
    ask_to_write(tree_.record(), [this](Origin origin) {
        tree_.note_written(std::move(origin));
        drop_draft();
    });
}

void Viewer::add_edit_bindings(std::vector<KeyBinding>& bindings) {
    const auto comment = [this] {
        edit_comment(shell(), tree_.record().tree[tree_.node()].comment,
                     [this](const std::string& text) { tree_.set_comment(text); });
    };
    bindings.insert(bindings.end(),
                    {{'c', msg("Write a comment"), comment},
                     {'d', msg("Place marks and labels"), [this] { open_marks(); }},
                     {'g', msg("Game information"), [this] { shell().open<InformationScreen>(tree_); }}});
    if (!tree_.at_start())
        bindings.push_back({'x', msg("Delete from here on"),
                            [this] { edited(tree_.delete_from_here(), msg("Deleted. z brings it back.")); }});
    if (tree_.in_variation())
        bindings.push_back({'m', msg("Make this the main line"),
                            [this] { edited(tree_.promote(), msg("This is the main line now.")); }});
    if (tree_.history().can_undo())
        bindings.push_back(
            {'z', msg("Undo the last edit"), [this] { edited(tree_.undo(), msg("The edit is undone.")); }});
    if (tree_.history().can_redo())
        bindings.push_back(
            {'Z', msg("Redo the edit"), [this] { edited(tree_.redo(), msg("The edit is made again.")); }});
    bindings.push_back({'C', msg("Copy"), [this] { open_copy(); }});
    if (const std::string& path = tree_.record().origin.path; !path.empty() && path != "-")
        bindings.push_back({'E', msg("Reopen in a charset..."), [this] { reopen(); }});
}

}  // namespace qiguan::tui
