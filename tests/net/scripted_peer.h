// A partner that makes a true handshake, and then says whatever it is told to. The fuzzer and the benchmarks
// use it too.
#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/fields.h"
#include "core/base/text.h"
#include "net/protocol/client_handshake.h"
#include "net/protocol/server_handshake.h"

namespace qiguan::testing {

class ScriptedPeer {
public:
    explicit ScriptedPeer(EventLoop& loop) : loop_(loop) {}

    void call(const net::Address& host, net::Purpose purpose, const std::string& password) {
        call_.emplace(loop_, host, purpose, password, net::Timeouts{},
                      net::ClientHandshake::Handlers{[this](net::SecureLink link) { take(std::move(link)); },
                                                     [this](const net::Hangup& why) { hangup = why; }});
    }

    // For a guest who gives the code, or who rejoins with the key.
    net::Address listen(const net::Address& address, net::Purpose purpose, const std::string& password) {
        door_ = *net::ServerHandshake::open(loop_, address, {});
        const auto ignore = [](const Message& /*remark*/) {};
        const auto admit = [this](net::SecureLink link, const std::string& /*name*/) {
            take(std::move(link));
        };
        if (purpose == net::Purpose::code)
            door_->invite({{}, password, admit, ignore}, ignore);
        else
            door_->reserve({[password](net::Purpose /*purpose*/) { return password; },
                            [this](net::SecureLink link) { take(std::move(link)); }},
                           ignore);
        return door_->listener().address();
    }

    bool is_connected() const { return connection_ != nullptr; }
    void close(net::Goodbye goodbye) { connection_->close(goodbye); }

    void send(std::string_view lines) {
        std::vector<Fields> all;
        for (const std::string_view line : split(lines, '\n')) {
            const auto fields = decode_fields(line);
            all.push_back(fields ? *fields : Fields{std::string(line)});
        }
        connection_->send_all(all);
    }

    // The last line that it has heard with this start, or an empty one.
    std::string last(std::string_view start) const {
        const auto found = std::find_if(heard.rbegin(), heard.rend(),
                                        [&](const std::string& line) { return line.starts_with(start); });
        return found == heard.rend() ? std::string() : *found;
    }

    std::vector<std::string> heard;
    std::optional<net::Hangup> hangup;

private:
    void take(net::SecureLink link) {
        connection_ = std::move(link.connection);
        const auto note = [this](net::FieldReader& line) {
            heard.push_back(line.verb() + ' ' + encode_fields(line.rest()));
            return Result<void>();
        };
        connection_->hand_to({note, [this](const net::Hangup& why) { hangup = why; }});
    }

    EventLoop& loop_;
    std::optional<net::ClientHandshake> call_;
    std::unique_ptr<net::ServerHandshake> door_;
    std::unique_ptr<net::Connection> connection_;
};

}  // namespace qiguan::testing
