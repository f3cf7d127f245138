// The library, with the real games.
#include <fmt/format.h>

#include <cstddef>
#include <filesystem>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "core/library/library_import.h"
#include "core/library/stored_record.h"
#include "core/match/match_record.h"
#include "core/storage/player_database.h"
#include "core/storage/record_file.h"
#include "tests/catalog/typed_game.h"
#include "tests/catalog/variants.h"
#include "tests/support/sandbox.h"

namespace qiguan::testing {
namespace {

using Names = std::vector<std::string>;

std::string library_pgn(std::string_view red, std::string_view event, std::string_view date,
                        std::string_view result, std::string_view moves) {
    return fmt::format(
        "[Game \"Chinese Chess\"]\n[Event \"{1}\"]\n[Date \"{2}\"]\n[Red \"{0}\"]\n[Black \"Wu\"]\n"
        "[Result \"{3}\"]\n\n{4} {3}\n\n",
        red, event, date, result, moves);
}

struct LibraryFolder {
    LibraryFolder() {
        folder.write("games/x.pgn",
                     library_pgn("Ann", "Spring Cup", "1996.04.17", "1-0", "1. h2e2 h9g7 2. c3c4") +
                         library_pgn("李明", "Autumn Cup", "2003.10.01", "1/2-1/2", "1. b2e2 b7e7") +
                         library_pgn("O'Neil; --", "100%", "?", "0-1", "1. c3c4"));
        folder.write("games/deep/g.sgf",
                     "(;GM[1]SZ[9]PB[Cy]DT[2020-01-02]RE[W+R];B[ee]C[Hi](;W[cc])(;W[gg]))");
    }

    ImportTotals add(const std::string& path, const std::stop_token& stop = {}) {
        return must(import_games(library,
                                 {.paths = {folder / path},
                                  .on_progress = [](const ImportTotals&) {},
                                  .on_remark = [this](const Message& text) { said += text.english(); }},
                                 stop));
    }

    // The first players of the games that are found.
    Names found(const LibraryQuery& query) const {
        Names names;
        for (const LibraryGame& game : must(library.search(query)))
            names.push_back(game.players[Seat::first]);
        return names;
    }

    TemporaryFolder folder;
    ScopedVariable data_home{"XDG_DATA_HOME", folder / "data"};
    std::string said;
    Library library{catalog(), [this](const Message& damage) { said += damage.english(); }};
};

}  // namespace

TEST_CASE_METHOD(LibraryFolder, "adding games twice adds nothing, whatever their format") {
    CHECK(add("games").added == 4);
    const ImportTotals again = add("games");
    CHECK((again.added == 0 && again.known == 4 && again.refused == 0));

    folder.write("o.txt", "f5d6c3\n");
    folder.write("o.sgf", "(;GM[2]SZ[8];B[f5];W[d6];B[c3])");
    CHECK(add("o.txt").added == 1);
    CHECK(add("o.sgf").known == 1);
}

TEST_CASE_METHOD(LibraryFolder, "bad files and bad games are named, and the rest go in") {
    folder.write("games/broken.sgf", "no record at all");
    folder.write("games/mixed.pgn", library_pgn("Bad", "", "", "*", "1. h2e2 h9h1") +
                                        library_pgn("Good", "", "", "*", "1. g3g4"));
    folder.write("games/notes.md", "Just notes.");
    std::filesystem::create_directory_symlink(folder / "games", folder / "games/loop");
    const ImportTotals totals = add("games");
    CHECK((totals.added == 5 && totals.known == 0 && totals.refused == 2));
    CHECK_THAT(said,
               Catch::Contains("broken.sgf") && Catch::Contains("mixed.pgn") && Catch::Contains("h9h1"));
    CHECK(add("missing").refused == 1);
}

TEST_CASE_METHOD(LibraryFolder, "a search finds games by each of their facts, the newest first") {
    add("games");
    CHECK(found({}) == Names{"Cy", "李明", "Ann", "O'Neil; --"});
    CHECK(found({.kind = &kind_named("go")}) == Names{"Cy"});
    CHECK(found({.player = "wu ANN"}) == Names{"Ann"});
    CHECK(found({.player = "李"}) == Names{"李明"});
    CHECK(found({.player = "';"}).empty());
    CHECK(found({.event = "%"}) == Names{"O'Neil; --"});
    CHECK(found({.event = "cup", .winner = Winner::draw}) == Names{"李明"});
    CHECK(found({.winner = Winner::second}) == Names{"Cy", "O'Neil; --"});
    CHECK(found({.opening = "d00"}) == Names{"李明"});
    CHECK(found({.opening = "soldier opening"}) == Names{"O'Neil; --"});
    CHECK(found({.dates = must(read_date_range("1996-04"))}) == Names{"Ann"});
    CHECK(found({.dates = must(read_date_range("1996..2003"))}) == Names{"李明", "Ann"});
    CHECK(found({.dates = must(read_date_range("2004.."))}) == Names{"Cy"});
    CHECK_THAT(refusal(read_date_range("spring")), Catch::Contains("is not a date"));
    CHECK(found({.position = game_after("xiangqi", "h2e2")->key()->hash}) == Names{"李明", "Ann"});
    CHECK(found({.position = game_after("xiangqi", "c3c4 h9g7 h2e2")->key()->hash}) == Names{"Ann"});
}

TEST_CASE_METHOD(LibraryFolder, "the library's explorer counts every game, over several imports") {
    add("games");
    std::string many;
    for (int number = 0; number < 1100; ++number)
        many += library_pgn("Ann", std::to_string(number), "", "*", "1. h2e2");
    folder.write("many.pgn", many);
    add("many.pgn");
    const std::vector<ExplorerRow> rows = must(library.explore(*game_after("xiangqi", "")));
    REQUIRE(rows.size() == 2);
    CHECK((rows[0].action() == "h2e2" && rows[0].tally == Tally{1102, 1, 1, 0}));
    CHECK((rows[1].action() == "c3c4" && rows[1].tally == Tally{1, 0, 0, 1}));
    CHECK(found({.position = game_after("xiangqi", "b2e2")->key()->hash}).size() == 1102);
}

TEST_CASE_METHOD(LibraryFolder, "a game opens whole after its file has gone") {
    const Record original = must(must(open_record_file(catalog(), folder / "games/deep/g.sgf")).read(0));
    add("games");
    std::filesystem::remove_all(folder / "games");
    const auto opened = must(library.open(must(library.search({.player = "Cy"})).at(0).id));
    CHECK(opened.kind->id == "go");
    CHECK(opened.record.tree == original.tree);
    CHECK(opened.record.result == "W+R");
    CHECK_THAT(refusal(library.open(99)), Catch::Contains("no game 99"));
}

TEST_CASE_METHOD(LibraryFolder, "a library with damaged pages is set aside as it is") {
    add("games");
    std::string bytes = contents_of(player_database_path());
    constexpr std::size_t first_page = 4096;
    bytes.replace(first_page, bytes.size(), bytes.size() - first_page, '\x55');
    folder.write("data/qiguan/library.db", bytes);
    CHECK(found({}).empty());
    CHECK_THAT(said, Catch::Contains("is damaged"));
    CHECK(contents_of(player_database_path() + ".damaged") == bytes);
    CHECK(add("games").added == 4);
}

TEST_CASE("a stored record of any game reads back the same, and a cut one never crashes") {
    for (const Variant& variant : main_variants()) {
        CAPTURE(variant.name);
        Match match = variant.start();
        Random random(1);
        wander(match, random, 30);
        const Record record = must(to_record(match));
        const std::string text = write_stored_record(record);
        const Record read = read_stored_record(text).value();
        CHECK((read.tree == record.tree && read.players == record.players));
        CHECK(replay_main_line(*variant.kind, read)->end->position() ==
              replay_main_line(*variant.kind, record)->end->position());
        for (std::size_t size = 0; size < text.size(); size += 7)
            if (const auto cut = read_stored_record(text.substr(0, size)))
                CHECK(cut->tree.size() <= read.tree.size());
    }
}

}  // namespace qiguan::testing
