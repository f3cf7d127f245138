// Outside Othello engines, over the NBoard protocol or GTP.
#pragma once

#include <memory>
#include <vector>

#include "core/game/engine_protocol.h"

namespace qiguan::othello {

std::unique_ptr<EngineClient> make_nboard_client(Subprocess& process, const OutsideEngineConfig& config);
std::unique_ptr<EngineClient> make_gtp_client(Subprocess& process, const OutsideEngineConfig& config);

inline std::vector<EngineProtocol> engine_protocols() {
    return {{"nboard", make_nboard_client, {{"edax", "-nboard -n {threads}", "-eval-file", {"eval.dat"}}}},
            {"gtp", make_gtp_client}};
}

}  // namespace qiguan::othello
