#include "net/transport/unix_socket.h"

#include <fcntl.h>
#include <pwd.h>
#include <sys/stat.h>
#include <sys/un.h>

#include <algorithm>
#include <cerrno>
#include <cstddef>
#include <cstdlib>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "core/base/fields.h"
#include "core/base/text.h"
#include "core/os/files.h"
#include "net/crypto/commitment.h"
#include "net/transport/sockets.h"

namespace qiguan::net {
namespace {

constexpr std::size_t longest_socket_name = sizeof(sockaddr_un::sun_path) - 1;
constexpr Duration local_timeout{2'000};

struct SocketName {
    sockaddr_un address{.sun_family = AF_UNIX};
    socklen_t size = 0;
    Descriptor folder;  // through which a path that is too long for sun_path is reached
};

Result<SocketName> socket_name(const std::string& place) {
    SocketName name;
    std::string text = place;
    if (text.size() > longest_socket_name && text.starts_with('/')) {
        const auto slash = text.rfind('/');
        name.folder = Descriptor(open(text.substr(0, slash + 1).c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC));
        text = "/proc/self/fd/" + std::to_string(name.folder.get()) + text.substr(slash);
    }
    if (text.size() > longest_socket_name) return fail("The socket's name is too long: {0}", excerpt(place));
    if (text.starts_with('@')) text[0] = '\0';
    std::ranges::copy(text, name.address.sun_path);
    name.size = offsetof(sockaddr_un, sun_path) + text.size();
    return name;
}

int connect_local(int socket, SocketName& name, const std::stop_token& stop) {
    return connect_within(socket, as_sockaddr(name.address), name.size, local_timeout, stop);
}

bool means_nobody_listens(int error) {
    return error == ENOENT || error == ECONNREFUSED;
}

std::optional<ino_t> socket_inode(const std::string& path) {
    struct stat info {};
    if (!path.starts_with('/') || lstat(path.c_str(), &info) != 0 || !S_ISSOCK(info.st_mode)) return {};
    return info.st_ino;
}

std::string beacon_prefix() {
    const char* room = std::getenv("QIGUAN_ROOM");
    return "@qiguan/" + std::string(room ? room : "") + "/";
}

// The player's name is cut to fit. If the path alone is too long, there is no beacon.
Descriptor bind_beacon(const std::string& place, const Advertisement& advertisement) {
    std::u32string name = to_code_points(advertisement.name);
    const auto text = [&] {
        return beacon_prefix() + encode_fields({place, advertisement.game, to_utf8(name)});
    };
    while (text().size() > longest_socket_name && !name.empty()) name.pop_back();
    auto beacon = socket_name(text());
    Descriptor socket = open_socket(AF_UNIX);
    if (!beacon || bind(socket.get(), as_sockaddr(beacon->address), beacon->size) != 0) return {};
    return socket;
}

class LocalListener final : public Listener {
public:
    LocalListener(Descriptor socket, const Address& address)
        : Listener(std::move(socket), address), inode_(socket_inode(address.place)) {}
    ~LocalListener() override {
        if (inode_ && inode_ == socket_inode(address().place)) unlink(address().place.c_str());
    }

    void announce(const std::optional<Advertisement>& advertisement) override {
        beacon_ = Descriptor();
        if (advertisement) beacon_ = bind_beacon(address().place, *advertisement);
    }

private:
    Message origin_of(int accepted) const override {
        ucred peer{};
        socklen_t size = sizeof peer;
        if (getsockopt(accepted, SOL_SOCKET, SO_PEERCRED, &peer, &size) != 0) return {};
        const passwd* user = getpwuid(peer.uid);
        return msg("account {0}", user ? printable(user->pw_name) : std::to_string(peer.uid));
    }

    std::optional<ino_t> inode_;
    Descriptor beacon_;
};

}  // namespace

Result<std::unique_ptr<Listener>> listen_local(const Address& address) {
    const std::string place = address.place.empty() ? "@qiguan-" + random_hex(4) : address.place;
    auto name = socket_name(place);
    if (!name) return name.failure();
    // A killed host leaves its socket behind.
    if (socket_inode(place) && nobody_listens(address)) unlink(place.c_str());

    Descriptor socket = open_socket(AF_UNIX);
    if (bind(socket.get(), as_sockaddr(name->address), name->size) != 0 ||
        listen(socket.get(), listen_backlog) != 0) {
        const int error = errno;
        if (error != EADDRINUSE)
            return fail("Cannot listen at {0}: {1}.", printable(place), system_error(error));
        if (place.starts_with('/') && !socket_inode(place))
            return fail("{0} exists and is not a socket. Choose another path.", printable(place));
        return fail("{0} is in use by another program.", printable(place));
    }
    // The guest is another account. The folder's permissions decide who may connect, and the host who may
    // play.
    if (socket_inode(place)) fchmodat(AT_FDCWD, place.c_str(), DEFFILEMODE, AT_SYMLINK_NOFOLLOW);
    return std::make_unique<LocalListener>(std::move(socket), Address{Medium::socket, place});
}

Result<Descriptor> dial_local(const Address& address, const std::stop_token& stop) {
    auto name = socket_name(address.place);
    if (!name) return name.failure();
    Descriptor socket = open_socket(AF_UNIX);
    const int error = connect_local(socket.get(), *name, stop);
    if (error == 0) return socket;
    if (means_nobody_listens(error)) return fail("Nobody is hosting at {0}.", printable(address.place));
    return fail("Cannot reach {0}: {1}.", printable(address.place), system_error(error));
}

bool nobody_listens(const Address& address) {
    auto name = socket_name(address.place);
    return name && means_nobody_listens(connect_local(open_socket(AF_UNIX).get(), *name, {}));
}

std::vector<DiscoveredHost> local_hosts() {
    const auto socket_table = read_start("/proc/net/unix", limits::file_bytes);
    if (!socket_table) return {};
    const std::string prefix = " " + beacon_prefix();
    std::vector<DiscoveredHost> hosts;
    for (const std::string_view row : Lines(*socket_table)) {
        const auto start = row.find(prefix);
        if (start == std::string_view::npos) continue;
        const auto fields = decode_fields(printable(row.substr(start + prefix.size())));
        if (!fields || fields->size() != 3) continue;
        hosts.push_back({{Medium::socket, (*fields)[0]}, {.name = (*fields)[2], .game = (*fields)[1]}});
    }
    std::ranges::sort(
        hosts, {}, [](const DiscoveredHost& host) { return host.advertisement.name + host.address.place; });
    return hosts;
}

}  // namespace qiguan::net
