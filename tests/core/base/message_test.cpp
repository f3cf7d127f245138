#include "core/base/message.h"

#include <string_view>

#include "tests/support/testing.h"

namespace qiguan {

TEST_CASE("a message fills in its arguments in the translation's order") {
    const Message message = msg("{0} takes {1}", msg("chess|Red"), 2.5);
    CHECK(message.english() == "Red takes 2.5");
    CHECK(message.render([](std::string_view id) -> std::string_view {
        if (id == "chess|Red") return "红";
        return id == "{0} takes {1}" ? "{1}被{0}吃" : "";
    }) == "2.5被红吃");
}

TEST_CASE("verbatim text and odd braces are left alone") {
    CHECK(msg("{0}", "a|{0}").english() == "a|{0}");
    CHECK(msg("{1} {x} {", 1).english() == "{1} {x} {");
}

TEST_CASE("messages are joined in order") {
    CHECK(joined({msg("a"), msg("b"), msg("c")}, msg(", ")).english() == "a, b, c");
    CHECK(joined({}, msg(", ")).empty());
}

}  // namespace qiguan
