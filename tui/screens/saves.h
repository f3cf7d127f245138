// The list of saved games, to resume or delete from.
#pragma once

#include <string>
#include <vector>

#include "core/storage/save_list.h"
#include "tui/widgets/menu_screen.h"

namespace qiguan::tui {

class SavesScreen final : public MenuScreen {
public:
    explicit SavesScreen(Shell& shell);

    void on_key(const Key& key) override;
    void on_return() override;

private:
    Message title() const override { return msg("Saved games"); }
    Rows rows() override;
    std::vector<Message> introduction() const override;
    std::vector<KeyHint> more_keys() const override;
    Result<void> replay(const ListedSave& save);

    std::vector<ListedSave> saves_;
};

// Opens the play screen, or says why it cannot.
void resume_save(Shell& shell, const std::string& path);

// "Xiangqi against the computer, move 4"
Message describe_save(const ListedSave& save);
// "Saved yesterday at 21:40. You play Red, and it is your move."
Message describe_save_state(const ListedSave& save);

}  // namespace qiguan::tui
