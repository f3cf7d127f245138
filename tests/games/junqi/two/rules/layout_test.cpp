#include <cstddef>
#include <set>
#include <string>
#include <string_view>

#include "core/base/text.h"
#include "games/junqi/common/rules/formations.h"
#include "tests/games/junqi/two/game_copies.h"

namespace qiguan::junqi {
namespace {

using Catch::Contains;
using testing::must;
using testing::refusal;

TEST_CASE("two layouts make the position, and open mode shows them only when both are in") {
    const GameCopies copies("open", "");
    CHECK(copies.play(Seat::second, "layout " + blue_layout).heard[Seat::first] == "ready");
    CHECK(copies.view(Seat::first).position().starts_with(R"(?????/?????/)"));
    CHECK_THAT(refusal(copies.referee().judge(Seat::second, "layout " + blue_layout)),
               Contains("already final"));
    CHECK_THAT(refusal(copies.view(Seat::second).apply(Seat::first, "ready")), Contains("cannot be"));
    copies.play(Seat::first, "layout " + red_layout);
    const std::string start = "ijjlh/gjkid/e1g1h/fb1kf/h1i1c/dagec/GIACE/D1H1F/KB1CG/F1I1E/IJKDH/HLJGJ r";
    CHECK(copies.referee().position() == start);
    for (const Seat seat : two_seats) CHECK(copies.view(seat).position() == start);
}

TEST_CASE("a swap changes only the draft, or says which rule it breaks") {
    const GameCopies copies("dark", "");
    copies.play(Seat::first, "draft " + red_layout);
    CHECK_THAT(copies.refusal_of("b1 a1"), Contains("flag must stand in a headquarters"));
    CHECK_THAT(copies.refusal_of("b2 a3"), Contains("mine must stand on the back two ranks"));
    CHECK_THAT(copies.refusal_of("a4 a6"), Contains("bomb may not start on the front rank"));
    CHECK_THAT(copies.refusal_of("a4 b3"), Contains("camp"));
    CHECK_THAT(copies.refusal_of("a4 a7"), Contains("enemy's half"));
    copies.play(Seat::first, "a6 c6");
    const std::string action = "layout aigce" + red_layout.substr(5);
    CHECK(copies.view(Seat::first).choices(Seat::first).front().action == action);
    const Action ready = must(copies.view(Seat::first).parse(Seat::first, "Ready"));
    CHECK(ready.text == action);
    CHECK(ready.kind == Action::Kind::secret);
    CHECK(copies.referee().position().find_first_not_of("?1/ r") == std::string::npos);
    CHECK_THAT(refusal(copies.view(Seat::second).parse(Seat::second, "d12 a12")), Contains("a12"));
}

TEST_CASE("shipped and random layouts are legal and varied") {
    std::set<std::string> layouts;
    for (const NamedLayout& layout : kind().layouts->shipped) layouts.insert(layout.text);
    CHECK(layouts.size() == 12);
    Random random(1);
    for (int count = 0; count < 200; ++count) layouts.insert(text_of(random_layout(random)));
    CHECK(layouts.size() == 212);
    for (const std::string& layout : layouts) CHECK(refusal(read_layout(layout)) == "accepted");
}

TEST_CASE("a layout reads the same however it is saved") {
    const auto read = kind().layouts->read;
    for (const std::string& bytes : {to_upper(red_layout), "\xef\xbb\xbf" + red_layout + "\r\n\r\n",
                                     "My best layout:\n" + red_layout + "\nwww.example.com\n",
                                     std::string("giace\ndhf\nkbcg\nfie\nijkdh\nhljgj\n"),
                                     "ｇ" + red_layout.substr(1), kind().layouts->write_file(red_layout)})
        CHECK(must(read(bytes)) == red_layout);

    CHECK_THAT(refusal(read("giace")), Contains("has 5"));
    CHECK_THAT(refusal(read("a" + red_layout.substr(1))), Contains("1 x Marshal"));
    CHECK_THAT(refusal(read("z" + red_layout.substr(1))), Contains("a to l"));
    CHECK_THAT(refusal(read(red_layout + "\n" + blue_layout)), Contains("2 layouts"));
    std::string file = kind().layouts->write_file(red_layout);
    CHECK_THAT(refusal(read(file.substr(0, 49))), Contains("has 49"));
    file[26] = 5;
    CHECK_THAT(refusal(read(file)), Contains("Byte 26") && Contains("camp"));
    file[20] = 1;
    CHECK_THAT(refusal(read(file)), Contains("Byte 20"));
}

TEST_CASE("real .jql files give their layouts, and are written back") {
    const auto folder = testing::data_path("junqi");
    if (!folder) return;
    const std::string list = testing::contents_of(*folder + "/layouts.txt");
    for (const std::string_view line : Lines(list))
        if (!line.empty() && !line.starts_with('#'))
            CHECK(refusal(read_layout(split_first_word(line).second)) == "accepted");
    const auto files = testing::files_under(*folder + "/jql");
    CHECK(files.size() == 7);
    for (const std::string& path : files) {
        const std::string bytes = testing::contents_of(path);
        const std::string layout = must(kind().layouts->read(bytes));
        CHECK_THAT(list, Contains("\n" + path.substr(path.rfind('/') + 1) + " " + layout));
        const std::size_t from = path.ends_with("145.jql") ? 16 : 0;
        CHECK(kind().layouts->write_file(layout).substr(from) == bytes.substr(from));
    }
}

}  // namespace
}  // namespace qiguan::junqi
