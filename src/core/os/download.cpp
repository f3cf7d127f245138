#include "core/os/download.h"

#include <fcntl.h>
#include <sodium.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <chrono>
#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <vector>

#include "core/base/text.h"
#include "core/os/descriptor.h"
#include "core/os/files.h"
#include "core/os/subprocess.h"

namespace qiguan {
namespace {

constexpr std::chrono::milliseconds size_check_interval{50};
constexpr int curl_bad_certificate = 60;
constexpr int curl_file_too_large = 63;

bool is_loopback_host(std::string_view host) {
    return host == "127.0.0.1" || host == "[::1]" || host == "localhost";
}

std::uint64_t bytes_in(const Descriptor& file) {
    struct stat status {};
    return fstat(file.get(), &status) == 0 ? status.st_size : 0;
}

Failure not_the_pinned_file(const std::string& host) {
    return fail("What {0} sent is not the published file: its size or its SHA-256 differs.", host);
}

std::vector<std::string> curl_command(const PinnedFile& file, const std::string& host,
                                      const std::string& path) {
    // --disable must come first. It keeps ~/.curlrc from undoing the rest.
    std::vector<std::string> words{"curl", "--disable", "--silent", "--show-error", "--fail", "--globoff"};
    const auto add = [&words](const char* flag, const std::string& value) {
        words.emplace_back(flag);
        words.push_back(value);
    };
    add("--connect-timeout", "30");
    add("--speed-time", "60");  // the seconds for which it may stall
    add("--max-filesize", std::to_string(file.bytes));
    if (is_loopback_host(host)) {
        add("--noproxy", "*");
    } else {
        words.emplace_back("--location");
        add("--max-redirs", "5");
        add("--proto", "=https");
    }
    add("--output", path);
    add("--url", file.url);
    return words;
}

// An empty file that no other copy of the program is writing. One that a crash left behind is taken over.
Result<Descriptor> open_partial_file(const std::string& path) {
    Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0600));
    if (!file) return cannot_write(path);
    if ((flock(file.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) || !names_file(path, file))
        return fail("Another copy of qiguan is downloading this file.");
    if (ftruncate(file.get(), 0) != 0) return cannot_write(path);
    return file;
}

Result<void> run_curl(const PinnedFile& file, const std::string& host, const std::string& path,
                      const Descriptor& output, const std::stop_token& stop,
                      const std::function<void(std::uint64_t)>& on_progress) {
    const auto started = Subprocess::start_program(curl_command(file, host, path));
    if (!started) return started.failure();
    Subprocess& curl = **started;
    // It prints nothing, so `receive` waits out each interval, and fails once curl has ended.
    for (bool runs = true; runs;) {
        runs = static_cast<bool>(curl.receive(Subprocess::Clock::now() + size_check_interval, stop));
        if (stop.stop_requested()) return fail("The download was cancelled.");
        // Before 8.4, curl's own cap holds only if the server announces a length.
        const std::uint64_t received = bytes_in(output);
        if (received > file.bytes) return not_the_pinned_file(host);
        on_progress(received);
    }
    const auto status = curl.exit_status();
    if (status == 0) return {};
    if (status == Subprocess::not_found)
        return fail("Downloading needs the program curl. Install it, and try again.");
    if (status == curl_bad_certificate) return fail("The certificate of {0} could not be verified.", host);
    if (status == curl_file_too_large) return not_the_pinned_file(host);
    const std::vector<std::string> errors = curl.last_errors();
    return errors.empty() ? fail("The download from {0} failed.", host)
                          : fail("The download from {0} failed. {1}", host, join(errors, " "));
}

}  // namespace

Result<std::string> download_host(std::string_view url) {
    constexpr std::string_view separator = "://";
    // Without @ and the like, so that curl cannot see another host than the player was shown.
    constexpr std::string_view plain = "abcdefghijklmnopqrstuvwxyz0123456789-.:[]";
    const std::size_t scheme_end = url.find(separator);
    const std::string_view scheme = url.substr(0, scheme_end);
    const std::string_view rest =
        scheme_end == std::string_view::npos ? "" : url.substr(scheme_end + separator.size());
    const std::string authority = to_lower(rest.substr(0, rest.find('/')));
    std::string host =
        authority.substr(0, authority.ends_with(']') ? authority.size() : authority.rfind(':'));
    if (host.empty() || authority.find_first_not_of(plain) != std::string::npos ||
        (scheme != "https" && (scheme != "http" || !is_loopback_host(host))))
        return fail("\"{0}\" is not a plain https address, or an http one on this machine.", excerpt(url));
    return host;
}

bool holds_pinned_file(const std::string& path, const PinnedFile& file, const std::stop_token& stop) {
    const Descriptor input(open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
    if (!input || bytes_in(input) != file.bytes) return false;
    crypto_hash_sha256_state state;
    crypto_hash_sha256_init(&state);
    std::vector<unsigned char> block(std::size_t{1} << 16);
    for (ssize_t count = 0; (count = read(input.get(), block.data(), block.size())) != 0;) {
        if (count < 0 || stop.stop_requested()) return false;
        crypto_hash_sha256_update(&state, block.data(), count);
    }
    std::array<unsigned char, crypto_hash_sha256_BYTES> digest{};
    crypto_hash_sha256_final(&state, digest.data());
    std::array<char, 2 * crypto_hash_sha256_BYTES + 1> hex{};
    return sodium_bin2hex(hex.data(), hex.size(), digest.data(), digest.size()) == file.sha256;
}

Result<void> download(const PinnedFile& file, const std::string& path, const std::stop_token& stop,
                      const std::function<void(std::uint64_t)>& on_progress) {
    const auto host = download_host(file.url);
    if (!host) return host.failure();
    if (auto made = make_folder(std::filesystem::path(path).parent_path()); !made) return made;
    const std::string partial_path = with_suffix(path, ".part");
    const auto partial = open_partial_file(partial_path);
    if (!partial) return partial.failure();

    Result<void> result = run_curl(file, *host, partial_path, *partial, stop, on_progress);
    if (result && !holds_pinned_file(partial_path, file, stop))
        result = stop.stop_requested() ? fail("The download was cancelled.") : not_the_pinned_file(*host);
    if (result && (fsync(partial->get()) != 0 || std::rename(partial_path.c_str(), path.c_str()) != 0))
        result = cannot_write(path);
    if (!result) unlink(partial_path.c_str());
    return result;
}

}  // namespace qiguan
