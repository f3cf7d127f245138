// Small windows over a screen: a question with answers, a notice, a line to fill in.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "tui/shell.h"
#include "tui/widgets/menu.h"

namespace qiguan::tui {

struct Question {
    Message title;
    std::vector<Message> text;
    Rows answers;                // choosing one closes the popup first
    std::function<Box()> place;  // where it should stand, so as not to hide the board; may be empty
};

Screen& ask(Shell& shell, Question question);
void tell(Shell& shell, Message title, std::vector<Message> text);
// The safe answer is selected at first.
void confirm(Shell& shell, Message question, Message yes, std::function<void()> action);
// Stays open, and shows the reason, for as long as `take` refuses the text.
void ask_text(Shell& shell, Message title, Message help, std::string_view text,
              std::function<Result<void>(const std::string&)> take);

}  // namespace qiguan::tui
