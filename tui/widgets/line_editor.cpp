#include "tui/widgets/line_editor.h"

#include <utf8proc.h>

#include <algorithm>

namespace qiguan::tui {
namespace {

constexpr char32_t control(char letter) {
    return static_cast<char32_t>(letter - 'a' + 1);
}

bool grapheme_starts_at(const std::u32string& text, std::size_t index) {
    return index == 0 || index >= text.size() ||
           utf8proc_grapheme_break(static_cast<utf8proc_int32_t>(text[index - 1]),
                                   static_cast<utf8proc_int32_t>(text[index]));
}

}  // namespace

LineEditor::LineEditor(std::string_view text, std::size_t most_characters)
    : characters_(to_code_points(text)), caret_(characters_.size()), most_characters_(most_characters) {}

std::size_t LineEditor::previous_boundary() const {
    std::size_t index = caret_;
    while (index > 0 && !grapheme_starts_at(characters_, --index)) {
    }
    return index;
}

std::size_t LineEditor::next_boundary() const {
    std::size_t index = caret_;
    while (index < characters_.size() && !grapheme_starts_at(characters_, ++index)) {
    }
    return index;
}

void LineEditor::insert(std::string_view text) {
    const std::size_t room = most_characters_ - std::min(characters_.size(), most_characters_);
    const std::u32string added = to_code_points(text).substr(0, room);
    characters_.insert(caret_, added);
    caret_ += added.size();
}

void LineEditor::erase(std::size_t from, std::size_t to) {
    characters_.erase(from, to - from);
    caret_ = from;
}

bool LineEditor::on_key(const Key& key) {
    using Code = Key::Code;
    const char32_t typed = key.character;
    if (key.is(Code::left) || typed == control('b')) {
        caret_ = previous_boundary();
    } else if (key.is(Code::right) || typed == control('f')) {
        caret_ = next_boundary();
    } else if (key.is(Code::home) || typed == control('a')) {
        caret_ = 0;
    } else if (key.is(Code::end) || typed == control('e')) {
        caret_ = characters_.size();
    } else if (key.is(Code::backspace)) {
        erase(previous_boundary(), caret_);
    } else if (key.is(Code::erase) || typed == control('d')) {
        erase(caret_, next_boundary());
    } else if (typed == control('u')) {
        erase(0, caret_);
    } else if (typed == control('k')) {
        erase(caret_, characters_.size());
    } else if (typed == control('w')) {
        const std::u32string before = characters_.substr(0, caret_);
        erase(before.substr(0, before.find_last_not_of(U' ') + 1).find_last_of(U' ') + 1, caret_);
    } else if (key.is(Code::paste)) {
        insert(one_line(trim(key.pasted).substr(0, 4 * most_characters_)));
    } else if (typed >= U' ') {
        insert(to_utf8({&typed, 1}));
    } else {
        return false;
    }
    return true;
}

Spot LineEditor::draw(Canvas& canvas, Spot spot, int width, Style style) const {
    std::size_t first = caret_;
    int before_caret = 0;
    while (first > 0 && before_caret + width_of(characters_[first - 1]) < width)
        before_caret += width_of(characters_[--first]);
    std::size_t last = caret_;
    for (int used = before_caret;
         last < characters_.size() && (used += width_of(characters_[last])) <= width;)
        ++last;

    canvas.fill({spot.x, spot.y, width, 1}, style);
    canvas.write(spot, to_utf8(characters_.substr(first, last - first)), style);
    return spot + Spot{before_caret, 0};
}

}  // namespace qiguan::tui
