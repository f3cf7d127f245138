#include "core/storage/player_database.h"

#include <string>
#include <vector>

#include "tests/support/sandbox.h"
#include "tests/support/testing.h"

namespace qiguan::testing {
namespace {

struct PlayerDatabaseFolder {
    Result<void> run(Sql sql) {
        return with_player_database([sql](Database& database) { return database.execute(sql); },
                                    [this](const Message& damage) { reports.push_back(damage.english()); });
    }

    TemporaryFolder folder;
    ScopedVariable data_home{"XDG_DATA_HOME", folder.path()};
    std::vector<std::string> reports;
};

}  // namespace

TEST_CASE_METHOD(PlayerDatabaseFolder, "each damaged database of the player's is reported and set aside") {
    for (const std::string ending : {".damaged", ".damaged-2"}) {
        const std::string rubbish = std::string(5000, 'x') + ending;
        const std::string path = folder.write("qiguan/library.db", rubbish);
        must(run("SELECT * FROM games"));
        REQUIRE(!reports.empty());
        CHECK_THAT(reports.back(), Catch::Contains("is kept as " + (path + ending)));
        CHECK(contents_of(path + ending) == rubbish);
    }
    must(run("SELECT * FROM games"));
    CHECK(reports.size() == 2);
}

TEST_CASE_METHOD(PlayerDatabaseFolder, "a player's database of a newer version is refused and left alone") {
    must(run("PRAGMA user_version = 1000"));
    const std::string before = contents_of(player_database_path());
    CHECK_THAT(refusal(run("SELECT * FROM games")), Catch::Contains("newer qiguan"));
    CHECK(contents_of(player_database_path()) == before);
    CHECK(reports.empty());
}

}  // namespace qiguan::testing
