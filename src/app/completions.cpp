#include "app/completions.h"

#include <algorithm>
#include <string_view>

#include "app/records.h"
#include "core/base/text.h"

namespace qiguan::app {
namespace {

using Values = std::vector<std::string>;

std::string assignment(std::string_view array, const std::string& key, std::string_view value) {
    std::string line = std::string(array) + "[" + key + "]='";
    for (const char letter : printable(value)) line += letter == '\'' ? "'\\''" : std::string(1, letter);
    return line + "'\n";
}

// Words in capitals are placeholders, and the rest are typed as they are.
Values values_of_operand(std::string_view operand, const Catalog& catalog) {
    Values values;
    if (operand == "FORMAT") return written_formats(catalog);
    if (operand == "ACTION") return {"serve", "members", "mute", "unmute", "remove", "admit", "backup"};
    if (operand == "LIBRARY_ACTION") return {"add", "search", "open"};
    if (operand == "GAME")
        for (const GameKind* kind : catalog) values.push_back(kind->id);
    if (operand == "1..10")
        for (int level = lowest_level; level <= highest_level; ++level)
            values.push_back(std::to_string(level));
    for (const std::string_view word : split(operand, '|'))
        if (word.find_first_not_of("abcdefghijklmnopqrstuvwxyz") == word.npos) values.emplace_back(word);
    if (operand.find("FILE") != operand.npos || operand == "PATH" || operand == "FOLDER")
        values.emplace_back("FILE");
    return values;
}

// Empty if the game has no such flag. An option that offers no values names a file.
Values values_of_game_flag(const std::string& flag, const GameKind& kind) {
    Values values;
    for (const auto* options : {&kind.options, &kind.engine_options}) {
        const auto option = std::ranges::find(*options, flag.substr(2), &Option::id);
        if (option == options->end()) continue;
        for (const OptionValue& value : option->values) values.push_back(value.id);
        if (values.empty()) values.emplace_back("FILE");
    }
    return values;
}

}  // namespace

std::string completion_tables(const std::vector<Completion>& completions, const Catalog& catalog) {
    std::string tables;
    for (const auto& [word, operand, help] : completions) {
        tables += assignment("help", word, help);
        if (operand.empty()) continue;
        Values values = values_of_operand(operand, catalog);
        for (const GameKind* kind : catalog) {
            const Values own = values_of_game_flag(word, *kind);
            if (!own.empty()) tables += assignment("values", kind->id + word, join(own, " "));
            if (values.empty()) values = own;
        }
        tables += assignment("values", word, join(values, " "));
    }
    return tables;
}

}  // namespace qiguan::app
