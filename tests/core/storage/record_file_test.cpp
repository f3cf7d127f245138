#include "core/storage/record_file.h"

#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "core/base/text.h"
#include "core/os/files.h"
#include "core/storage/record_output.h"
#include "core/storage/save.h"
#include "tests/core/nim.h"
#include "tests/support/sandbox.h"
#include "tests/support/testing.h"

namespace qiguan::testing {
namespace {

// A record is "moves:" and then digits. The reader stops at any digit over its largest.
template <char Largest>
Result<std::unique_ptr<Collection>> open_digits(Source source) {
    Record record{.event = source.neighbour("EVENT.TXT").value_or("")};
    const std::string text = source.take_text();
    MoveTree::Id last = MoveTree::root;
    for (const char digit : text.substr(text.find("moves:") + 6)) {
        if (digit > Largest) record.fault = bad_move(last + 1, {&digit, 1}, msg("Too many."));
        if (!record.fault.empty()) break;
        last = must(record.tree.add(last, all_seats[last % 2], {digit}));
    }
    return single_record(std::move(record));
}

template <Likelihood Sureness>
Likelihood recognise_digits(std::string_view /*bytes*/, std::string_view text) {
    return text.find("棋 moves:") == std::string_view::npos ? Likelihood::no : Sureness;
}

struct Shelf {
    Shelf() {
        kind.formats = {{"twos", "two", recognise_digits<Likelihood::likely>, open_digits<'2'>},
                        {"threes", "three", recognise_digits<Likelihood::likely>, open_digits<'3'>},
                        {"nines", "nine", recognise_digits<Likelihood::possible>, open_digits<'9'>}};
    }

    Result<RecordFile> open(std::string_view bytes, const std::string& encoding = {}) const {
        return open_record_file({&kind}, folder.write("game", bytes), encoding);
    }

    GameKind kind = nim();
    TemporaryFolder folder;
};

}  // namespace

TEST_CASE_METHOD(Shelf, "of the surest formats, the one that reads furthest has the file") {
    CHECK(must(open("棋 moves:1212")).format->id == "twos");
    CHECK(must(open("棋 moves:1231")).format->id == "threes");

    const RecordFile file = must(open("棋 moves:1391"));
    CHECK(must(file.read(0)).tree.move_count() == 2);
    CHECK(refusal(file.read_whole(0)) == (folder / "game") + ": Cannot play move 3, \"9\": Too many.");
    CHECK_THAT(refusal(file.read(1)), Catch::Contains("There is no game 2"));
}

TEST_CASE_METHOD(Shelf, "a game is found after a long page, wherever a look at the start cuts a character") {
    const int offset = GENERATE(0, 1, 2);
    std::string page(offset, ' ');
    while (page.size() < 100'000) page += "广告一则 ";
    CHECK(must(must(open(page + "棋 moves:12")).read(0)).tree.move_count() == 2);
}

TEST_CASE_METHOD(Shelf, "a file that a wrong guess hides is refused with a pointer to --encoding") {
    CHECK_THAT(refusal(open("\xb4\xd1 moves:12")), Catch::EndsWith("with --encoding."));
    CHECK(must(must(open("\xb4\xd1 moves:12", "Big5")).read(0)).remarks.empty());
    const Record damaged = must(must(open("\xff \xb4\xd1 moves:12", "Big5")).read(0));
    CHECK(damaged.tree.move_count() == 2);
    CHECK(damaged.remarks.at(0).english().starts_with("Some bytes are not valid Big5."));
}

TEST_CASE_METHOD(Shelf, "a format finds its neighbours in any letter case") {
    folder.write("Event.txt", "Spring Cup");
    CHECK(must(must(open("棋 moves:1")).read(0)).event == "Spring Cup");
}

TEST_CASE_METHOD(Shelf, "a save is a file of one game, and other files are named for what they are not") {
    const RecordFile file = must(open(write_save(nim_match({}, "1 2 3"))));
    CHECK(file.save->match->move_count() == 3);
    CHECK(must(file.read(0)).tree.move_count() == 3);
    CHECK(is_save_file(folder / "game"));

    CHECK_THAT(refusal(open(" \n")), Catch::EndsWith("The file is empty."));
    CHECK_THAT(refusal(open("Dear Ann")), Catch::Contains("no record of Nim"));
    CHECK_THAT(refusal(open(std::string("PNG\0\0\0 of some size ", 20) + "棋 moves:")),
               Catch::Contains("no record of Nim"));
    CHECK_FALSE(is_save_file(folder / "game"));
}

TEST_CASE_METHOD(Shelf, "output never replaces a save that is being played") {
    const std::string text = write_save(nim_match({}, "1"));
    const std::string path = folder.write("save", text);
    {
        const Descriptor lock = must(lock_file(path));
        CHECK_THAT(refusal(write_output(path, "other")), Catch::Contains("in use"));
        CHECK(contents_of(path) == text);
    }
    must(write_output(path, "other"));
    CHECK(contents_of(path) == "other");
}

}  // namespace qiguan::testing
