#include "tui/painters/picture/fonts.h"

#include <cairo-ft.h>
#include <fontconfig/fontconfig.h>

#include <algorithm>
#include <memory>

#include "core/base/text.h"

namespace qiguan::tui {
namespace {

using FontPattern = std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)>;

class Font {
public:
    // The first of the families that has the sample's characters, or else any font that has.
    Font(const char* families, std::string_view sample) {
        const FontPattern wanted(FcNameParse(reinterpret_cast<const FcChar8*>(families)), FcPatternDestroy);
        const std::unique_ptr<FcCharSet, decltype(&FcCharSetDestroy)> needed(FcCharSetCreate(),
                                                                             FcCharSetDestroy);
        for (const char32_t character : to_code_points(sample)) FcCharSetAddChar(needed.get(), character);
        FcPatternAddCharSet(wanted.get(), FC_CHARSET, needed.get());
        FcConfigSubstitute(nullptr, wanted.get(), FcMatchPattern);
        FcDefaultSubstitute(wanted.get());
        FcResult result{};
        found_.reset(FcFontMatch(nullptr, wanted.get(), &result));
        if (!found_ || FcPatternGetCharSet(found_.get(), FC_CHARSET, 0, &characters_) != FcResultMatch)
            return;
        if (!FcCharSetIsSubset(needed.get(), characters_)) return;
        face_.reset(cairo_ft_font_face_create_for_pattern(found_.get()));

        // Cairo opens the file for the first size that is asked for, and keeps it for as long as the face.
        const cairo_matrix_t unit{.xx = 1, .yy = 1};
        cairo_font_options_t* options = cairo_font_options_create();
        cairo_scaled_font_destroy(cairo_scaled_font_create(face_.get(), &unit, &unit, options));
        cairo_font_options_destroy(options);
    }

    cairo_font_face_t* face_for(std::string_view text) const {
        const auto has = [this](char32_t character) { return FcCharSetHasChar(characters_, character); };
        return face_ && std::ranges::all_of(to_code_points(text), has) ? face_.get() : nullptr;
    }

private:
    FontPattern found_{nullptr, FcPatternDestroy};
    FcCharSet* characters_ = nullptr;  // belongs to the pattern
    std::unique_ptr<cairo_font_face_t, decltype(&cairo_font_face_destroy)> face_{nullptr,
                                                                                 cairo_font_face_destroy};
};

const Font& latin_font() {
    static const Font font("Noto Sans,DejaVu Sans Condensed,Liberation Sans,sans-serif:bold", "AZaz09+-.?%");
    return font;
}

// Pieces are written in the regular script, Kai.
const Font& chinese_font() {
    static const Font font(
        "LXGW WenKai,AR PL UKai CN,KaiTi,Noto Serif CJK SC,Noto Sans CJK SC:bold:lang=zh-cn",
        "帥將俥傌砲車馬楚汉军师团营连弹１九");
    return font;
}

}  // namespace

void load_fonts() {
    latin_font();
    chinese_font();
}

bool has_latin_font() {
    return latin_font().face_for({}) != nullptr;
}

bool has_chinese_font() {
    return chinese_font().face_for({}) != nullptr;
}

cairo_font_face_t* font_for(std::string_view text) {
    cairo_font_face_t* latin = latin_font().face_for(text);
    return latin ? latin : chinese_font().face_for(text);
}

}  // namespace qiguan::tui
