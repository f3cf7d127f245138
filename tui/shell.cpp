#include "tui/shell.h"

#include <algorithm>

#include "tui/screens/paste.h"
#include "tui/terminal/clipboard.h"
#include "tui/translation.h"
#include "tui/widgets/text_layout.h"

namespace qiguan::tui {

Context& Screen::context() const {
    return shell_.context();
}

void Screen::on_paste(const std::string& text) {
    if (!is_overlay()) offer_paste(shell_, text);
}

void Screen::close() {
    shell_.close(*this);
}

Shell::Shell(Context& context, std::function<void()> bell)
    : context_(context), sound_(context.settings, std::move(bell)) {}

Shell::~Shell() {
    close_all();
    for (auto& screen : closed_) screen.reset();
}

// The top one first, since a screen may refer to those below it.
void Shell::close_from(std::size_t index) {
    for (; screens_.size() > index; screens_.pop_back()) closed_.push_back(std::move(screens_.back()));
}

void Shell::close(const Screen& screen) {
    close_from(std::ranges::find(screens_, &screen, &std::unique_ptr<Screen>::get) - screens_.begin());
}

void Shell::close_all() {
    close_from(0);
}

void Shell::destroy_closed() {
    while (!closed_.empty()) {
        for (auto& screen : std::exchange(closed_, {})) screen.reset();
        if (!screens_.empty()) screens_.back()->on_return();
    }
}

void Shell::on_key(const Key& key) {
    if (!too_small_ && !screens_.empty()) {
        if (key.is(Key::Code::paste))
            screens_.back()->on_paste(key.pasted);
        else
            screens_.back()->on_key(key);
    }
    destroy_closed();
}

Canvas Shell::draw(Size size) {
    destroy_closed();
    Canvas canvas(size);
    canvas.use_lines(context_.display().has_lines);
    caret_.reset();
    too_small_ = !size.holds(smallest_window);
    if (too_small_) {
        const Message request = msg("This window is {0}x{1}. Please enlarge it to {2}x{3}.", size.width,
                                    size.height, smallest_window.width, smallest_window.height);
        write_wrapped(canvas, {0, 0, size.width, size.height}, tr(request));
        return canvas;
    }

    std::size_t first = screens_.size();
    while (first > 0 && screens_[--first]->is_overlay()) {
    }
    for (std::size_t index = first; index < screens_.size(); ++index) {
        caret_.reset();
        screens_[index]->draw(canvas);
    }
    return canvas;
}

Result<void> Shell::copy(std::string_view text) const {
    const auto code = clipboard_code(text);
    if (!code) return code.failure();
    if (send_) send_(*code);
    return {};
}

Result<void> Shell::change_setting(std::string_view id, std::string_view value) {
    auto saved = context_.settings.set(id, value);
    context_.apply_language();
    sound_.configure(context_.settings);
    return saved;
}

}  // namespace qiguan::tui
