#include "tests/e2e/home.h"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <system_error>

namespace qiguan::testing {

std::string program_path() {
    const char* chosen = std::getenv("QIGUAN_PROGRAM");
    return std::filesystem::absolute(chosen ? chosen : "build/qiguan");
}

Home::Home()
    : environment{
          {"HOME", folder.path()},
          {"XDG_DATA_HOME", folder / "data"},
          {"XDG_CONFIG_HOME", folder / "config"},
          {"PATH", "/usr/bin:/bin"},
          {"TERM", "xterm-256color"},
          {"LANG", "C.UTF-8"},
          {"ALSA_CONFIG_PATH", folder.write("no-sound.conf", "\n")},
          // A sanitizer's finding must not pass for the program's own exit status 1.
          {"ASAN_OPTIONS", "exitcode=99"},
          {"LSAN_OPTIONS",
           "print_suppressions=0:suppressions=" + std::filesystem::absolute("tests/e2e/leaks.supp").string()},
          {"UBSAN_OPTIONS", "exitcode=99:print_stacktrace=1"},
          // A race is otherwise reported only by the exit status, which a killed program never gives.
          {"TSAN_OPTIONS", "halt_on_error=1"},
      } {}

Command Home::command(const Words& arguments) const {
    Words words{program_path()};
    words.insert(words.end(), arguments.begin(), arguments.end());
    return other_command(words);
}

Words Home::saves() const {
    Words paths;
    std::error_code missing;
    for (const auto& entry : std::filesystem::directory_iterator(folder / "data/qiguan/saves", missing))
        if (entry.path().extension() == ".qiguan") paths.push_back(entry.path());
    std::ranges::sort(paths);
    return paths;
}

}  // namespace qiguan::testing
