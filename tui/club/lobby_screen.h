// The club's first screen: the member's games, the seeks, the games to watch, who is here, and the chat.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "tui/club/lobby.h"
#include "tui/shell.h"
#include "tui/widgets/key_binding.h"
#include "tui/widgets/line_editor.h"
#include "tui/widgets/menu.h"

namespace qiguan::tui {

class LobbyScreen final : public Screen, private LobbyView {
public:
    LobbyScreen(Shell& shell, club::Client& client);
    LobbyScreen(Shell& shell, std::unique_ptr<club::Client> client);

    void draw(Canvas& canvas) override;
    void on_key(const Key& key) override;
    void on_paste(const std::string& text) override;

private:
    void tell(const Message& text, LobbyTone tone) override;
    void show(Listing listing) override;
    void show_help() override;
    Result<void> ask_terms(const std::string& opponent) override;
    void play(std::unique_ptr<Session> session) override;
    void replay(const GameKind& kind, Record record, Seat own) override;
    void review(const GameKind& kind, Record record, Seat own) override;
    void hand_over(const std::string& text) override;
    void leave() override;

    std::vector<KeyBinding> bindings();
    Rows rows(int width);
    void run(const std::string& line);
    void choose(const ListingRow& row);
    void on_prompt_key(const Key& key);
    void open_chat();
    void draw_chat(Canvas& canvas, Box box);

    std::unique_ptr<club::Client> own_client_;
    Lobby lobby_;
    Menu menu_;
    Rows rows_;                           // as they were last drawn
    std::vector<std::string> row_names_;  // by which the selection follows its row as others come and go
    std::optional<LineEditor> prompt_;
    bool prompt_is_chat_ = false;
    Message flash_;
    LobbyTone flash_tone_ = LobbyTone::answer;
    bool expects_answer_ = false;
};

// For the home menu, if this machine has the usual club.
std::optional<Row> club_row(Shell& shell);

}  // namespace qiguan::tui
