// How a game talks to other people's engines, and which of them it knows by name.
#pragma once

#include <memory>
#include <string>
#include <vector>

namespace qiguan {

class EngineClient;
class Subprocess;
struct OutsideEngineConfig;

struct KnownEngine {
    std::string program;    // as it is called on the PATH
    std::string arguments;  // may hold {threads}
    // For one that needs a network: the flag that names it, and how the names of such files end.
    std::string network_flag;
    std::vector<std::string> network_endings;
};

struct EngineProtocol {
    std::string id;  // "uci"
    // The process and the configuration must outlive the client.
    std::unique_ptr<EngineClient> (*make_client)(Subprocess& process,
                                                 const OutsideEngineConfig& config) = nullptr;
    std::vector<KnownEngine> known;
};

}  // namespace qiguan
