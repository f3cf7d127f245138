#include "net/transport/unix_socket.h"

#include <fcntl.h>
#include <pwd.h>
#include <sys/stat.h>
#include <sys/un.h>

#include <algorithm>
#include <cerrno>
#include <cstddef>
#include <cstdlib>

#include "core/base/fields.h"
#include "core/base/text.h"
#include "core/os/files.h"
#include "net/crypto/commitment.h"
#include "net/transport/sockets.h"

namespace qiguan::net {
namespace {

constexpr std::size_t longest_socket_name = sizeof(sockaddr_un::sun_path) - 1;
constexpr Duration local_patience{2'000};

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
    return connect_within(socket, generic(name.address), name.size, local_patience, stop);
}

std::optional<ino_t> socket_inode(const std::string& path) {
    struct stat facts {};
    if (!path.starts_with('/') || lstat(path.c_str(), &facts) != 0 || !S_ISSOCK(facts.st_mode)) return {};
    return facts.st_ino;
}

std::string signpost_prefix() {
    const char* room = std::getenv("QIGUAN_ROOM");
    return "@qiguan/" + std::string(room ? room : "") + "/";
}

// The name is cut to fit. A path that fills the signpost by itself goes without one.
Descriptor put_up_signpost(const std::string& place, const Advertisement& advertisement) {
    std::u32string name = to_code_points(advertisement.name);
    const auto text = [&] {
        return signpost_prefix() + encode_fields({place, advertisement.game, to_utf8(name)});
    };
    while (text().size() > longest_socket_name && !name.empty()) name.pop_back();
    auto signpost = socket_name(text());
    Descriptor socket = open_socket(AF_UNIX);
    if (!signpost || bind(socket.get(), generic(signpost->address), signpost->size) != 0) return {};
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
        signpost_ = Descriptor();
        if (advertisement) signpost_ = put_up_signpost(address().place, *advertisement);
    }

private:
    Message origin_of(int accepted) const override {
        ucred caller{};
        socklen_t size = sizeof caller;
        if (getsockopt(accepted, SOL_SOCKET, SO_PEERCRED, &caller, &size) != 0) return {};
        const passwd* user = getpwuid(caller.uid);
        return msg("account {0}", user ? printable(user->pw_name) : std::to_string(caller.uid));
    }

    std::optional<ino_t> inode_;
    Descriptor signpost_;
};

}  // namespace

Result<std::unique_ptr<Listener>> listen_local(const Address& address) {
    const std::string place = address.place.empty() ? "@qiguan-" + random_hex(4) : address.place;
    auto name = socket_name(place);
    if (!name) return name.failure();
    // A killed host leaves its socket behind.
    if (socket_inode(place) && connect_local(open_socket(AF_UNIX).get(), *name, {}) == ECONNREFUSED)
        unlink(place.c_str());

    Descriptor socket = open_socket(AF_UNIX);
    if (bind(socket.get(), generic(name->address), name->size) != 0 ||
        listen(socket.get(), listen_backlog) != 0) {
        const int error = errno;
        if (error != EADDRINUSE)
            return fail("Cannot listen at {0}: {1}.", printable(place), system_error(error));
        if (place.starts_with('/') && !socket_inode(place))
            return fail("{0} exists and is not a socket. Choose another path.", printable(place));
        return fail("{0} is in use by another program.", printable(place));
    }
    // The guest is another account. The folder decides who may call, and the host who may play.
    if (socket_inode(place)) fchmodat(AT_FDCWD, place.c_str(), DEFFILEMODE, AT_SYMLINK_NOFOLLOW);
    return std::make_unique<LocalListener>(std::move(socket), Address{Medium::socket, place});
}

Result<Descriptor> dial_local(const Address& address, const std::stop_token& stop) {
    auto name = socket_name(address.place);
    if (!name) return name.failure();
    Descriptor socket = open_socket(AF_UNIX);
    const int error = connect_local(socket.get(), *name, stop);
    if (error == 0) return socket;
    if (error == ENOENT || error == ECONNREFUSED)
        return fail("Nobody is hosting at {0}.", printable(address.place));
    return fail("Cannot reach {0}: {1}.", printable(address.place), system_error(error));
}

std::vector<DiscoveredHost> local_hosts() {
    const auto session = read_start("/proc/net/unix", limits::file_bytes);
    if (!session) return {};
    const std::string prefix = " " + signpost_prefix();
    std::vector<DiscoveredHost> hosts;
    for (const std::string_view row : Lines(*session)) {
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
