#include "tui/painters/mark_legend.h"

#include <string>

#include "core/base/text.h"
#include "tui/painters/painter.h"
#include "tui/painters/picture/fonts.h"
#include "tui/painters/text/glyph_set.h"

namespace qiguan::tui {
namespace {

std::vector<MarkMeaning> marks_in_pictures() {
    return {
        {msg("mark|Four corners"), msg("The cursor.")},
        {msg("mark|Thick outline"), msg("The piece in your hand.")},
        {msg("mark|Large dot"), msg("Where you may play. In Othello it is a pale ring.")},
        {msg("mark|Thin outline"), msg("The last move, which began at the ringed dot. A stone has a dot.")},
        {msg("mark|Solid arrow"), msg("A hint or a better move. A new stone is a tinted disc.")},
        {msg("mark|Hollow arrow"), msg("A mistake or a threat. A new stone is crossed.")},
        {msg("mark|Dashed ring"), msg("Danger: a general in check, or stones with one liberty left.")},
        {msg("mark|Small square"), msg("Whose territory a point is.")},
    };
}

std::vector<MarkMeaning> marks_in_text(const DisplayOptions& display) {
    const GlyphSet& glyphs = glyph_set(display.has_lines ? Look::lines : Look::ascii);
    const auto shown = [](char32_t glyph) { return Message::verbatim(to_utf8({&glyph, 1})); };
    std::vector<MarkMeaning> marks{
        {Message::verbatim("[ ]"), msg("The cursor. In Junqi it is > <.")},
        {Message::verbatim("< >"), msg("The piece in your hand.")},
        {shown(glyphs.target), msg("Where you may play. A piece that you may take has * *.")},
        {Message::verbatim("( )"), msg("The last move. In Junqi it is ~ ~.")},
        {shown(glyphs.trail), msg("The way that a piece rides along the railway.")},
        {Message::verbatim("{ }"), msg("A hint or a better move. An arrow leads to where the piece goes.")},
        {Message::verbatim("! !"),
         msg("Danger: a general in check, stones with one liberty left, or a mistake.")},
    };
    if (display.wide_stones && display.colours > 0)
        marks.push_back(
            {msg("mark|Coloured point"), msg("Among large Go stones, a mark is its colour alone.")});
    return marks;
}

}  // namespace

std::vector<MarkMeaning> mark_legend(const DisplayOptions& display) {
    if (display.look != Look::pictures || !has_latin_font()) return marks_in_text(display);
    std::vector<MarkMeaning> marks = marks_in_pictures();
    // Then the boards that have Hanzi are drawn in text.
    if (!has_chinese_font() && !display.insists_on_pictures)
        for (const MarkMeaning& mark : marks_in_text(display)) marks.push_back(mark);
    return marks;
}

}  // namespace qiguan::tui
