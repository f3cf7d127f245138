// Checks the man pages and the generated completion scripts against --help.
#include <algorithm>
#include <cctype>
#include <set>
#include <string>
#include <string_view>

#include "core/base/text.h"
#include "tests/e2e/home.h"
#include "tests/support/skip.h"

namespace qiguan::testing {
namespace {

using WordSet = std::set<std::string>;

// The runs of letters, digits and hyphens.
WordSet words_in(std::string text) {
    std::erase(text, '\\');  // roff's hyphens
    std::ranges::replace_if(
        text, [](unsigned char byte) { return !std::isalnum(byte) && byte != '-'; }, ' ');
    const auto words = split_words(text);
    return {words.begin(), words.end()};
}

WordSet options_in(const std::string& text) {
    WordSet words = words_in(text);
    std::erase_if(words, [](const std::string& word) { return !word.starts_with("--") || word == "--"; });
    return words;
}

// Those of the words that the others lack, as text for the report of a failure.
std::string without(WordSet words, const WordSet& others) {
    for (const std::string& word : others) words.erase(word);
    return join({words.begin(), words.end()}, " ");
}

struct ProgramHelp : Home {
    ProgramHelp() {
        const std::string text = run({"--help"}).output;
        options = options_in(text);
        bool in_commands = false;
        for (const std::string_view line : Lines(text)) {
            if (!line.starts_with("  ")) in_commands = line == "Commands:";
            if (in_commands && line.starts_with("  ") && line[2] != ' ')
                commands.emplace(split_first_word(line).first);
            // Values are listed as a|b, or as (a, b).
            for (const std::string_view word : split_words(line))
                if (word.find('|') != std::string_view::npos) values.merge(words_in(std::string(word)));
            if (const auto list = line.find('(');
                list != std::string_view::npos && line.find(',', list) != std::string_view::npos)
                values.merge(words_in(std::string(line.substr(list))));
        }
        std::erase_if(values, [](const std::string& value) { return !std::islower(value.front()); });
        REQUIRE((options.contains("--level") && commands.contains("perft") && values.contains("japanese")));
    }

    // The first word after `start` on each line that has it.
    static WordSet words_after(const std::string& start, const std::string& text) {
        WordSet words;
        for (const std::string_view line : Lines(text))
            if (const auto at = line.find(start); at != std::string_view::npos && line.starts_with(".B")) {
                const auto rest = line.substr(at + start.size());
                words.emplace(rest.substr(0, rest.find(' ')));
            }
        return words;
    }

    WordSet bash_offers(const Words& typed) const {
        Words words{"bash", "-c",
                    R"(. "$0"; COMP_WORDS=(qiguan "$@"); COMP_CWORD=$#; _qiguan; echo "${COMPREPLY[@]}")",
                    program_path() + ".bash"};
        words.insert(words.end(), typed.begin(), typed.end());
        return words_in(testing::run(other_command(words)).output);
    }

    WordSet options;
    WordSet commands;
    WordSet values;
};

}  // namespace

TEST_CASE_METHOD(ProgramHelp, "the man pages have exactly the real options, and all their values") {
    for (const char* path : {"man/qiguan.6", "man/zh_CN/qiguan.6"}) {
        CAPTURE(path);
        const std::string text = contents_of(path);
        const std::string missing =
            without(options, options_in(text)) + " " + without(values, words_in(text));
        const std::string not_real = without(options_in(text), options);
        CAPTURE(missing, not_real);
        CHECK((trim(missing).empty() && not_real.empty()));
    }
}

TEST_CASE_METHOD(ProgramHelp, "the man pages have an entry for exactly the real commands") {
    for (const char* path : {"man/qiguan.6", "man/zh_CN/qiguan.6"}) {
        CAPTURE(path);
        CHECK(words_after("qiguan ", contents_of(path)) == commands);
    }
}

TEST_CASE_METHOD(ProgramHelp, "bash completes commands, options, values and games") {
    CHECK(bash_offers({""}) == commands);
    CHECK(bash_offers({"--mode", "open", ""}) == commands);
    CHECK(bash_offers({"go", "--"}) == options);
    CHECK(bash_offers({"junqi", "--mode", "d"}) == WordSet{"dark"});
    CHECK(bash_offers({"--side", "=", "s"}) == WordSet{"second"});
    CHECK(bash_offers({"--plain", "perft", "o"}) == WordSet{"othello"});
    CHECK(bash_offers({"host", "go", "--handicap", ""}).contains("9"));
    CHECK(bash_offers({"xiangqi", "--handicap", "h"}) == WordSet{"horse"});
    CHECK(bash_offers({"convert", "--to", "s"}) == WordSet{"save", "sgf"});
    CHECK(bash_offers({"--level", "1"}) == WordSet{"1", "10"});
    CHECK(bash_offers({"perft", "go", ""}).empty());
}

TEST_CASE_METHOD(ProgramHelp, "zsh completes commands, options, values and games") {
    if (!find_program("zsh")) return report_skipped("zsh is not installed");
    folder.write("functions/_qiguan", contents_of(program_path() + ".zsh"));
    folder.write(".zshrc", "fpath=(~/functions $fpath); autoload compinit; compinit -u; PS1='zsh> '\n");
    Terminal terminal(other_command({"zsh", "-d", "-i"}), {120, 40});
    terminal.wait_for("zsh>");
    terminal.type("qiguan \t");
    for (const std::string& command : commands) terminal.wait_for(command + " ");
    terminal.type("eng\tju\t --mod\td\t");
    terminal.wait_for("qiguan engine junqi --mode=dark");
    terminal.type("\x15qiguan xiangqi --handicap ho\t--plai\t--save func\t");
    terminal.wait_for("qiguan xiangqi --handicap horse --plain --save functions");
}

}  // namespace qiguan::testing
