// Fits text of any script into a number of cells.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/message.h"
#include "tui/terminal/canvas.h"

namespace qiguan::tui {

// Breaks at spaces, at newlines and between Hanzi, but never before a closing punctuation mark.
std::vector<std::string> wrap(std::string_view text, int width);
// Ends in ".." if it had to be cut.
std::string shorten(std::string_view text, int width);
// Translated sentences in a row, with a space between them where the language wants one.
std::string sentences(const std::vector<Message>& parts);

// For the program's own messages, which should fit: a cut is recorded as an overflow. Other text goes through
// `shorten` first. Returns the column after the text.
int write_fitted(Canvas& canvas, Spot spot, int width, std::string_view text, Style style = {});
// Returns the column at which the text starts.
int write_right(Canvas& canvas, Spot end, std::string_view text, Style style = {});
void write_centred(Canvas& canvas, Box line, std::string_view text, Style style = {});
// Returns the number of lines written.
int write_wrapped(Canvas& canvas, Box box, std::string_view text, Style style = {});
// "Moves ------------"
void write_heading(Canvas& canvas, Spot spot, int width, std::string_view title);
// Draws a border along the inside of the box. One that starts on the last row of another is joined to it.
void draw_border(Canvas& canvas, Box box, Style style);
// "[#####     ]"
void write_progress(Canvas& canvas, Spot spot, int width, double share);

}  // namespace qiguan::tui
