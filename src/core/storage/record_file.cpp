#include "core/storage/record_file.h"

#include <algorithm>
#include <array>
#include <filesystem>

#include "core/base/encoding.h"
#include "core/base/text.h"
#include "core/match/match_record.h"
#include "core/os/files.h"
#include "core/storage/save.h"

namespace qiguan {
namespace {

// Nearly every file tells at once what it is. A web page may come to its game much later.
constexpr std::array<std::size_t, 2> telling_bytes{std::size_t{16} << 10, std::size_t{1} << 20};
constexpr std::size_t longest_layout_file = 4096;

struct Claim {
    const GameKind* kind;
    const RecordFormat* format;
    Likelihood likelihood;
};

bool is_regular(const std::string& path) {
    std::error_code missing;
    return path != "-" && std::filesystem::is_regular_file(path, missing);
}

std::string extension_of(std::string_view path) {
    const std::string extension = std::filesystem::path(path).extension();
    return to_lower(extension.empty() ? extension : extension.substr(1));
}

// Half a character at the cut would make the rest look like another encoding. No encoding has a byte
// below '0' inside a character, except UTF-16, for which the length stays even.
std::string_view start_of(std::string_view bytes, std::size_t length) {
    constexpr std::size_t longest_retreat = 1024;
    if (bytes.size() <= length) return bytes;
    for (std::size_t end = length; end > length - longest_retreat; end -= 2)
        if (static_cast<unsigned char>(bytes[end - 1]) < '0') return bytes.substr(0, end);
    return bytes.substr(0, length);
}

std::vector<Claim> surest_claims(const Catalog& catalog, std::string_view bytes) {
    std::vector<Claim> claims;
    for (const std::size_t length : telling_bytes) {
        const std::string_view start = start_of(bytes, length);
        const std::string text = decode_text(start);
        Likelihood surest = Likelihood::possible;
        claims.clear();
        for (const GameKind* kind : catalog) {
            for (const RecordFormat& format : kind->formats) {
                const Likelihood likelihood = format.recognise(start, text);
                if (likelihood > surest) claims.clear();
                surest = std::max(surest, likelihood);
                if (likelihood == surest) claims.push_back({kind, &format, likelihood});
            }
        }
        if (surest > Likelihood::possible || bytes.size() <= length) break;
    }
    return claims;
}

std::optional<std::string> read_neighbour(const std::string& path, std::string_view name) {
    if (!is_regular(path)) return std::nullopt;
    std::error_code error;
    const auto folder = std::filesystem::absolute(path, error).parent_path();
    for (std::filesystem::directory_iterator file(folder, error), end; !error && file != end;
         file.increment(error)) {
        if (to_lower(file->path().filename().string()) != to_lower(name) || !is_regular(file->path()))
            continue;
        if (auto bytes = read_file(file->path())) return *std::move(bytes);
    }
    return std::nullopt;
}

Result<RecordFile> open_claim(const Claim& claim, const std::string& path, std::string bytes) {
    auto games = claim.format->open(
        {std::move(bytes), [path](std::string_view name) { return read_neighbour(path, name); }});
    if (!games) return games.failure();
    if ((*games)->size() == 0) return fail("The file holds no game.");
    return RecordFile{path, claim.kind, claim.format, *std::move(games)};
}

// How well a format reads the first game. More is better.
std::pair<int, std::size_t> merit_of(const Result<RecordFile>& file) {
    if (!file) return {0, 0};
    const auto record = file->games->read(0);
    if (!record) return {1, 0};
    return {2, 2 * record->tree.move_count() + (record->fault.empty() ? 1 : 0)};
}

// Of equally sure formats, the one that gets furthest has the file.
Result<RecordFile> open_best_claim(const std::vector<Claim>& claims, const std::string& path,
                                   std::string bytes) {
    if (claims.size() == 1) return open_claim(claims.front(), path, std::move(bytes));
    std::vector<std::pair<int, std::size_t>> merits;
    merits.reserve(claims.size());
    for (const Claim& claim : claims) merits.push_back(merit_of(open_claim(claim, path, bytes)));
    return open_claim(claims[std::ranges::max_element(merits) - merits.begin()], path, std::move(bytes));
}

// Any picture or archive holds a text format's few opening characters somewhere, but no game after them.
bool is_accident(const RecordFile& file) {
    const auto record = file.games->read(0);
    return !record || record->tree.move_count() == 0;
}

Failure unknown_file(const Catalog& catalog) {
    if (catalog.size() == 1) return fail("This is no record of {0} that qiguan knows.", catalog[0]->title);
    return fail("This is no save, record or layout that qiguan knows.");
}

Result<RecordFile> open_layout(const Catalog& catalog, const std::string& path, std::string_view bytes) {
    for (const GameKind* kind : catalog) {
        if (!kind->layouts || bytes.size() > longest_layout_file) continue;
        const auto layout = kind->layouts->read(bytes);
        if (layout) return RecordFile{.path = path, .kind = kind, .layout = *layout};
        if (extension_of(path) == kind->layouts->file_format) return layout.failure();
    }
    if (trim(bytes).empty()) return fail("The file is empty.");
    return unknown_file(catalog);
}

Result<RecordFile> open_bytes(const Catalog& catalog, const std::string& path, std::string bytes) {
    if (looks_like_save(bytes)) {
        auto match = read_save(catalog, bytes);
        if (!match) return match.failure();
        return RecordFile{.path = path, .kind = &match->kind(), .save = *std::move(match)};
    }
    const std::vector<Claim> claims = surest_claims(catalog, bytes);
    if (claims.empty()) return open_layout(catalog, path, bytes);
    const bool is_doubtful =
        claims.front().likelihood != Likelihood::certain &&
        decode_text(start_of(bytes, telling_bytes.front())).find('\0') != std::string::npos;
    auto file = open_best_claim(claims, path, std::move(bytes));
    if (file && is_doubtful && is_accident(*file)) return unknown_file(catalog);
    return file;
}

Message name_of_file(const std::string& path) {
    return path == "-" ? msg("standard input") : Message::verbatim(printable(path));
}

}  // namespace

Message RecordFile::placed(std::size_t index, const Message& message) const {
    if (size() == 1) return msg("{0}: {1}", name_of_file(path), message);
    return msg("{0}, game {1} of {2}: {3}", name_of_file(path), index + 1, size(), message);
}

Result<Record> RecordFile::read(std::size_t index) const {
    if (index >= size())
        return fail("{0}: There is no game {1}. The last is game {2}.", name_of_file(path), index + 1,
                    size());
    Result<Record> record = games  ? games->read(index)
                            : save ? to_record(*save)
                                   : fail("This is a layout, which has no moves.");
    if (!record) return Failure{placed(index, record.error())};
    return record;
}

Result<Record> RecordFile::read_whole(std::size_t index) const {
    auto record = read(index);
    if (record && !record->fault.empty()) return Failure{placed(index, record->fault)};
    return record;
}

Result<RecordFile> open_record_file(const Catalog& catalog, const std::string& path) {
    auto bytes = read_file(path);
    if (!bytes) return bytes.failure();
    auto file = open_bytes(catalog, path, *std::move(bytes));
    if (!file) return fail("{0}: {1}", name_of_file(path), file.error());
    return file;
}

bool is_save_file(const std::string& path) {
    if (!is_regular(path)) return false;
    const auto start = read_start(path, save_summary_bytes);
    return start && looks_like_save(*start);
}

Result<const RecordFormat*> find_writer(const GameKind& kind, std::string_view id) {
    std::vector<std::string> known;
    for (const RecordFormat& format : kind.formats) {
        if (!format.write) continue;
        if (format.id == to_lower(id)) return &format;
        known.push_back(format.id);
    }
    if (kind.layouts) known.push_back(kind.layouts->file_format);
    known.emplace_back("save");
    return fail("A game of {0} cannot be written as \"{1}\". Choose from: {2}.", kind.title, excerpt(id),
                join(known, ", "));
}

Result<const RecordFormat*> writer_for_notes(const GameKind& kind, std::string_view path) {
    const std::string extension = extension_of(path);
    // Any format is text, so that ending asks for none of them.
    const auto asks_for = [&](const RecordFormat& format) {
        return format.extension == extension && extension != "txt";
    };
    const RecordFormat* chosen = nullptr;
    for (const RecordFormat& format : kind.formats)
        if (format.write && format.keeps_comments && (!chosen || asks_for(format))) chosen = &format;
    if (!chosen) return fail("{0} has no format that keeps comments.", kind.title);
    if (!asks_for(*chosen) && std::ranges::any_of(kind.formats, asks_for))
        return fail("qiguan cannot write comments into a .{0} file. Choose .{1}.", extension,
                    chosen->extension);
    return chosen;
}

Result<void> write_output(const std::string& path, std::string_view bytes) {
    const Result<Descriptor> lock = is_save_file(path) ? lock_file(path) : Descriptor();
    return lock ? write_file(path, bytes) : lock.failure();
}

Result<void> write_record(const std::string& path, const RecordFormat& format, const Record& record) {
    const auto bytes = format.write(record);
    return bytes ? write_output(path, *bytes) : bytes.failure();
}

}  // namespace qiguan
