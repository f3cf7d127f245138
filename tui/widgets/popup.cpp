#include "tui/widgets/popup.h"

#include <algorithm>
#include <utility>

#include "core/base/text.h"
#include "tui/translation.h"
#include "tui/widgets/frame.h"
#include "tui/widgets/line_editor.h"
#include "tui/widgets/text_layout.h"

namespace qiguan::tui {
namespace {

constexpr Size window_margins{4, 2};
constexpr int widest_text = 60;

Box centred_window(Size inside, Box room) {
    const int width = inside.width + window_margins.width;
    const int height = std::min(inside.height + window_margins.height, room.height);
    return {room.x + (room.width - width) / 2, room.y + (room.height - height) / 2, width, height};
}

// A place that is too narrow grows to the left, over the board.
Box widened(Box place, int width) {
    const int growth = std::clamp(width - place.width, 0, place.x);
    return {place.x - growth, place.y, place.width + growth, place.height};
}

// Clears a box and draws its border. Returns the room inside.
Box draw_window(Canvas& canvas, Box box, std::string_view title) {
    canvas.fill(box);
    draw_border(canvas, box, {Foreground::accent});
    if (!title.empty())
        write_fitted(canvas, {box.x + 2, box.y}, box.width - 4, " " + std::string(title) + " ",
                     {.bold = true});
    return {box.x + 2, box.y + 1, box.width - window_margins.width, box.height - window_margins.height};
}

class QuestionPopup final : public Screen {
public:
    QuestionPopup(Shell& shell, Question question) : Screen(shell), question_(std::move(question)) {
        for (Row& row : question_.answers)
            if (row.choose)
                row.choose = [this, choose = std::move(row.choose)] {
                    close();
                    choose();
                };
    }

    bool is_overlay() const override { return true; }

    void draw(Canvas& canvas) override {
        const Size size = canvas.size();
        const Size answers = Menu::size_of(question_.answers);
        const Box room = question_.place ? widened(question_.place(), answers.width + window_margins.width)
                                         : Box{0, 0, size.width, size.height};
        int width = std::max(answers.width, width_of(tr(question_.title)) + 4);
        for (const Message& paragraph : question_.text)
            width = std::max(width, std::min(width_of(tr(paragraph)), widest_text));
        const int widest = room.width - window_margins.width;
        width = question_.place ? widest : std::min(width, widest);

        std::vector<std::string> lines;
        for (const Message& paragraph : question_.text) {
            const auto wrapped = wrap(paragraph.empty() ? " " : tr(paragraph), width);
            lines.insert(lines.end(), wrapped.begin(), wrapped.end());
        }
        const int gap = lines.empty() ? 0 : 1;
        box_ = centred_window({width, static_cast<int>(lines.size()) + gap + answers.height}, room);
        if (question_.place) canvas.fill(room);
        const Box inside = draw_window(canvas, box_, tr(question_.title));

        const int text_height =
            std::min(static_cast<int>(lines.size()), inside.height - gap - std::min(answers.height, 3));
        write_wrapped(canvas, {inside.x, inside.y, width, text_height}, join(lines, "\n"));
        const int used = text_height + gap;
        menu_.draw(canvas, {inside.x, inside.y + used, width, inside.height - used}, question_.answers);
    }

    void on_key(const Key& key) override {
        if (menu_.on_key(key, question_.answers)) return;
        if (key.leaves() || (key.is(Key::Code::click) && !box_.contains(key.spot))) close();
    }

private:
    Question question_;
    Menu menu_;
    Box box_;
};

class TextPopup final : public Screen {
public:
    TextPopup(Shell& shell, Message title, Message help, std::string_view text,
              std::function<Result<void>(const std::string&)> take)
        : Screen(shell),
          title_(std::move(title)),
          help_(std::move(help)),
          editor_(text),
          take_(std::move(take)) {}

    bool is_overlay() const override { return true; }

    void draw(Canvas& canvas) override {
        const std::string text = tr(error_.empty() ? help_ : error_);
        const int text_height = static_cast<int>(wrap(text, widest_text).size());
        const Box window =
            centred_window({widest_text, text_height + 4}, {0, 0, canvas.size().width, canvas.size().height});
        const Box inside = draw_window(canvas, window, tr(title_));
        write_wrapped(canvas, inside, text, {error_.empty() ? Foreground::plain : Foreground::bad});
        shell().place_caret(
            editor_.draw(canvas, {inside.x, inside.bottom() - 3}, inside.width, {.underline = true}));
        draw_keys(canvas, {inside.x, inside.bottom() - 1, inside.width, 1},
                  {{msg("Enter"), msg("confirm")}, {msg("Esc"), msg("cancel")}});
    }

    void on_paste(const std::string& text) override { editor_.on_key(Key::paste(text)); }

    void on_key(const Key& key) override {
        if (key.is(Key::Code::escape)) return close();
        if (editor_.on_key(key) || !key.is(Key::Code::enter)) return;
        const std::string typed = editor_.text();
        close();
        if (const auto taken = take_(std::string(trim(typed))); !taken)
            shell().open<TextPopup>(title_, help_, typed, take_).error_ = taken.error();
    }

private:
    Message title_;
    Message help_;
    Message error_;
    LineEditor editor_;
    std::function<Result<void>(const std::string&)> take_;
};

}  // namespace

Screen& ask(Shell& shell, Question question) {
    return shell.open<QuestionPopup>(std::move(question));
}

void tell(Shell& shell, Message title, std::vector<Message> text) {
    ask(shell, {std::move(title), std::move(text), {{msg("OK"), [] {}}}});
}

void confirm(Shell& shell, Message question, Message yes, std::function<void()> action) {
    ask(shell, {msg("Are you sure?"),
                {std::move(question)},
                {{msg("No, go back"), [] {}, 'n'}, {std::move(yes), std::move(action), 'y'}}});
}

void ask_text(Shell& shell, Message title, Message help, std::string_view text,
              std::function<Result<void>(const std::string&)> take) {
    shell.open<TextPopup>(std::move(title), std::move(help), text, std::move(take));
}

}  // namespace qiguan::tui
