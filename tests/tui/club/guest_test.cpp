#include <cairo.h>
#include <sys/wait.h>
#include <unistd.h>

#include "net/club/confinement.h"
#include "tests/support/skip.h"
#include "tests/support/testing.h"
#include "tui/painters/picture/fonts.h"

namespace qiguan::tui {

TEST_CASE("club: a confined guest's pictures have their lettering") {
    if (!has_latin_font() || !has_chinese_font()) return testing::report_skipped("a font is not installed");
    const pid_t child = fork();
    if (child == 0) {
        load_fonts();
        if (!club::confine_process()) _exit(2);
        cairo_t* pen = cairo_create(cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 1, 1));
        for (const char* text : {"a", "車"}) {
            cairo_text_extents_t extents{};
            cairo_set_font_face(pen, font_for(text));
            cairo_set_font_size(pen, 37);
            cairo_text_extents(pen, text, &extents);
            if (extents.width == 0) _exit(1);
        }
        _exit(0);
    }
    int status = -1;
    REQUIRE(waitpid(child, &status, 0) == child);
    CHECK(status == 0);
}

}  // namespace qiguan::tui
