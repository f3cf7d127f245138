// An HTTP server on loopback that gives every request the same reply.
#pragma once

#include <netinet/in.h>
#include <sys/socket.h>

#include <array>
#include <atomic>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "core/os/descriptor.h"
#include "tests/support/testing.h"

namespace qiguan::testing {

class WebServer {
public:
    // One that stalls keeps each connection open after the reply.
    explicit WebServer(std::string reply, bool stalls = false) : reply_(std::move(reply)), stalls_(stalls) {
        sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
        socklen_t size = sizeof address;
        auto* generic = reinterpret_cast<sockaddr*>(&address);
        REQUIRE(bind(listener_.get(), generic, size) == 0);
        REQUIRE(listen(listener_.get(), 4) == 0);
        REQUIRE(getsockname(listener_.get(), generic, &size) == 0);
        url_ = "http://127.0.0.1:" + std::to_string(ntohs(address.sin_port));
        thread_ = std::jthread([this] { serve(); });
    }
    WebServer(const WebServer&) = delete;
    WebServer& operator=(const WebServer&) = delete;
    ~WebServer() { shutdown(listener_.get(), SHUT_RDWR); }

    const std::string& url() const { return url_; }
    int requests() const { return requests_; }

private:
    void serve() {
        std::vector<Descriptor> stalled;
        while (Descriptor client{accept4(listener_.get(), nullptr, nullptr, SOCK_CLOEXEC)}) {
            std::array<char, 4096> request{};
            recv(client.get(), request.data(), request.size(), 0);
            ++requests_;
            send(client.get(), reply_.data(), reply_.size(), MSG_NOSIGNAL);
            if (stalls_) stalled.push_back(std::move(client));
        }
    }

    std::string reply_;
    bool stalls_;
    Descriptor listener_{socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)};
    std::string url_;
    std::atomic<int> requests_ = 0;
    std::jthread thread_;
};

}  // namespace qiguan::testing
