// The list of saved games, to resume or delete from.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "core/storage/save_list.h"
#include "tui/shell.h"
#include "tui/widgets/long_menu.h"

namespace qiguan::tui {

class SavesScreen final : public Screen {
public:
    explicit SavesScreen(Shell& shell);

    void draw(Canvas& canvas) override;
    void on_key(const Key& key) override;
    void on_return() override;

private:
    LongMenu::RowAt rows();
    Result<void> replay(const ListedSave& save);
    void ask_to_delete(std::size_t index);

    std::vector<ListedSave> saves_;
    bool is_stale_ = true;  // a game has been played since the folder was read
    LongMenu menu_;
    Message error_;
};

// Opens the play screen, or says why it cannot.
void resume_save(Shell& shell, const std::string& path);

// "Xiangqi against the computer, move 4"
Message describe_save(const ListedSave& save);
// "Saved yesterday at 21:40. You play Red, and it is your move."
Message describe_save_state(const ListedSave& save);

}  // namespace qiguan::tui
