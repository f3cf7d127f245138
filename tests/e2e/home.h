// A user of the real program, with a home folder of their own and nothing else in their environment.
#pragma once

#include <string>
#include <string_view>

#include "tests/e2e/terminal.h"
#include "tests/support/sandbox.h"

namespace qiguan::testing {

// $QIGUAN_PROGRAM, which make sets, or else build/qiguan.
std::string program_path();

struct Home {
    Home();

    // qiguan with these arguments, started in the home folder.
    Command command(const Words& arguments) const;
    Command other_command(const Words& words) const { return {words, environment, folder.path()}; }
    Terminal open(const Words& arguments, Window window = {}) const {
        return Terminal(command(arguments), window);
    }
    ProcessResult run(const Words& arguments, std::string_view input = "") const {
        return testing::run(command(arguments), input);
    }

    // The paths of the autosaves, sorted.
    Words saves() const;
    std::string settings_path() const { return folder / "config/qiguan/config"; }

    TemporaryFolder folder;
    Environment environment;  // TERM=xterm-256color and LANG=C.UTF-8 to begin with
};

}  // namespace qiguan::testing
