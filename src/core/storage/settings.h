// The player's settings: `key = value` lines in a file that they may also edit by hand.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/options.h"

namespace qiguan {

class Settings {
public:
    // A missing file is an empty one. An empty path keeps the settings in memory only. An id with * declares
    // a family of keys, each of which has a value only once it is set.
    Settings(std::string path, std::vector<Option> declared);

    const std::vector<Option>& declared() const { return declared_; }
    const Option* find(std::string_view id) const;
    // One for each bad line, which is otherwise ignored.
    const std::vector<Message>& warnings() const { return warnings_; }

    std::string_view get(std::string_view id) const { return value_of(values_, id); }
    bool is_on(std::string_view id) const { return get(id) == "on"; }
    // The values of the given options, which the settings keep as PREFIX.ID.
    Options group(std::string_view prefix, const std::vector<Option>& options) const;

    // The keys that start with PREFIX and a dot, without those.
    Options under(std::string_view prefix) const;

    // Changes that one line of the file as it is now, and keeps all others. If the file cannot be
    // written, the value still holds for this run.
    Result<void> set(std::string_view id, std::string_view value);
    // Takes the key, and every key under it, out of the file. They have their defaults again.
    Result<void> remove(std::string_view id);
    // For this run only, as a flag on the command line does.
    Result<void> override(std::string_view id, std::string_view value);

private:
    std::string path_;
    std::vector<Option> declared_;
    Options values_;
    std::vector<Message> warnings_;
};

// An option that is "on" or "off".
Option switch_option(std::string id, Message title, Message help, bool on);
// An option that holds any line of text.
Option text_option(std::string id, Message title, Message help);

}  // namespace qiguan
