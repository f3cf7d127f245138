#include "tui/club/lobby.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <utility>

#include "core/base/fields.h"
#include "core/base/text.h"
#include "core/os/files.h"
#include "core/storage/file_ending.h"
#include "core/storage/owned_file.h"
#include "core/storage/record_output.h"
#include "tui/club/seek_flags.h"
#include "tui/translation.h"

namespace qiguan::tui {
namespace {

using club::line_of;

constexpr Milliseconds list_refresh_pause{1500};

Result<club::Number> number_at(const Fields& words, std::size_t index, std::size_t most_words = 1) {
    if (words.size() > most_words) return fail("\"{0}\" does not belong there.", excerpt(words[most_words]));
    const auto number = index < words.size() ? parse_unsigned(words[index]) : std::nullopt;
    if (!number) return fail("Give a number.");
    return *number;
}

// An input method may have typed the word, and the space after it, in full width. The rest stays as it is.
std::pair<std::string, std::string> word_and_rest(std::string_view line) {
    const std::u32string characters = to_code_points(trim(line));
    const auto end = std::ranges::find_if(characters, [](char32_t one) { return fold_width(one) <= U' '; });
    std::string word = to_lower(fold_width(to_utf8({characters.begin(), end})));
    if (word.starts_with(':')) word.erase(0, 1);
    word = english_command(word);
    if (word == "q" || word == "quit" || word == "exit") word = "leave";
    return {word == "?" ? "help" : word, end == characters.end() ? "" : to_utf8({end + 1, characters.end()})};
}

Result<void> write_record_to(const Catalog& catalog, const GameKind& kind, const Record& record,
                             const std::string& path, LobbyView& view) {
    if (auto allowed = check_ending(catalog, kind, path); !allowed) return allowed;
    if (auto allowed = check_not_collection({&kind}, path); !allowed) return allowed;
    const RecordFormat* named = writer_named_by(kind, path);
    const auto format = named ? named : writer_for_notes(kind, "");
    const auto bytes = format ? (*format)->write(record) : format.failure();
    if (!bytes) return bytes.failure();
    if (path.empty()) {
        view.hand_over(*bytes);
        return {};
    }
    OwnedFile file(path);
    if (auto written = file.write(*bytes, Access::usual); !written) return written;
    view.tell(msg("Saved as {0}.", printable(path)), LobbyTone::answer);
    if (const Message remark = file.take_remark(); !remark.empty()) view.tell(remark, LobbyTone::answer);
    return {};
}

}  // namespace

std::span<const Lobby::Command> Lobby::commands() {
    static constexpr std::array<Command, 17> table{{
        {"who", translatable("Who is here."), &Lobby::who},
        {"games", translatable("The games in play, yours first."), &Lobby::games},
        {"seeks", translatable("Who seeks a game."), &Lobby::seeks},
        {"seek GAME [FLAGS]",
         translatable("Seek a game. It takes the game's own flags, and --clock 10+5, --days 3, --side first, "
                      "--unrated, --opponent computer, --level 5 and --with NAME."),
         &Lobby::seek, true},
        {"challenge NAME GAME", translatable("Seek a game with that member alone. It takes the same flags."),
         &Lobby::challenge, true},
        {"take [N]", translatable("Take that seek, or the oldest one."), &Lobby::take, true},
        {"cancel N", translatable("Withdraw from a seek, or decline a challenge."), &Lobby::cancel},
        {"resume [N]", translatable("Go back to that game, or to one where it is your turn."), &Lobby::resume,
         true},
        {"watch N", translatable("Watch that game."), &Lobby::watch, true},
        {"say TEXT", translatable("Chat with everybody."), &Lobby::say},
        {"ladder [GAME]", translatable("The ratings."), &Lobby::ladder},
        {"history [NAME]", translatable("The latest finished games, or that member's."), &Lobby::history},
        {"replay N", translatable("Replay a finished game."), &Lobby::replay, true},
        {"review N", translatable("Find the worst moves of a finished game."), &Lobby::review, true},
        {"export N [FILE]", translatable("Write its record. Without a file, it is printed or copied."),
         &Lobby::export_record, true},
        {"help", translatable("List these commands."), &Lobby::help},
        {"leave", translatable("Leave the club. Your games go on."), &Lobby::leave},
    }};
    return table;
}

const Lobby::Command* Lobby::command_in(std::string_view line) {
    const auto all = commands();
    const auto found = std::ranges::find(all, word_and_rest(line).first, [](const Command& command) {
        return split_first_word(command.usage).first;
    });
    return found == all.end() ? nullptr : &*found;
}

Lobby::Lobby(Context& context, club::Client& client, LobbyView& view, bool is_script)
    : context_(context),
      client_(client),
      view_(view),
      wording_(context.catalog, client.name()),
      is_script_(is_script) {
    client_.listen([this](const club::LobbyEvent& event) { on_event(event); });
}

Lobby::~Lobby() {
    client_.forget_listeners();
}

Result<void> Lobby::run(std::string_view line) {
    const Command* command = command_in(line);
    if (!command) return fail("That is no command. Type help for a list.");
    const std::string rest = word_and_rest(line).second;
    const bool names_file = command->run == &Lobby::export_record;
    const auto words =
        command->run == &Lobby::say ? Fields{rest} : decode_fields(names_file ? rest : fold_width(rest));
    if (!words) return words.failure();
    latest_game_news_ = {};
    if (command->opens_game) takes_next_seek_ = false;
    return (this->*command->run)(*words);
}

Message Lobby::waiting_games() const {
    const auto turns = std::ranges::count_if(wording_.own_games(client_).rows, &ListingRow::is_urgent);
    return turns > 0 ? msg("Games that wait for you: {0}", turns) : Message{};
}

void Lobby::report(const Result<void>& result) {
    if (!result) view_.tell(result.error(), LobbyTone::refusal);
}

Result<void> Lobby::ask(std::string request, std::function<void(const club::Rows&)> use) {
    return client_.ask(std::move(request), [this, use = std::move(use)](const Result<club::Rows>& answer) {
        if (!answer) return report(answer.failure());
        if (use) use(*answer);
    });
}

template <class Value>
Result<void> Lobby::list(const std::string& request, Message title, Message if_empty) {
    return ask(request,
               [this, empty = Listing{std::move(title), std::move(if_empty)}](const club::Rows& rows) {
                   Listing listing = empty;
                   for (const Value& value : club::values_in<Value>(rows))
                       listing.rows.push_back(wording_.row(value));
                   view_.show(std::move(listing));
               });
}

Result<void> Lobby::who(const Fields& /*words*/) {
    return list<club::Visitor>(line_of("who"), msg("Who is here"), {});
}

Result<void> Lobby::games(const Fields& /*words*/) {
    return ask(line_of("games"), [this](const club::Rows& rows) {
        Listing listing{msg("Games in play"), msg("No game is in play."), wording_.own_games(client_).rows};
        for (const club::GameSummary& game : club::values_in<club::GameSummary>(rows))
            if (!game.seat_of(client_.name())) listing.rows.push_back(wording_.row(game));
        view_.show(std::move(listing));
    });
}

Result<void> Lobby::seeks(const Fields& /*words*/) {
    view_.show(wording_.seeks(client_));
    return {};
}

Result<void> Lobby::history(const Fields& words) {
    return list<club::GameSummary>(line_of("history", words.empty() ? "" : words.front()),
                                   msg("Finished games"), msg("No game has been finished."));
}

// The answers come in the order of the requests, so the last one completes the list.
Result<void> Lobby::ladder(const Fields& words) {
    const auto named = words.empty() ? context_.catalog.front() : game_named(context_.catalog, words.front());
    if (!named) return named.failure();
    const Catalog kinds = words.empty() ? context_.catalog : Catalog{*named};
    const auto listing =
        std::make_shared<Listing>(Listing{msg("Ladder"), msg("No rated game has been finished.")});
    for (const GameKind* kind : kinds) {
        auto asked = ask(line_of("ladder", kind->id), [=, this](const club::Rows& rows) {
            std::size_t rank = 0;
            for (const club::LadderRow& rung : club::values_in<club::LadderRow>(rows)) {
                ListingRow& row = listing->rows.emplace_back(wording_.row(rung, ++rank));
                row.text = msg("{0}  {1}", kind->title, row.text);
            }
            if (kind == kinds.back()) view_.show(*listing);
        });
        if (!asked) return asked;
    }
    return {};
}

Result<void> Lobby::seek(const Fields& words) {
    if (words.empty()) return view_.ask_terms({});
    const auto wanted = read_seek(context_.catalog, words);
    return wanted ? post(*wanted) : wanted.failure();
}

Result<void> Lobby::challenge(const Fields& words) {
    if (words.size() < 2) return view_.ask_terms(words.empty() ? "" : words.front());
    Fields flags(words.begin() + 1, words.end());
    flags.insert(flags.begin() + 1, {"--with", words.front()});
    return seek(flags);
}

Result<void> Lobby::post(const club::Seek& seek) {
    return ask(line_of("seek", seek), [this](const club::Rows& rows) {
        for (const club::Number number : club::values_in<club::Number>(rows)) {
            if (client_.seeks().contains(number))
                view_.tell(msg("Seek {0} is posted. Waiting for a partner...", number), LobbyTone::answer);
            awaited_ = number;
        }
        follow_wishes();
    });
}

Result<void> Lobby::take(const Fields& words) {
    if (words.empty()) {
        takes_next_seek_ = true;
        follow_wishes();
        if (takes_next_seek_) view_.tell(msg("Waiting for a seek..."), LobbyTone::answer);
        return {};
    }
    const auto number = number_at(words, 0, 2);
    const auto place = words.size() > 1 ? number_at(words, 1, 2) : club::Number{0};
    if (!number || !place) return number ? place.failure() : number.failure();
    return ask(line_of("take", *number, *place), [this, taken = *number](const club::Rows& /*rows*/) {
        awaited_ = taken;
        follow_wishes();
    });
}

Result<void> Lobby::cancel(const Fields& words) {
    const auto number = number_at(words, 0);
    if (!number) return number.failure();
    if (awaited_ == *number) awaited_.reset();
    return ask(line_of("withdraw", *number));
}

Result<void> Lobby::say(const Fields& words) {
    return ask(line_of("say", words.front()));
}

Result<void> Lobby::watch(const Fields& words) {
    const auto number = number_at(words, 0);
    return number ? open_game(*number) : number.failure();
}

Result<void> Lobby::resume(const Fields& words) {
    if (!words.empty()) return watch(words);
    const Listing own = wording_.own_games(client_);
    return own.rows.empty() ? Failure{own.if_empty} : run(own.rows.front().commands.front().line);
}

Result<void> Lobby::open_game(club::Number number) {
    if (is_opening_ || client_.has_follower()) return {};
    auto asked = club::ClubSession::open(client_, context_.catalog, number, [this](auto session) {
        is_opening_ = false;
        if (!session) return report(session.failure());
        latest_game_news_ = {};
        view_.play(*std::move(session));
    });
    is_opening_ = static_cast<bool>(asked);
    return asked;
}

Result<void> Lobby::with_record(const Fields& words, RecordUse use) {
    const auto number = number_at(words, 0);
    if (!number) return number.failure();
    if (is_opening_ || client_.has_follower()) return {};
    auto asked = club::ClubSession::open(
        client_, context_.catalog, *number, [this, use = std::move(use)](auto session) {
            is_opening_ = false;
            if (!session) return report(session.failure());
            const SeatView& game = (*session)->view();
            auto record = game.over() ? (*session)->dated_record()
                                      : fail("Game {0} is not over.", (*session)->summary().number);
            report(record ? use(game.kind(), *std::move(record), game.seat()) : record.failure());
        });
    is_opening_ = static_cast<bool>(asked);
    return asked;
}

Result<void> Lobby::replay(const Fields& words) {
    return with_record(words, [this](const GameKind& kind, Record record, Seat own) {
        view_.replay(kind, std::move(record), own);
        return Result<void>();
    });
}

Result<void> Lobby::review(const Fields& words) {
    return with_record(words, [this](const GameKind& kind, Record record, Seat own) {
        view_.review(kind, std::move(record), own);
        return Result<void>();
    });
}

Result<void> Lobby::export_record(const Fields& words) {
    if (words.empty()) return fail("Give a number.");
    const std::string path = expand_home(join({words.begin() + 1, words.end()}, " "));
    return with_record(
        {fold_width(words.front())}, [this, path](const GameKind& kind, const Record& record, Seat /*own*/) {
            return write_record_to(context_.catalog, kind, record, path == "-" ? "" : path, view_);
        });
}

Result<void> Lobby::help(const Fields& /*words*/) {
    view_.show_help();
    return {};
}

Result<void> Lobby::leave(const Fields& /*words*/) {
    view_.leave();
    return {};
}

void Lobby::on_event(const club::LobbyEvent& event) {
    using enum club::LobbyEvent::Kind;
    lists_are_stale_ |= event.kind == lists || event.kind == link;
    if (event.kind == link && client_.connected())
        view_.tell(waiting_games().empty() ? msg("Connected.") : waiting_games(), LobbyTone::answer);
    if (event.kind == link && !client_.connected()) view_.tell(client_.link().trouble, LobbyTone::refusal);
    if (event.kind == chat)
        view_.tell(msg("{0}: {1}", client_.chat().back().name, client_.chat().back().text), LobbyTone::news);
    if (event.kind == seek_gone && !event.text.empty()) view_.tell(event.text, LobbyTone::answer);
    if (event.kind == club::LobbyEvent::Kind::seek) {
        const ListingRow row = wording_.row(client_.seeks().at(event.number));
        view_.tell(msg("Seek {0}", row.text), row.is_urgent ? LobbyTone::call : LobbyTone::news);
    }
    if (event.kind == started || event.kind == own_game) {
        const club::GameSummary& game = client_.own_games().at(event.number);
        const ListingRow row = wording_.row(game);
        if (std::exchange(latest_game_news_, row.text) != row.text)
            view_.tell(msg("Game {0}", row.text),
                       row.is_urgent || event.kind == started || !game.result.empty() ? LobbyTone::call
                                                                                      : LobbyTone::news);
        if (event.kind == started && !is_script_ && !game.terms.days()) report(open_game(event.number));
    }
    if (event.kind != chat && event.kind != lists) follow_wishes();
}

// Opens the game that is waited for, or takes the seek, as soon as there is one.
void Lobby::follow_wishes() {
    if (!client_.connected()) return;
    if (awaited_ && client_.own_games().contains(*awaited_))
        report(open_game(*std::exchange(awaited_, std::nullopt)));
    if (awaited_ && !client_.seeks().contains(*awaited_)) awaited_.reset();
    if (!takes_next_seek_ || client_.has_follower()) return;
    for (const auto& [number, posted] : client_.seeks()) {
        if (!posted.place_for(client_.name())) continue;
        takes_next_seek_ = false;
        return report(
            client_.ask(line_of("take", number, club::Number{0}), [this, taken = number](const auto& answer) {
                // Another member may have been quicker.
                takes_next_seek_ = !answer && !client_.seeks().contains(taken);
                if (!answer && !takes_next_seek_) return report(answer.failure());
                if (answer) awaited_ = taken;
                follow_wishes();
            }));
    }
}

void Lobby::refresh_lists() {
    if (!lists_are_stale_ || list_pause_ || !client_.connected()) return;
    lists_are_stale_ = false;
    list_pause_ = context_.loop.after(list_refresh_pause, [this] { list_pause_.reset(); });
    const auto keep = [this]<class Value>(std::vector<Value>& list) {
        return [this, &list](const Result<club::Rows>& rows) {
            lists_are_stale_ |= !rows;
            if (rows) list = club::values_in<Value>(*rows);
        };
    };
    (void)client_.ask(line_of("who"), keep(visitors_));
    (void)client_.ask(line_of("games"), keep(games_in_play_));
}

const std::vector<club::Visitor>& Lobby::visitors() {
    refresh_lists();
    return visitors_;
}

const std::vector<club::GameSummary>& Lobby::games_in_play() {
    refresh_lists();
    return games_in_play_;
}

}  // namespace qiguan::tui
