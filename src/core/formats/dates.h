// Converts a record's date from one format's spelling to another's.
#pragma once

#include <string>
#include <string_view>

namespace qiguan {

// These take a date that starts with its year, one that names its month, or seconds since 1970. Any other
// text, such as "4/5/96", is returned as it is.

// "2003-12-15", "2003-12" or "2003", as in SGF.
std::string iso_date(std::string_view text);
// "2003.12.15" or "2003.??.??".
std::string pgn_date(std::string_view text);
// As `iso_date`, but any other text gives as much as is certain: "1996-04-17" for "4/17/1996", "1996" for
// "4/5/1996", and else nothing.
std::string sortable_date(std::string_view text);

}  // namespace qiguan
