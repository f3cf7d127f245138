#include "tui/screens/engines.h"

#include <sys/stat.h>

#include <string>
#include <string_view>

#include "core/engines/installed_engines.h"
#include "core/storage/engine_settings.h"
#include "tests/support/testing.h"
#include "tests/tui/driver.h"
#include "tui/screens/engine_page.h"

namespace qiguan::tui {
namespace {

using testing::must;

const std::string toy_script =
    "#!/bin/sh\nwhile read -r line; do case $line in uci) printf 'id name Toy\\033 2\\n'; "
    "echo option name Style type string default calm; echo uciok;; isready) echo readyok;; "
    "go*) echo info score cp 5 pv i3i4; echo bestmove i3i4;; esac; done\n";

std::string install(const testing::TemporaryFolder& folder, std::string_view name) {
    std::string path = folder.write(name, toy_script);
    chmod(path.c_str(), 0700);
    return path;
}

TEST_CASE("an engine is added by its command, tested, set up, made the default, and removed") {
    const testing::TemporaryFolder folder;
    Driver driver;
    const Settings& settings = driver.context().settings;
    open_engines(driver.shell());
    driver.click("Add by command");
    driver.type(install(folder, "toy") + "\n");
    driver.wait_for("works. It would open with i3i4.");
    CHECK((driver.shows("Toy") && driver.shows("(calm)")));
    driver.click("Style");
    driver.type("wild\n");
    driver.click("Default engine");
    CHECK(settings.get("xiangqi.engines.toy.option.style") == "wild");

    driver.play("xiangqi");
    driver.type("i");
    driver.wait_for("Hint: ");
    driver.type("ii");
    CHECK(driver.shows("Hint: i3i4"));
    driver.shell().close_all();

    const GameKind& xiangqi = *must(find_game(driver.context().catalog, "xiangqi"));
    open_engine_page(driver.shell(), xiangqi, "toy");
    driver.click("Remove");
    driver.type("y");
    CHECK(settings.under("xiangqi.engines").empty());
    CHECK(settings.get("new.xiangqi.engine") == "neural");
}

TEST_CASE("installed engines are offered, KataGo once for each network beside it") {
    const testing::TemporaryFolder folder;
    install(folder, "my bin/pikafish");
    install(folder, "my bin/katago");
    folder.write("my bin/g170-b6c96-s1.bin.gz", "");
    folder.write("share/katago/kata1-b18c384nbt-s9.bin.gz", "");
    const testing::ScopedVariable path("PATH", folder / "my bin");
    Driver driver(GENERATE(from_range(all_displays())));
    open_engines(driver.shell());
    CHECK((driver.shows("katago-b6c96") && driver.shows("katago-b18c384nbt")));
    driver.click("pikafish");
    driver.wait_for("i3i4");
    CHECK(driver.context().settings.get("xiangqi.engines.pikafish") == "uci:'" + folder / "my bin/pikafish'");
}

}  // namespace
}  // namespace qiguan::tui
