#include "core/storage/settings.h"

#include <fnmatch.h>

#include <algorithm>
#include <cstddef>
#include <map>
#include <optional>
#include <utility>

#include "core/base/encoding.h"
#include "core/base/text.h"
#include "core/os/files.h"
#include "core/storage/text_lines.h"

namespace qiguan {
namespace {

struct Assignment {
    std::string key;
    std::string value;
    std::string comment;  // with the spaces before it
};

bool says_nothing(std::string_view line) {
    const std::string folded = fold_width(line);
    const std::string_view text = trim(folded);
    return text.empty() || text.starts_with('#') || text.starts_with(';');
}

// How much of the text is the value, with its quotes, if it has them. The rest is a comment.
std::size_t value_length(std::string_view text) {
    const auto ends_at = [text](std::size_t at) {
        const std::string_view rest = trim(text.substr(at));
        return rest.empty() || (rest.starts_with('#') && text[at] != '#');
    };
    if (text.starts_with('"') || text.starts_with('\''))
        for (auto at = text.find(text[0], 1); at != std::string_view::npos; at = text.find(text[0], at + 1))
            if (ends_at(at + 1)) return at + 1;
    if (text.starts_with('#')) return 0;
    return trim(text.substr(0, std::min(text.find(" #"), text.find("\t#")))).size();
}

bool is_quoted(std::string_view value) {
    return value.size() > 1 && value.front() == value.back() && (value[0] == '"' || value[0] == '\'');
}

std::string quoted_if_need_be(const std::string& value) {
    if (value.find_first_of("#\"'") == std::string::npos) return value;
    const std::string quoted = '"' + value + '"';
    return value_length(quoted) == quoted.size() ? quoted : '\'' + value + '\'';
}

std::optional<Assignment> read_assignment(std::string_view line) {
    const std::u32string characters = to_code_points(line);
    const auto sign = characters.find_first_of(U"=＝");
    if (says_nothing(line) || sign == std::u32string::npos) return std::nullopt;
    // A line pasted from a web page may have no-break spaces.
    std::u32string after_sign = characters.substr(sign + 1);
    std::ranges::replace(after_sign, U'\u00a0', U' ');
    const std::string rest = to_utf8(after_sign);

    const std::string_view text = trim(rest);
    std::string_view value = text.substr(0, value_length(text));
    const std::string comment =
        (value.empty() && !text.empty() ? " " : "") + std::string(text.substr(value.size()));
    if (is_quoted(value)) value = value.substr(1, value.size() - 2);
    return Assignment{to_lower(trim(fold_width(to_utf8(characters.substr(0, sign))))), std::string(value),
                      comment};
}

// The line's own bytes for a comment that was read from it, since they may not all have decoded.
std::string comment_as_written(std::string_view line, const std::string& comment) {
    std::size_t start = line.size();
    for (auto signs = std::ranges::count(comment, '#'); signs > 0; --signs)
        start = line.rfind('#', start - 1);
    return comment.substr(0, comment.find('#')).append(line.substr(start));
}

bool is_family(const Option& option) {
    return option.id.find('*') != std::string::npos;
}

Result<std::string> read_switch(std::string_view typed) {
    static const std::map<std::string, std::string> synonyms{{"yes", "on"}, {"true", "on"},   {"1", "on"},
                                                             {"no", "off"}, {"false", "off"}, {"0", "off"}};
    const auto found = synonyms.find(to_lower(fold_width(typed)));
    if (found == synonyms.end()) return fail("\"{0}\" is neither on nor off.", excerpt(typed));
    return found->second;
}

}  // namespace

Settings::Settings(std::string path, std::vector<Option> declared)
    : path_(std::move(path)), declared_(std::move(declared)) {
    for (const Option& option : declared_)
        if (!is_family(option)) values_[option.id] = option.fallback;
    const auto text = read_own_text(path_);
    if (!text) {
        warnings_.push_back(text.error());
        return;
    }
    constexpr std::size_t most_warnings = 20;
    int number = 0;
    for (const std::string_view line : Lines(*text)) {
        ++number;
        if (says_nothing(line)) continue;
        const auto assignment = read_assignment(line);
        const Result<void> taken = !assignment ? fail("Write KEY = VALUE.")
                                   : assignment->value.find(undecoded_byte) != std::string::npos
                                       ? fail("The value is not UTF-8 text.")
                                       : override(assignment->key, assignment->value);
        if (!taken && warnings_.size() < most_warnings)
            warnings_.push_back(msg("{0}, line {1}: {2}", printable(path_), number, taken.error()));
    }
}

const Option* Settings::find(std::string_view id) const {
    const auto found = std::ranges::find_if(declared_, [key = std::string(id)](const Option& option) {
        return is_family(option) ? fnmatch(option.id.c_str(), key.c_str(), 0) == 0 : option.id == key;
    });
    return found == declared_.end() ? nullptr : &*found;
}

Options Settings::group(std::string_view prefix, const std::vector<Option>& options) const {
    Options values;
    for (const Option& option : options) {
        const std::string id = std::string(prefix) + "." + option.id;
        values[option.id] = find(id) ? get(id) : option.fallback;
    }
    return values;
}

Options Settings::under(std::string_view prefix) const {
    Options values;
    const std::string start = std::string(prefix) + ".";
    for (const auto& [id, value] : values_)
        if (id.starts_with(start)) values[id.substr(start.size())] = value;
    return values;
}

Result<void> Settings::remove(std::string_view id) {
    const auto goes = [id](const std::string& key) {
        return key == id || key.starts_with(std::string(id) + ".");
    };
    std::erase_if(values_, [&](const auto& entry) { return goes(entry.first); });
    for (const Option& option : declared_)
        if (!is_family(option)) values_.emplace(option.id, option.fallback);
    if (path_.empty()) return {};
    return update_file(path_, [&](const std::string& old) {
        return with_lines_edited(old, [&](std::string_view line) {
            const auto assignment = read_assignment(line);
            return assignment && goes(assignment->key) ? std::optional(std::string()) : std::nullopt;
        });
    });
}

Result<void> Settings::override(std::string_view id, std::string_view value) {
    const Option* option = find(id);
    if (!option) return fail("There is no setting \"{0}\".", excerpt(id));
    const auto checked =
        value == option->fallback ? Result<std::string>(option->fallback) : option->read(value);
    if (!checked) return checked.failure();
    values_[std::string(id)] = *checked;
    if (is_family(*option) && *checked == option->fallback) values_.erase(std::string(id));
    return {};
}

Result<void> Settings::set(std::string_view id, std::string_view value) {
    if (auto taken = override(id, value); !taken || path_.empty()) return taken;
    const std::string wanted = std::string(id) + " = " + quoted_if_need_be(std::string(get(id)));
    return update_file(path_, [&](const std::string& old) {
        bool found = false;
        const std::string text =
            with_lines_edited(old, [&](std::string_view line) -> std::optional<std::string> {
                const auto assignment = read_assignment(line);
                if (!assignment || assignment->key != id) return std::nullopt;
                found = true;
                if (assignment->value == get(id)) return std::nullopt;
                return wanted + comment_as_written(line, assignment->comment);
            });
        return found ? text : with_line_added(old, wanted);
    });
}

Option switch_option(std::string id, Message title, Message help, bool on) {
    return {std::move(id),     std::move(title), std::move(help), {{"on", msg("on")}, {"off", msg("off")}},
            on ? "on" : "off", read_switch};
}

Option text_option(std::string id, Message title, Message help) {
    return {.id = std::move(id),
            .title = std::move(title),
            .help = std::move(help),
            .read_other = [](std::string_view typed) -> Result<std::string> { return one_line(typed); }};
}

}  // namespace qiguan
