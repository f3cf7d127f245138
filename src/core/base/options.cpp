#include "core/base/options.h"

#include <algorithm>

#include "core/base/text.h"

namespace qiguan {

Result<std::string> Option::read(std::string_view typed) const {
    std::string value = to_lower(trim(fold_width(typed)));
    std::vector<std::string> known;
    for (const OptionValue& offered : values) {
        if (offered.id == value) return value;
        known.push_back(offered.id);
    }
    if (read_other) return read_other(trim(typed));
    return fail("\"{0}\" is not a value of {1}. Choose from: {2}.", excerpt(typed), id, join(known, ", "));
}

Message Option::label(std::string_view value) const {
    const auto found = std::ranges::find(values, value, &OptionValue::id);
    return found == values.end() ? Message::verbatim(value) : found->label;
}

Result<Options> complete_options(const std::vector<Option>& declared, const Options& given) {
    Options complete;
    for (const auto& [id, typed] : given) {
        const auto option = std::ranges::find(declared, id, &Option::id);
        if (option == declared.end()) return fail("This game has no option \"{0}\".", excerpt(id));
        auto value = option->read(typed);
        if (!value) return value.failure();
        complete[id] = *value;
    }
    for (const Option& option : declared) complete.emplace(option.id, option.fallback);
    return complete;
}

std::string_view value_of(const Options& options, std::string_view id) {
    const auto found = options.find(id);
    return found == options.end() ? std::string_view{} : found->second;
}

}  // namespace qiguan
