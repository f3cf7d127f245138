#include "core/formats/dates.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstddef>
#include <optional>
#include <vector>

#include "core/base/text.h"

namespace qiguan {
namespace {

// The month and the day are 0 if they are unknown.
struct Date {
    int year = 0;
    int month = 0;
    int day = 0;
};

std::vector<std::string_view> digit_runs(std::string_view text) {
    constexpr std::string_view digits = "0123456789";
    std::vector<std::string_view> runs;
    for (std::size_t at = text.find_first_of(digits); at != text.npos; at = text.find_first_of(digits, at)) {
        runs.push_back(text.substr(at, text.find_first_not_of(digits, at) - at));
        at += runs.back().size();
    }
    return runs;
}

int month_named_in(std::string_view text) {
    constexpr std::array months{"jan", "feb", "mar", "apr", "may", "jun",
                                "jul", "aug", "sep", "oct", "nov", "dec"};
    for (int month = 0; month < std::ssize(months); ++month)
        if (text.find(months[month]) != text.npos) return month + 1;
    return 0;
}

std::optional<Date> read_date(std::string_view written) {
    constexpr std::size_t longest_date = 64;
    if (written.size() > longest_date) return std::nullopt;
    const std::string text = to_lower(trim(fold_width(written)));
    const std::vector<std::string_view> runs = digit_runs(text);
    if (runs.empty()) return std::nullopt;
    const auto number = [&](std::size_t index) {
        return index < runs.size() ? parse_int(runs[index]).value_or(0) : 0;
    };
    const std::size_t digits = runs.front().size();
    if (runs.size() == 1 && (digits == 9 || digits == 10)) {
        using namespace std::chrono;
        const year_month_day date(floor<days>(sys_seconds(seconds(*parse_unsigned(runs.front())))));
        return Date{static_cast<int>(date.year()), static_cast<int>(static_cast<unsigned>(date.month())),
                    static_cast<int>(static_cast<unsigned>(date.day()))};
    }
    Date date;
    const auto year = std::ranges::find(runs, 4U, &std::string_view::size);
    if (const int month = month_named_in(text); month > 0 && year != runs.end())
        date = {*parse_int(*year), month, number(year == runs.begin() ? 1 : 0)};
    else if (digits == 8)
        date = {number(0) / 10'000, number(0) / 100 % 100, number(0) % 100};
    else if (digits == 4)
        date = {number(0), number(1), number(2)};
    if (date.year == 0 || date.month > 12 || date.day > 31) return std::nullopt;
    return date;
}

}  // namespace

std::string iso_date(std::string_view text) {
    const auto date = read_date(text);
    if (!date) return std::string(text);
    if (date->month == 0) return std::to_string(date->year);
    return fmt::format("{}-{:02}", date->year, date->month) +
           (date->day == 0 ? "" : fmt::format("-{:02}", date->day));
}

std::string sortable_date(std::string_view text) {
    if (read_date(text)) return iso_date(text);
    const std::vector<std::string_view> runs = digit_runs(text);
    const auto year = std::ranges::find(runs, 4U, &std::string_view::size);
    if (year == runs.end() || !read_date(*year)) return {};
    if (year == runs.begin() + 2) {
        const auto in_order = [&](int month, int day) {
            return fmt::format("{}-{}-{}", *year, runs[month], runs[day]);
        };
        const bool month_first = read_date(in_order(0, 1)).has_value();
        if (month_first != read_date(in_order(1, 0)).has_value() || (month_first && runs[0] == runs[1]))
            return iso_date(month_first ? in_order(0, 1) : in_order(1, 0));
    }
    return iso_date(*year);
}

std::string pgn_date(std::string_view text) {
    const auto date = read_date(text);
    if (!date) return std::string(text);
    const auto part = [](int number) { return number == 0 ? "??" : fmt::format("{:02}", number); };
    return fmt::format("{}.{}.{}", date->year, part(date->month), part(date->day));
}

}  // namespace qiguan
