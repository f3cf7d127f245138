#include "core/os/file_writer.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <cstdint>
#include <filesystem>
#include <string>

#include "core/os/files.h"
#include "core/storage/save.h"
#include "core/storage/save_file.h"
#include "tests/core/nim.h"
#include "tests/support/sandbox.h"
#include "tests/support/testing.h"

namespace {

enum class Locking : std::uint8_t { local, nfs, none };
Locking locking = Locking::local;

}  // namespace

// Takes the place of the C library's, to behave as other file systems do.
extern "C" int flock(int descriptor, int operation) noexcept {  // NOLINT(readability-redundant-declaration)
    const bool is_read_only = (fcntl(descriptor, F_GETFL) & O_ACCMODE) == O_RDONLY;
    if (locking == Locking::none || (locking == Locking::nfs && is_read_only && (operation & LOCK_EX))) {
        errno = locking == Locking::none ? ENOLCK : EBADF;
        return -1;
    }
    return static_cast<int>(syscall(SYS_flock, descriptor, operation));
}

namespace qiguan::testing {
namespace {

namespace fs = std::filesystem;

struct WritingDesk {
    WritingDesk() = default;
    WritingDesk(const WritingDesk&) = delete;
    WritingDesk& operator=(const WritingDesk&) = delete;
    ~WritingDesk() { locking = Locking::local; }

    TemporaryFolder folder;
    ScopedVariable data_home{"XDG_DATA_HOME", folder / "data"};
    std::string path = folder / "game";
};

}  // namespace

TEST_CASE_METHOD(WritingDesk, "an open descriptor is written where it stands, by any of its names") {
    const Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT, 0600));
    REQUIRE(write(file.get(), "a", 1) == 1);
    const std::string number = std::to_string(file.get());
    fs::create_symlink("/dev/fd/" + number, folder / "link");
    for (const std::string& name : {"/dev/fd/" + number, "/proc/self/fd/" + number, folder / "link"})
        must(write_file(name, "b"));
    REQUIRE(write(file.get(), "c", 1) == 1);
    CHECK(contents_of(path) == "abbbc");
    CHECK_FALSE(must(SaveFile::create(folder / "link")).write(nim_match()));
    CHECK(contents_of(path) == "abbbc");
}

TEST_CASE_METHOD(WritingDesk, "a link that leads nowhere gets its file, and a loop is refused") {
    fs::create_symlink("middle", path);
    fs::create_symlink("real", folder / "middle");
    if (GENERATE(true, false))
        must(write_file(path, write_save(nim_match())));
    else
        must(must(SaveFile::create(path)).write(nim_match()));
    CHECK(fs::is_symlink(path));
    CHECK(contents_of(folder / "real") == write_save(nim_match()));
    fs::create_symlink("loop", folder / "loop");
    CHECK_THAT(refusal(write_file(folder / "loop", "x")), Catch::StartsWith("Cannot write"));
}

TEST_CASE_METHOD(WritingDesk, "hard links stay one file, and its lock stays held") {
    fs::create_hard_link(folder.write("twin", "a longer old text"), path);
    must(write_file(path, "new"));
    CHECK(contents_of(folder / "twin") == "new");

    SaveFile save = must(SaveFile::create(path));
    for (const char* moves : {"1 2", "1"}) must(save.write(nim_match({}, moves)));
    CHECK(contents_of(folder / "twin") == write_save(nim_match({}, "1")));
    CHECK(contents_of(path + ".~1~") == "new");
    CHECK_THAT(refusal(lock_file(folder / "twin")), Catch::Contains("in use"));
    CHECK(files_under(folder.path()).size() == 3);
}

TEST_CASE_METHOD(WritingDesk, "the longest legal name is written, and what it held is kept") {
    std::string name;
    while (name.size() < 255) name += "棋";
    must(write_file(folder / name, "old"));
    must(must(SaveFile::create(folder / name)).write(nim_match()));
    CHECK(contents_of(folder / name) == write_save(nim_match()));
    CHECK(contents_of(folder / (name.substr(0, 249) + ".~1~")) == "old");
    CHECK_THAT(refusal(write_file(folder / (name + "x"), "")), Catch::Contains("too long"));
}

TEST_CASE_METHOD(WritingDesk, "a file with secrets is its owner's alone, whatever it was before") {
    const mode_t usual_mask = umask(022);
    must(must(SaveFile::create(path)).write(nim_match()));
    CHECK(fs::status(path).permissions() == fs::perms{0644});
    must(SaveFile::resume(path).write(nim_match(secret_config(1))));
    CHECK(fs::status(path).permissions() == fs::perms{0600});
    must(must(SaveFile::create(folder / "linked")).write(nim_match(), {{"token", "x"}}));
    CHECK(fs::status(folder / "linked").permissions() == fs::perms{0600});
    umask(usual_mask);
}

TEST_CASE_METHOD(WritingDesk, "two copies never share a save, on NFS or where nothing can be locked") {
    locking = GENERATE(Locking::nfs, Locking::none);
    must(must(SaveFile::create(path)).write(nim_match()));
    SaveFile one = SaveFile::resume(path);
    SaveFile two = SaveFile::resume(path);
    CHECK((one.path() == path) == (locking == Locking::nfs));
    CHECK_THAT(two.take_remark().english(),
               Catch::Contains(locking == Locking::nfs ? "in use" : "cannot lock"));
    must(one.write(nim_match({}, "1")));
    must(two.write(nim_match({}, "2")));
    CHECK(contents_of(one.path()) == write_save(nim_match({}, "1")));
    CHECK(contents_of(two.path()) == write_save(nim_match({}, "2")));
    CHECK_FALSE(SaveFile::create(path));
}

}  // namespace qiguan::testing
