// What every test file includes: Catch2, and helpers for results and for the public test data.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/result.h"
#include "tests/support/catch.h"

namespace qiguan::testing {

// The value of a result that must have one.
template <class Value>
Value must(Result<Value> result) {
    if (!result) FAIL(result.error().english());
    return *std::move(result);
}

inline void must(const Result<void>& result) {
    if (!result) FAIL(result.error().english());
}

// The match of a local save.
template <class Save>
auto must_be_whole(Result<Save> save) {
    if (!save || !save->whole()) FAIL("no whole match: " << save.error().english());
    return std::move(*save->whole());
}

// The error of a result in English, or "accepted".
template <class Value>
std::string refusal(const Result<Value>& result) {
    return result ? "accepted" : result.error().english();
}

// The path of a file or folder of the public test data, under $QIGUAN_TEST_DATA or ../shared/data.
// Where it is missing, the test is reported as skipped and should return.
std::optional<std::string> data_path(std::string_view relative);

std::string contents_of(const std::string& path);
// The sorted paths of all files below a folder.
std::vector<std::string> files_under(const std::string& folder);
std::vector<std::string_view> all_lines(std::string_view text);
// The rows of a tab-separated file, without its heading.
std::vector<std::vector<std::string>> table_rows(const std::string& path);

}  // namespace qiguan::testing

template <>
struct Catch::StringMaker<qiguan::Message> {
    static std::string convert(const qiguan::Message& message) { return message.english(); }
};
