#include "core/formats/archive.h"

#include <archive.h>
#include <archive_entry.h>

#include <cstddef>
#include <memory>
#include <utility>

#include "core/base/limits.h"
#include "core/base/text.h"

namespace qiguan {
namespace {

using ArchiveReader = std::unique_ptr<archive, int (*)(archive*)>;

// tar pads each file, and a collection has many small ones.
constexpr std::size_t most_stream_bytes = 4 * limits::file_bytes;

// Each kind is named, because libarchive would run other programs for some of the rest.
ArchiveReader new_archive_reader() {
    ArchiveReader reader(archive_read_new(), archive_read_free);
    for (const auto support :
         {archive_read_support_filter_gzip, archive_read_support_filter_bzip2, archive_read_support_filter_xz,
          archive_read_support_filter_zstd, archive_read_support_format_zip, archive_read_support_format_7zip,
          archive_read_support_format_tar, archive_read_support_format_raw})
        support(reader.get());
    return reader;
}

Message archive_damage(archive* reader) {
    const char* cause = archive_error_string(reader);
    return msg("The archive cannot be unpacked to its end: {0}.", printable(trim(cause ? cause : "?")));
}

}  // namespace

Result<std::optional<Archive>> unpack(std::string_view bytes) {
    if (bytes.empty()) return std::optional<Archive>();
    const ArchiveReader owner = new_archive_reader();
    archive* reader = owner.get();
    if (archive_read_open_memory(reader, bytes.data(), bytes.size()) < ARCHIVE_WARN)
        return Failure{archive_damage(reader)};

    Archive unpacked;
    std::size_t total = 0;
    std::string buffer(std::size_t{1} << 16, '\0');
    for (archive_entry* entry = nullptr; unpacked.damage.empty();) {
        const int status = archive_read_next_header(reader, &entry);
        if (status == ARCHIVE_EOF) break;
        if (status != ARCHIVE_OK && status != ARCHIVE_WARN) {
            unpacked.damage = archive_damage(reader);
            break;
        }
        const bool is_stream = archive_format(reader) == ARCHIVE_FORMAT_RAW;
        if (is_stream && archive_filter_code(reader, 0) == ARCHIVE_FILTER_NONE)
            return std::optional<Archive>();

        const char* name = is_stream ? "" : archive_entry_pathname(entry);
        Archive::Member member{name ? name : "?"};
        total += member.name.size();
        for (la_ssize_t count = 1; count > 0;) {
            count = archive_read_data(reader, buffer.data(), buffer.size());
            if (count < 0) unpacked.damage = archive_damage(reader);
            if (count > 0) total += count;
            if (total > limits::file_bytes ||
                std::cmp_greater(archive_filter_bytes(reader, 0), most_stream_bytes))
                return fail("The file unpacks to more than {0} MiB.", limits::file_bytes >> 20);
            if (count > 0) member.bytes.append(buffer.data(), count);
        }
        if (!member.bytes.empty()) unpacked.members.push_back(std::move(member));
    }
    if (unpacked.members.empty() && !unpacked.damage.empty()) return Failure{unpacked.damage};
    // Blocks of zeros read as a tar file without members.
    if (unpacked.members.empty() && bytes.front() == '\0') return std::optional<Archive>();
    return unpacked;
}

}  // namespace qiguan
