#include "tui/sound/sound.h"

#include <fcntl.h>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <cstring>
#include <filesystem>
#include <functional>
#include <iterator>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "core/os/descriptor.h"
#include "tests/support/sandbox.h"
#include "tests/support/testing.h"
#include "tui/sound/mixer.h"

namespace qiguan::tui {
namespace {

// ALSA's default device is a file here, and the bell is a counter.
struct SoundStudio {
    testing::TemporaryFolder folder;
    std::string tape = folder / "tape.raw";
    testing::ScopedVariable configuration{"ALSA_CONFIG_PATH",
                                          folder.write("alsa.conf",
                                                       "pcm.default { type file; slave.pcm { type null }; "
                                                       "format raw; file \"" +
                                                           tape + "\" }")};
    testing::ScopedVariable no_connection{"SSH_CONNECTION", std::nullopt};
    testing::ScopedVariable no_ssh_terminal{"SSH_TTY", std::nullopt};
    Settings settings{"", sound_options()};
    int bells = 0;

    Sound switch_on() {
        return {settings, [this] { ++bells; }};
    }

    std::vector<std::int16_t> recording(std::size_t samples) const {
        const std::string bytes = std::filesystem::exists(tape) ? testing::contents_of(tape) : "";
        std::vector<std::int16_t> heard(std::min(samples, bytes.size() / 2));
        std::copy_n(bytes.data(), heard.size() * 2, reinterpret_cast<char*>(heard.data()));
        return heard;
    }
};

bool comes_true(const std::function<bool()>& condition) {
    for (int tries = 0; tries < 3000 && !condition(); ++tries)
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    return condition();
}

auto entries_of(const char* folder) {
    return std::distance(std::filesystem::directory_iterator(folder), {});
}

}  // namespace

TEST_CASE_METHOD(SoundStudio, "an effect reaches ALSA whole at the chosen volume, and the device is let go") {
    testing::must(settings.set("sound.effects_volume", "50"));
    std::vector<std::int16_t> expected(sample_rate / 4);
    Mixer mixer;
    mixer.set_gains({.effects = 0.25});
    mixer.start(Cue::capture);
    mixer.fill(expected);

    const auto descriptors = entries_of("/proc/self/fd");
    Sound sound = switch_on();
    sound.play(Cue::capture);
    CHECK(comes_true([&] { return recording(expected.size()) == expected; }));
    CHECK(comes_true([&] { return entries_of("/proc/self/fd") == descriptors; }));
    sound.play(Cue::your_move);
    sound.play(Cue::chat);
    CHECK(bells == 0);
}

TEST_CASE_METHOD(SoundStudio, "music starts off, and plays once it is switched on") {
    const auto threads = entries_of("/proc/self/task");
    Sound sound = switch_on();
    CHECK(entries_of("/proc/self/task") <= threads);
    CHECK_FALSE(std::filesystem::exists(tape));

    testing::must(settings.set("sound.music", "on"));
    sound.configure(settings);
    REQUIRE(comes_true([&] { return recording(sample_rate / 4).size() == sample_rate / 4; }));
    CHECK(std::ranges::max(recording(sample_rate / 4)) > 500);
}

TEST_CASE_METHOD(SoundStudio, "over SSH only the bell rings, for your move and for chat") {
    const testing::ScopedVariable connection("SSH_CONNECTION", "127.0.0.1 1 127.0.0.1 2");
    testing::must(settings.set("sound.music", "on"));
    Sound sound = switch_on();
    for (const Cue cue : {Cue::move, Cue::capture, Cue::check, Cue::win, Cue::loss}) sound.play(cue);
    CHECK(bells == 0);
    sound.play(Cue::your_move);
    sound.play(Cue::chat);
    CHECK(bells == 2);

    testing::must(settings.set("sound.effects", "off"));
    sound.configure(settings);
    sound.play(Cue::chat);
    CHECK(bells == 2);
    CHECK_FALSE(std::filesystem::exists(tape));
}

TEST_CASE_METHOD(SoundStudio, "with no device the bell rings, and nothing is printed") {
    const testing::ScopedVariable no_devices("ALSA_CONFIG_PATH", folder.write("empty.conf", "\n"));
    const std::string errors = folder.write("errors", "");
    const Descriptor real_errors(dup(STDERR_FILENO));
    dup2(Descriptor(open(errors.c_str(), O_WRONLY)).get(), STDERR_FILENO);
    Sound sound = switch_on();
    const bool rang = comes_true([&] {
        sound.play(Cue::your_move);
        return bells > 0;
    });
    dup2(real_errors.get(), STDERR_FILENO);
    CHECK(rang);
    CHECK(testing::contents_of(errors).empty());
}

TEST_CASE("a volume is a number from 0 to 100, however it is typed") {
    Settings settings("", sound_options());
    testing::must(settings.set("sound.music_volume", "３５ ％"));
    CHECK(settings.get("sound.music_volume") == "35");
    CHECK(testing::refusal(settings.set("sound.music_volume", "101")) ==
          "\"101\" is not a volume from 0 to 100.");
}

}  // namespace qiguan::tui
