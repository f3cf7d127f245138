#include "core/storage/save_file.h"

#include <sys/resource.h>

#include <csignal>
#include <filesystem>
#include <string>
#include <vector>

#include "core/os/files.h"
#include "core/storage/save.h"
#include "tests/core/nim.h"
#include "tests/support/sandbox.h"
#include "tests/support/testing.h"

namespace qiguan::testing {
namespace {

struct SaveShelf {
    TemporaryFolder folder;
    ScopedVariable data_home{"XDG_DATA_HOME", folder.path()};
    std::string path = folder / "game.txt";
    Match early = nim_match({}, "1");
    Match late = nim_match({}, "1 2 3");
};

// As a disk that fills up does, it lets the first bytes of a write through and fails the rest.
Result<void> write_with_little_room(SaveFile& file, const Match& match) {
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit tight{20, usual.rlim_max};
    const auto usual_handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &tight);
    auto written = file.write(match);
    setrlimit(RLIMIT_FSIZE, &usual);
    std::signal(SIGXFSZ, usual_handler);
    return written;
}

// Root may write anywhere, so root does it as nobody.
Result<void> write_without_privilege(SaveFile& file, const Match& match) {
    constexpr uid_t nobody = 65534;
    const uid_t user = geteuid();
    REQUIRE(seteuid(user == 0 ? nobody : user) == 0);
    auto written = file.write(match);
    REQUIRE(seteuid(user) == 0);
    return written;
}

}  // namespace

TEST_CASE_METHOD(SaveShelf, "a game without a move leaves no file, and two games never share one") {
    SaveFile one;
    SaveFile two;
    must(one.write(nim_match()));
    must(SaveFile::nowhere().write(late));
    CHECK(files_under(folder.path()).empty());
    must(one.write(early));
    must(two.write(early));
    must(one.write(late));
    CHECK(files_under(saves_folder()).size() == 2);
    CHECK(contents_of(one.path()) == write_save(late));
    CHECK(contents_of(two.path()) == write_save(early));
}

TEST_CASE_METHOD(SaveShelf, "a save in use is not written by a second copy, and is free again afterwards") {
    {
        SaveFile holder = must(SaveFile::create(path));
        must(holder.write(early));
        must(holder.write(early));  // the lock has to move to each new file
        CHECK_THAT(refusal(SaveFile::create(path)), Catch::Contains("in use by another running qiguan"));

        SaveFile latecomer = SaveFile::resume(path);
        CHECK_THAT(latecomer.take_remark().english(), Catch::Contains("in a copy"));
        must(latecomer.write(late));
        CHECK(contents_of(path) == write_save(early));
        CHECK(contents_of(latecomer.path()) == write_save(late));
    }
    must(SaveFile::resume(path).write(late));
    CHECK(contents_of(path) == write_save(late));
}

TEST_CASE_METHOD(SaveShelf, "whatever had the chosen name is kept") {
    folder.write("game.txt", "precious");
    must(must(SaveFile::create(path)).write(early));
    must(must(SaveFile::create(path)).write(late));
    CHECK(contents_of(path + ".~1~") == "precious");
    CHECK(contents_of(path + ".~2~") == write_save(early));
    CHECK(contents_of(path) == write_save(late));
}

TEST_CASE_METHOD(SaveShelf,
                 "an older file keeps its name when the first write fails, and a link stays a link") {
    std::filesystem::create_symlink(folder.write("real.txt", "precious"), path);
    SaveFile file = must(SaveFile::create(path));
    CHECK(!write_with_little_room(file, late));
    CHECK(contents_of(path) == "precious");
    CHECK(!std::filesystem::exists(path + ".~1~"));

    must(file.write(late));
    CHECK(std::filesystem::is_symlink(path));
    CHECK(contents_of(folder / "real.txt") == write_save(late));
    CHECK(contents_of(path + ".~1~") == "precious");
}

TEST_CASE_METHOD(SaveShelf, "a write that fails keeps the last good save, and the next one catches up") {
    using std::filesystem::perms;
    SaveFile file = must(SaveFile::create(path));
    must(file.write(early));
    SECTION("no room") {
        CHECK_THAT(refusal(write_with_little_room(file, late)), Catch::StartsWith("Cannot write " + path));
    }
    SECTION("no permission") {
        permissions(std::filesystem::path(folder.path()), perms::owner_read | perms::owner_exec);
        CHECK_THAT(refusal(write_without_privilege(file, late)), Catch::Contains("permission is denied"));
        permissions(std::filesystem::path(folder.path()), perms::owner_all);
    }
    CHECK_FALSE(file.saved());
    CHECK(files_under(folder.path()) == std::vector{path});
    CHECK(contents_of(path) == write_save(early));

    must(file.write(late));
    CHECK(file.trouble().empty());
    CHECK(contents_of(path) == write_save(late));
}

TEST_CASE_METHOD(SaveShelf, "what a kill left half written is cleared by the next write") {
    folder.write("game.txt", write_save(early));
    folder.write(".game.txt.tmp", "qiguan-sa");
    must(SaveFile::resume(path).write(late));
    CHECK(files_under(folder.path()) == std::vector{path});
}

TEST_CASE_METHOD(SaveShelf, "writing keeps a file's permissions, and a link to it") {
    namespace fs = std::filesystem;
    const std::string real = folder.write("real", "old");
    fs::permissions(real, fs::perms::owner_read | fs::perms::owner_write);
    fs::create_symlink(real, path);
    must(write_file(path, "new"));
    CHECK(contents_of(real) == "new");
    CHECK(fs::status(real).permissions() == (fs::perms::owner_read | fs::perms::owner_write));
}

TEST_CASE_METHOD(SaveShelf, "a file that cannot be read or written says why") {
    CHECK(refusal(read_file(path)) == "Cannot read " + path + ": there is no such file or folder.");
    CHECK_THAT(refusal(read_file(folder.path())), Catch::Contains("it is a folder"));
    CHECK(refusal(read_file("/dev/zero", 1 << 20)) == "/dev/zero is larger than the limit of 1 MiB.");
    CHECK(refusal(write_file("/dev/full", "x")) == "Cannot write /dev/full: the disk is full.");
    CHECK(must(read_file(folder.write("game.txt", "abc"), 3)) == "abc");
    CHECK_FALSE(read_file(path, 2));
}

TEST_CASE("the folders follow XDG, and otherwise the home folder") {
    const ScopedVariable home("HOME", "/home/ann");
    const ScopedVariable data("XDG_DATA_HOME", "");
    const ScopedVariable config("XDG_CONFIG_HOME", "/etc/ann");
    CHECK(saves_folder() == "/home/ann/.local/share/qiguan/saves");
    CHECK(config_folder() == "/etc/ann/qiguan");
    CHECK(expand_home("~/a") == "/home/ann/a");
    CHECK(expand_home("~bo/a") == "~bo/a");
}

TEST_CASE("a relative XDG folder is ignored") {
    const ScopedVariable home("HOME", "/home/ann");
    const ScopedVariable data("XDG_DATA_HOME", "data");
    const ScopedVariable config("XDG_CONFIG_HOME", "./config");
    CHECK(data_folder() == "/home/ann/.local/share/qiguan");
    CHECK(config_folder() == "/home/ann/.config/qiguan");
}

TEST_CASE_METHOD(SaveShelf, "a file that another program put in a save's place is left alone") {
    SaveFile file = must(SaveFile::create(path));
    must(file.write(early));
    std::filesystem::rename(folder.write("synced", "theirs"), path);
    must(file.write(late));
    CHECK(contents_of(path) == "theirs");
    CHECK(contents_of(file.path()) == write_save(late));
    CHECK_THAT(file.take_remark().english(), Catch::Contains("in a copy"));
}

TEST_CASE_METHOD(SaveShelf, "a save with bytes that do not decode is set aside before it is rewritten") {
    const std::string edited = "# \xd5\xc5\xc8\xfd\n" + write_save(early);
    must(SaveFile::resume(folder.write("game.txt", edited)).write(late));
    CHECK(contents_of(path + ".~1~") == edited);
    CHECK(contents_of(path) == write_save(late));
}

}  // namespace qiguan::testing
