// curses with wide characters, and without the macros that clash with ordinary names.
#pragma once

#define NCURSES_NOMACROS
#define NCURSES_WIDECHAR 1
#include <ncurses.h>
