// Which of a game's record formats claims a file.
#pragma once

#include <string>
#include <string_view>

#include "core/base/encoding.h"
#include "core/game/game_kind.h"

namespace qiguan::testing {

// Null if none does.
inline const RecordFormat* surest_format(const GameKind& kind, std::string_view bytes) {
    const RecordFormat* surest = nullptr;
    Likelihood best = Likelihood::no;
    const std::string text = decode_record(std::string(bytes)).text;
    for (const RecordFormat& format : kind.formats)
        if (const Likelihood likelihood = format.recognise(bytes, text); likelihood > best) {
            best = likelihood;
            surest = &format;
        }
    return surest;
}

}  // namespace qiguan::testing
