// A game declares each of its options once. The menus, the command line and the saves read that.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/result.h"

namespace qiguan {

// Values by option id.
using Options = std::map<std::string, std::string, std::less<>>;

struct OptionValue {
    std::string id;
    Message label;
};

struct Option {
    std::string id;  // also the flag: "size" is --size
    Message title;
    Message help;                     // one line
    std::vector<OptionValue> values;  // those that the menu offers
    std::string fallback;
    // For an option that accepts more than the menu offers: returns the canonical value, or an error.
    Result<std::string> (*read_other)(std::string_view typed) = nullptr;
    // Whether the option matters, given the rest. The menu hides it when it does not.
    bool (*applies)(const Options& chosen) = nullptr;
    // For a value that depends on the rest, such as the usual komi: the label of what it comes to.
    Message (*label_among)(const Options& chosen) = nullptr;

    Result<std::string> read(std::string_view typed) const;
    Message label(std::string_view value) const;
};

// Checks the given values, and adds the default (`fallback`) of each option that is missing.
Result<Options> complete_options(const std::vector<Option>& declared, const Options& given);

// Empty if there is no such option.
std::string_view value_of(const Options& options, std::string_view id);

}  // namespace qiguan
