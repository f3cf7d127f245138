// Fills and frees a small file system of its own at random while the real program plays and saves on it.
#include <fcntl.h>
#include <fmt/format.h>
#include <sched.h>
#include <sys/mount.h>
#include <unistd.h>

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

#include "core/storage/save.h"
#include "games/catalog.h"
#include "tests/bench/soak/soak.h"
#include "tests/catalog/variants.h"
#include "tests/e2e/home.h"
#include "tests/support/skip.h"

namespace qiguan::testing {
namespace {

constexpr int actions_on_disk = 40;

class SmallDisk {
public:
    SmallDisk()
        : mounted_(unshare(CLONE_NEWNS) == 0 &&
                   mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr) == 0 &&
                   mount("tmpfs", folder.path().c_str(), "tmpfs", 0, "size=64k") == 0) {}
    SmallDisk(const SmallDisk&) = delete;
    SmallDisk& operator=(const SmallDisk&) = delete;
    ~SmallDisk() {
        if (mounted_) umount2(folder.path().c_str(), MNT_DETACH);
    }

    explicit operator bool() const { return mounted_; }

    void set_full(bool full) const {
        const Descriptor file(
            open((folder / "filler").c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600));
        const std::string page(4096, 'x');
        while (full && write(file.get(), page.data(), page.size()) > 0) continue;
    }

    TemporaryFolder folder;

private:
    bool mounted_;
};

std::size_t entries_saved(const std::string& path) {
    return must_be_whole(read_save(catalog(), contents_of(path))).log().size();
}

// Returns how many moves met a full disk.
int play_on_small_disk(const Variant& variant, Random& random, const SmallDisk& disk) {
    Match game = variant.start(random.next());
    wander(game, random, 3);  // past any set-up
    const std::string path = disk.folder.write("game.qiguan", write_save(game));
    std::size_t saved = game.log().size();
    const std::size_t first = saved;
    wander(game, random, actions_on_disk);

    const Home home;
    PipedProcess player(home.command({"open", path}));
    int refused = 0;
    for (std::size_t index = first; index < game.log().size(); ++index) {
        CAPTURE(variant.name, index);
        const bool full = random.below(2) == 0;
        disk.set_full(full);
        // The line after the move is refused, which shows that the move has been dealt with.
        const std::string marker = fmt::format("marker-{}-", index);
        player.send(game.log()[index].entry().action + '\n' + marker + '\n');
        player.wait_for(marker);
        if (!full) saved = index + 1;
        REQUIRE(entries_saved(path) == saved);
        refused += full ? 1 : 0;
    }
    disk.set_full(false);
    const ProcessResult ended = player.finish();
    REQUIRE(ended.status == 0);
    if (refused > 0) REQUIRE_THAT(ended.output, Catch::Contains("the disk is full"));
    REQUIRE(entries_saved(path) == game.log().size());
    REQUIRE(files_under(disk.folder.path()).size() == 2);
    return refused;
}

TEST_CASE("disk") {
    const SmallDisk disk;
    if (!disk) return report_skipped("this user may not mount a file system");
    const std::vector<Variant> variants = main_variants();
    Random random(1);
    int refused = 0;
    for (std::size_t game = 0; refused < share_of(1000); ++game)
        refused += play_on_small_disk(variants[game % variants.size()], random, disk);
    fmt::print("{} moves on a full disk. The save was always whole, and always caught up.\n", refused);
}

}  // namespace
}  // namespace qiguan::testing
