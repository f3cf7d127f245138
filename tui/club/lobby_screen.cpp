#include "tui/club/lobby_screen.h"

#include <unistd.h>

#include <algorithm>
#include <cstddef>
#include <functional>
#include <ranges>
#include <utility>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "tui/club/seek_form.h"
#include "tui/play/screen.h"
#include "tui/screens/settings.h"
#include "tui/study/review_screen.h"
#include "tui/study/viewer.h"
#include "tui/translation.h"
#include "tui/widgets/filter_list.h"
#include "tui/widgets/frame.h"
#include "tui/widgets/pager.h"
#include "tui/widgets/popup.h"
#include "tui/widgets/text_layout.h"

namespace qiguan::tui {
namespace {

constexpr std::size_t games_in_lobby = 20;
constexpr std::size_t names_in_lobby = 20;

class ListingScreen final : public FilterListScreen {
public:
    ListingScreen(Shell& shell, Listing listing, std::function<void(const ListingRow&)> choose)
        : FilterListScreen(shell), listing_(std::move(listing)), choose_(std::move(choose)) {
        show_entries(listing_.rows.size());
    }

private:
    Frame frame() const override {
        return {.title = tr(msg("Club")) + "  " + tr(listing_.title),
                .status = tr(msg("Type a name to find it."))};
    }
    Entry entry(std::size_t index) const override {
        const ListingRow& row = listing_.rows[index];
        return {tr(row.text), "", row.is_urgent ? Foreground::accent : Foreground::plain};
    }
    void choose(std::size_t index) override { choose_(listing_.rows[index]); }

    Listing listing_;
    std::function<void(const ListingRow&)> choose_;
};

}  // namespace

LobbyScreen::LobbyScreen(Shell& shell, club::Client& client)
    : Screen(shell), lobby_(context(), client, *this, false) {
    flash_ = lobby_.waiting_games();
}

LobbyScreen::LobbyScreen(Shell& shell, std::unique_ptr<club::Client> client) : LobbyScreen(shell, *client) {
    own_client_ = std::move(client);
}

// Behind another screen the status line is out of sight, so the answer to a command gets a popup.
void LobbyScreen::tell(const Message& text, LobbyTone tone) {
    if (tone == LobbyTone::news) return;
    if (tone == LobbyTone::call && !lobby_.client().has_follower()) shell().sound().play(Cue::your_move);
    if (tone != LobbyTone::call && std::exchange(expects_answer_, false) && !shell().is_top(*this))
        tui::tell(shell(), msg("Club"), {text});
    if (lobby_.client().has_follower()) return;
    flash_ = text;
    flash_tone_ = tone;
}

void LobbyScreen::show(Listing listing) {
    if (listing.rows.empty()) return tell(listing.if_empty, LobbyTone::answer);
    expects_answer_ = false;
    shell().open<ListingScreen>(std::move(listing), [this](const ListingRow& row) { choose(row); });
}

void LobbyScreen::show_help() {
    std::vector<Passage> passages{{Passage::Kind::heading, msg("Keys")}};
    for (const KeyBinding& binding : bindings())
        if (binding.key)
            passages.push_back({Passage::Kind::item, binding.label, Message::verbatim({&binding.key, 1})});
    passages.push_back({Passage::Kind::heading, msg("Type a command")});
    for (const Lobby::Command& command : Lobby::commands())
        passages.push_back({Passage::Kind::item, msg(command.help),
                            Message::verbatim(command_usage(Message::verbatim(command.usage)))});
    shell().open<Pager>(msg("Club"), std::vector<PagerTab>{{{}, [passages] { return passages; }}});
}

Result<void> LobbyScreen::ask_terms(const std::string& opponent) {
    open_seek_form(shell(), lobby_, opponent);
    return {};
}

void LobbyScreen::play(std::unique_ptr<Session> session) {
    flash_ = {};
    expects_answer_ = false;
    shell().open<PlayScreen>(std::move(session));
}

void LobbyScreen::replay(const GameKind& kind, Record record, Seat own) {
    expects_answer_ = false;
    open_viewer(shell(), kind, std::move(record), own);
}

void LobbyScreen::review(const GameKind& kind, Record record, Seat own) {
    expects_answer_ = false;
    open_review(shell(), kind, std::move(record), std::nullopt, own);
}

void LobbyScreen::hand_over(const std::string& text) {
    const auto copied = shell().copy(text);
    const Message answer =
        copied ? msg("The record is on your clipboard, if your terminal allows that.") : copied.error();
    expects_answer_ = false;
    tui::tell(shell(), msg("Club"), {answer});
}

void LobbyScreen::leave() {
    close();
}

void LobbyScreen::run(const std::string& line) {
    expects_answer_ = !shell().is_top(*this);
    if (const auto done = lobby_.run(line); !done) tell(done.error(), LobbyTone::refusal);
}

void LobbyScreen::choose(const ListingRow& row) {
    if (row.commands.size() == 1 && row.commands.front().label.empty()) return run(row.commands.front().line);
    Question question{.title = msg("Club"), .text = {row.text}};
    for (const RowCommand& command : row.commands)
        question.answers.push_back({command.label, [this, line = command.line] { run(line); }});
    question.answers.push_back({msg("No, go back"), [] {}});
    ask(shell(), std::move(question));
}

void LobbyScreen::open_chat() {
    const auto passages = [this] {
        std::vector<Passage> lines;
        for (const club::ChatMessage& said : lobby_.client().chat())
            lines.push_back(
                {Passage::Kind::item, Message::verbatim(said.text), Message::verbatim(said.name)});
        return lines;
    };
    shell().open<Pager>(msg("Chat"), std::vector<PagerTab>{{{}, passages}}).follow_end();
}

std::vector<KeyBinding> LobbyScreen::bindings() {
    const auto command = [this](const char* word) { return [this, word] { run(word); }; };
    const auto prompt = [this](bool is_chat) {
        return [this, is_chat] {
            prompt_ = is_chat ? LineEditor({}, limits::chat_characters) : LineEditor();
            prompt_is_chat_ = is_chat;
        };
    };
    return {{'s', msg("Seek a game"), command("seek"), msg("seek")},
            {'t', msg("Chat"), prompt(true), msg("chat")},
            {'T', msg("Earlier chat"), [this] { open_chat(); }},
            {'w', msg("Who is here"), command("who"), msg("who")},
            {'g', msg("Games in play"), command("games")},
            {'r', msg("Ladder"), command("ladder"), msg("ladder")},
            {'f', msg("Finished games"), command("history"), msg("finished")},
            {':', msg("Type a command"), prompt(false)},
            {0, msg("Settings"), [this] { open_settings(shell()); }},
            {'?', msg("Help"), command("help")},
            {'q', msg("Leave"), command("leave")}};
}

Rows LobbyScreen::rows(int width) {
    const club::Client& client = lobby_.client();
    Listing others{msg("Games in play")};
    for (const club::GameSummary& game : lobby_.games_in_play())
        if (others.rows.size() < games_in_lobby && !game.seat_of(client.name()))
            others.rows.push_back(lobby_.wording().row(game));

    const std::string selected = menu_.index() < row_names_.size() ? row_names_[menu_.index()] : "";
    Rows rows{{.label = msg("Seek a game"),
               .choose = [this] { run("seek"); },
               .help = msg("Play anyone, a member of your choice or the computer, now or over days.")}};
    row_names_ = {"seek"};
    for (const Listing& listing :
         {lobby_.wording().own_games(client), lobby_.wording().seeks(client), others}) {
        if (listing.rows.empty()) continue;
        rows.push_back({.label = listing.title, .gap_above = true});
        row_names_.emplace_back("heading");
        for (const ListingRow& row : listing.rows) {
            const std::string text = tr(row.text);
            const std::string label = shorten((row.is_urgent ? "* " : "  ") + text, width);
            rows.push_back(
                {.label = Message::verbatim(label),
                 .choose = [this, row] { choose(row); },
                 .help = label.ends_with(text) ? Message{} : Message::verbatim(shorten(text, 2 * width))});
            row_names_.push_back(row.commands.empty() ? "" : row.commands.front().line);
        }
    }
    // At first it is the game that has waited longest for the member, if there is one.
    const auto kept =
        selected.empty()
            ? std::ranges::find_if(rows, [](const Row& row) { return row.label.id().starts_with("* "); }) -
                  rows.begin()
            : std::ranges::find(row_names_, selected) - row_names_.begin();
    menu_.select(kept < std::ssize(rows) ? kept : 0);
    if (client.name().empty()) row_names_.clear();  // the club has yet to tell of any game
    return rows;
}

void LobbyScreen::draw_chat(Canvas& canvas, Box box) {
    const auto& visitors = lobby_.visitors();
    std::vector<Message> names;
    for (const club::Visitor& visitor : visitors | std::views::take(names_in_lobby))
        names.push_back(Message::verbatim(visitor.name));
    const Message heading = msg("Here ({0}): {1}", visitors.size(), joined(names, msg("list|, ")));
    write_heading(canvas, box.corner(), box.width, shorten(tr(heading), box.width - 4));

    int y = box.bottom();
    for (const club::ChatMessage& said : std::views::reverse(lobby_.client().chat())) {
        const auto lines = wrap(tr(msg("{0}: {1}", said.name, said.text)), box.width - 2);
        // Only a message's first line starts at the margin, so none can pass for another member's.
        for (std::size_t index = lines.size(); index-- > 0;) {
            if (--y == box.y) return;
            canvas.write({box.x + (index == 0 ? 0 : 2), y}, lines[index],
                         {said.name == lobby_.client().name() ? Foreground::faint : Foreground::plain});
        }
    }
}

void LobbyScreen::draw(Canvas& canvas) {
    constexpr int pointer_and_arrow = 5;
    const club::Client& client = lobby_.client();
    rows_ = rows(smallest_window.width - 2 - pointer_and_arrow);
    Frame frame{.title = tr(msg("Club")), .corner = client.name(), .status = tr(menu_.selected(rows_)->help)};
    if (const Message& shown = client.connected() ? flash_ : client.link().trouble; !shown.empty()) {
        frame.status = shorten(tr(shown), 2 * (smallest_window.width - 8));
        frame.status_colour =
            flash_tone_ == LobbyTone::refusal || !client.connected() ? Foreground::bad : Foreground::accent;
    }
    for (const KeyBinding& binding : bindings())
        if (!binding.brief.empty()) frame.keys.emplace_back(binding.key, binding.brief);
    frame.keys.insert(frame.keys.end(), {{msg("Tab"), msg("menu")}, {'q', msg("leave")}});
    if (prompt_) {
        frame.status.clear();
        frame.keys = {{msg("Enter"), prompt_is_chat_ ? msg("send") : msg("confirm")},
                      {msg("Esc"), msg("cancel")}};
    }
    // A long status grows upwards, into the line that is left free.
    const Box page = draw_frame(canvas, frame);
    const int chat_height =
        std::clamp(static_cast<int>(client.chat().size()) + 2, page.height / 4, page.height / 3);
    const Box chat{page.x + 1, page.bottom() - chat_height - 1, page.width - 2, chat_height};
    menu_.draw(canvas, {chat.x, page.y + 1, chat.width, chat.y - page.y - 1}, rows_);
    draw_chat(canvas, chat);
    if (!prompt_) return;
    const int start = canvas.write({chat.x, page.bottom()}, prompt_is_chat_ ? tr(msg("say:")) : ":",
                                   {Foreground::accent, Background::none, true}) +
                      1;
    shell().place_caret(prompt_->draw(canvas, {start, page.bottom()}, chat.right() - start));
}

void LobbyScreen::on_prompt_key(const Key& key) {
    if (key.is(Key::Code::escape) || (key.is(Key::Code::backspace) && prompt_->empty()))
        return prompt_.reset();
    if (!key.is(Key::Code::enter)) {
        prompt_->on_key(key);
        return;
    }
    const std::string typed = std::exchange(prompt_, std::nullopt)->text();
    if (!trim(typed).empty()) run((prompt_is_chat_ ? "say " : "") + typed);
}

void LobbyScreen::on_key(const Key& key) {
    if (prompt_) return on_prompt_key(key);
    flash_ = {};
    for (const KeyBinding& binding : bindings())
        if (binding.key && key.is(binding.key)) return binding.run();
    if (menu_.on_key(key, Rows(rows_)) || !(key.is(Key::Code::tab) || key.is(Key::Code::escape))) return;
    Question menu{.title = msg("Menu")};
    for (const KeyBinding& binding : bindings())
        menu.answers.push_back({binding.label, binding.run, binding.key == 'q' ? '\0' : binding.key});
    ask(shell(), std::move(menu));
}

void LobbyScreen::on_paste(const std::string& text) {
    if (prompt_) return on_prompt_key(Key::paste(text));
    Screen::on_paste(text);
}

std::optional<Row> club_row(Shell& shell) {
    const net::Address address{net::Medium::socket, std::string(club::usual_socket)};
    if (access(address.place.c_str(), F_OK) != 0) return std::nullopt;
    const auto enter = [&shell, address] {
        auto client = club::Client::start(shell.context().loop, club::direct_dialer(address, ""));
        if (!client) return tell(shell, msg("Club"), {client.error()});
        shell.open<LobbyScreen>(*std::move(client));
    };
    return Row{.label = msg("Club"),
               .choose = enter,
               .key = 'c',
               .value = msg("find a partner on this machine"),
               .help = msg("Play anyone, a member of your choice or the computer, now or over days.")};
}

}  // namespace qiguan::tui
