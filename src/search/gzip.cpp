#include "search/gzip.h"

#define ZLIB_CONST
#include <zlib.h>

#include <array>
#include <memory>

namespace qiguan::search {
namespace {

constexpr int gzip_window = 16 + MAX_WBITS;  // zlib's way to ask for a gzip header
constexpr int default_memory_level = 8;

using Chunk = std::array<char, 1 << 16>;

z_stream stream_over(std::string_view bytes) {
    z_stream stream{};
    stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
    stream.avail_in = static_cast<uInt>(bytes.size());
    return stream;
}

void set_output(z_stream& stream, Chunk& chunk) {
    stream.next_out = reinterpret_cast<Bytef*>(chunk.data());
    stream.avail_out = static_cast<uInt>(chunk.size());
}

}  // namespace

bool is_gzip(std::string_view bytes) {
    return bytes.starts_with("\x1f\x8b");
}

Result<std::string> gunzip(std::string_view bytes, std::size_t limit, const Unpacking& go_on) {
    z_stream stream = stream_over(bytes);
    inflateInit2(&stream, gzip_window);
    const std::unique_ptr<z_stream, decltype(&inflateEnd)> ender(&stream, inflateEnd);
    std::string unpacked;
    Chunk chunk;
    for (int state = Z_OK; state != Z_STREAM_END;) {
        set_output(stream, chunk);
        state = inflate(&stream, Z_NO_FLUSH);
        if (state == Z_BUF_ERROR)
            return fail("The compressed data stops short, at byte {0}.", stream.total_in);
        if (state != Z_OK && state != Z_STREAM_END)
            return fail("The compressed data is damaged, at or before byte {0}.", stream.total_in);
        if (stream.total_out > limit) return fail("It unpacks to more than {0} MiB.", limit >> 20);
        unpacked.append(chunk.data(), chunk.size() - stream.avail_out);
        if (go_on && !go_on(static_cast<double>(stream.total_in) / static_cast<double>(bytes.size())))
            return fail("Unpacking was stopped.");
    }
    return unpacked;
}

std::string gzip(std::string_view bytes) {
    z_stream stream = stream_over(bytes);
    deflateInit2(&stream, Z_BEST_COMPRESSION, Z_DEFLATED, gzip_window, default_memory_level,
                 Z_DEFAULT_STRATEGY);
    std::string packed;
    Chunk chunk;
    for (int state = Z_OK; state == Z_OK;) {
        set_output(stream, chunk);
        state = deflate(&stream, Z_FINISH);
        packed.append(chunk.data(), chunk.size() - stream.avail_out);
    }
    deflateEnd(&stream);
    return packed;
}

}  // namespace qiguan::search
