#include "tui/painters/text/glyph_set.h"

#include <algorithm>
#include <cstddef>

namespace qiguan::tui {
namespace {

char32_t ascii_junction(Arms arms) {
    const Stroke upright = std::max(arms[0], arms[2]);
    const Stroke level = std::max(arms[1], arms[3]);
    if (level == Stroke::none) return upright == Stroke::none ? U' ' : U'|';
    return upright != Stroke::none ? U'+' : level == Stroke::railway ? U'=' : U'-';
}

char32_t box_junction(Arms arms) {
    // Indexed by four digits in base three: no line, a light one or a heavy one, in the order of Arms.
    constexpr std::u32string_view junctions =
        U" ╴╸╷┐┑╻┒┓╶─╾┌┬┭┎┰┱╺╼━┍┮┯┏┲┳"
        U"╵┘┙│┤┥╽┧┪└┴┵├┼┽┟╁╅┕┶┷┝┾┿┢╆╈"
        U"╹┚┛╿┦┩┃┨┫┖┸┹┞╀╃┠╂╉┗┺┻┡╄╇┣╊╋";
    std::size_t index = 0;
    for (const Stroke arm : arms) index = 3 * index + (arm == Stroke::none ? 0 : arm == Stroke::thin ? 1 : 2);
    return junctions[index];
}

constexpr GlyphSet ascii_glyphs{ascii_junction, U'/',         U'\\', U'*', U":::",
                                U"..''-|",      U"^^^< >vvv", U'*',  U'o', false};
constexpr GlyphSet line_glyphs{box_junction, U'╱',         U'╲', U'╋', U"╠╬╣",
                               U"╭╮╯╰─│",    U"◤▲◥◄ ►◣▼◢", U'◆', U'○', true};

}  // namespace

const GlyphSet& glyph_set(Look look) {
    return look == Look::ascii ? ascii_glyphs : line_glyphs;
}

}  // namespace qiguan::tui
