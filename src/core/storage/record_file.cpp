#include "core/storage/record_file.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <functional>
#include <system_error>
#include <utility>
#include <vector>

#include "core/base/encoding.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/formats/archive.h"
#include "core/formats/lines.h"
#include "core/match/match_record.h"
#include "core/os/files.h"
#include "core/storage/save.h"

namespace qiguan {
namespace {

// Nearly every format is recognised from the first sample. A web page may come to its game much later.
constexpr std::array<std::size_t, 2> sample_sizes{std::size_t{16} << 10, std::size_t{1} << 20};
constexpr std::size_t longest_layout_file = 4096;

struct Candidate {
    const GameKind* kind;
    const RecordFormat* format;
};

// The formats that are equally the likeliest for a file.
struct Recognition {
    std::vector<Candidate> candidates;
    Likelihood likelihood = Likelihood::possible;
    bool is_binary = false;
    Message charset_remark;
};

bool is_regular(const std::string& path) {
    std::error_code missing;
    return path != "-" && std::filesystem::is_regular_file(path, missing);
}

// Cuts between characters, so that UTF-8 stays valid. No charset has a byte below '0' inside a character,
// except UTF-16, for which the length stays even.
std::string_view start_of(std::string_view bytes, std::size_t length) {
    constexpr std::size_t most_bytes_dropped = 1024;
    if (bytes.size() <= length) return bytes;
    for (std::size_t end = length; end > length - most_bytes_dropped; end -= 2)
        if (static_cast<unsigned char>(bytes[end - 1]) < '0') return bytes.substr(0, end);
    std::size_t end = length;
    while (end > length - 3 && (bytes[end] & 0xc0) == 0x80) --end;
    return bytes.substr(0, end);
}

Recognition recognise(const Catalog& catalog, const Source& source) {
    Recognition found;
    for (const std::size_t length : sample_sizes) {
        const std::string_view start = start_of(source.bytes, length);
        const auto [text, remark] = decode_record(std::string(start), source.encoding);
        found = {.is_binary = text.find('\0') != std::string::npos, .charset_remark = remark};
        for (const GameKind* kind : catalog) {
            for (const RecordFormat& format : kind->formats) {
                const Likelihood likelihood = format.recognise(start, text);
                if (likelihood > found.likelihood) found.candidates.clear();
                found.likelihood = std::max(found.likelihood, likelihood);
                if (likelihood == found.likelihood) found.candidates.push_back({kind, &format});
            }
        }
        if (found.likelihood > Likelihood::possible || source.bytes.size() <= length) break;
    }
    return found;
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

Result<RecordFile> open_as(const Candidate& candidate, Source source) {
    RecordFile file{.kind = candidate.kind, .format = candidate.format};
    source.on_remark = [&](const Message& remark) { file.charset_remark = remark; };
    auto games = candidate.format->open(std::move(source));
    if (!games) return games.failure();
    if ((*games)->size() == 0) return fail("The file holds no game.");
    if ((*games)->size() > limits::collection_games)
        return fail("The file holds more than {0} games.", limits::collection_games);
    file.games = *std::move(games);
    return file;
}

// How far a format gets in the first game. More is better.
std::pair<int, std::size_t> progress_in(const Result<RecordFile>& file) {
    if (!file) return {0, 0};
    const auto record = file->games->read(0);
    if (!record) return {1, 0};
    return {2, 2 * record->tree.move_count() + (record->fault.empty() ? 1 : 0)};
}

// Of equally likely formats, the one that gets furthest reads the file.
Result<RecordFile> open_best(const std::vector<Candidate>& candidates, Source source) {
    if (candidates.size() == 1) return open_as(candidates.front(), std::move(source));
    Source sample{std::string(start_of(source.bytes, sample_sizes.back())), source.neighbour,
                  source.encoding};
    const auto best = std::ranges::max_element(
        candidates, {}, [&](const Candidate& candidate) { return progress_in(open_as(candidate, sample)); });
    return open_as(*best, std::move(source));
}

bool has_moves(const RecordFile& file) {
    const auto record = file.games->read(0);
    return record && record->tree.move_count() > 0;
}

// In the wrong charset, Chinese moves are not recognised as moves.
Failure unknown_file(const Catalog& catalog, const Recognition& found) {
    const Message reason = catalog.size() == 1
                               ? msg("This is no record of {0} that qiguan knows.", catalog[0]->title)
                               : msg("This is no save, record or layout that qiguan knows.");
    if (found.is_binary || found.charset_remark.empty()) return {reason};
    return {joined({reason, found.charset_remark}, Message::verbatim(" "))};
}

Result<RecordFile> open_unpacked(const Catalog& catalog, const std::string& path, Source source) {
    if (looks_like_save(source.bytes)) {
        auto match = read_save(catalog, source.bytes);
        if (!match) return match.failure();
        return RecordFile{.kind = &match->match->kind(), .save = *std::move(match)};
    }
    const Recognition found = recognise(catalog, source);
    if (!found.candidates.empty()) {
        auto file = open_best(found.candidates, std::move(source));
        // Any picture or archive holds a text format's first few characters somewhere, but no moves after
        // them.
        if (file && found.is_binary && found.likelihood != Likelihood::certain && !has_moves(*file))
            return unknown_file(catalog, found);
        return file;
    }
    for (const GameKind* kind : catalog) {
        if (!kind->layouts || source.bytes.size() > longest_layout_file) continue;
        const auto layout = kind->layouts->read(found.is_binary ? source.bytes : source.decode(source.bytes));
        if (layout) return RecordFile{.kind = kind, .layout = *layout};
        if (extension_of(path) == kind->layouts->file_format) return layout.failure();
    }
    std::string_view rest = source.bytes;
    return take_filled_line(rest).empty() ? fail("The file is empty.") : unknown_file(catalog, found);
}

// The games of an archive's files, one file after another.
class PackedCollection final : public Collection {
public:
    void add(std::string name, RecordFile file) {
        firsts_.push_back(size_);
        size_ += file.size();
        members_.push_back({std::move(name), std::move(file.games), std::move(file.charset_remark)});
    }

    std::size_t size() const override { return size_; }

    std::string title(std::size_t index) const override {
        const auto [member, within] = locate(index);
        return std::string(trim(member->games->title(within) + "  " + shown_name(member->name)));
    }

    Result<Record> read(std::size_t index) const override {
        const auto [member, within] = locate(index);
        const std::string name = shown_name(member->name);
        auto record = member->games->read(within);
        if (!record) return fail("{0}: {1}", name, record.error());
        if (!record->fault.empty()) record->fault = msg("{0}: {1}", name, record->fault);
        if (!member->charset_remark.empty()) record->remarks.push_back(member->charset_remark);
        return record;
    }

    static std::string shown_name(const std::string& name) { return printable(decode_record(name).text); }

private:
    struct Member {
        std::string name;
        std::unique_ptr<Collection> games;
        Message charset_remark;
    };

    std::pair<const Member*, std::size_t> locate(std::size_t index) const {
        const std::size_t place = std::ranges::upper_bound(firsts_, index) - firsts_.begin() - 1;
        return {&members_[place], index - firsts_[place]};
    }

    std::vector<Member> members_;
    std::vector<std::size_t> firsts_;  // the index of each member's first game
    std::size_t size_ = 0;
};

// What macOS and editors leave in an archive.
bool is_clutter(const std::string& name) {
    return name.starts_with("__MACOSX/") || std::filesystem::path(name).filename().string().starts_with('.');
}

// The first record decides which game the archive is of.
Result<RecordFile> open_archive(Catalog catalog, const Archive& archive, const std::string& encoding) {
    const auto neighbour = [&archive](std::string_view name) -> std::optional<std::string> {
        for (const auto& [other, bytes] : archive.members)
            if (other.size() >= name.size() &&
                to_lower(other.substr(other.size() - name.size())) == to_lower(name))
                return bytes;
        return std::nullopt;
    };
    auto games = std::make_unique<PackedCollection>();
    RecordFile whole;
    std::size_t left_out = 0;
    Message first_refusal;
    for (const auto& [name, bytes] : archive.members) {
        if (is_clutter(name)) continue;
        // Recognising each of a hundred thousand files would take most of the time.
        const bool is_alike =
            whole.format && whole.format->extension == extension_of(name) && extension_of(name) != "txt";
        auto file = is_alike ? open_as({whole.kind, whole.format}, {bytes, neighbour, encoding}) : Failure{};
        if (!file) file = open_unpacked(catalog, name, {bytes, neighbour, encoding});
        if (!file || !file->games) {
            if (left_out++ == 0)
                first_refusal = msg("{0}: {1}", PackedCollection::shown_name(name),
                                    file ? msg("The file holds no game.") : file.error());
            continue;
        }
        if (!whole.kind) whole = {.kind = file->kind, .format = file->format};
        catalog = {whole.kind};
        games->add(name, *std::move(file));
        if (games->size() > limits::collection_games)
            return fail("The file holds more than {0} games.", limits::collection_games);
    }
    if (!whole.kind) return left_out > 0 ? Failure{first_refusal} : fail("The file holds no game.");
    if (left_out > 0)
        whole.remarks.push_back(
            msg("Files of the archive that are left out: {0}. {1}", left_out, first_refusal));
    whole.games = std::move(games);
    return whole;
}

Result<RecordFile> open_source(const Catalog& catalog, const std::string& path, Source source) {
    auto unpacked = unpack(source.bytes);
    if (!unpacked) return unpacked.failure();
    if (!*unpacked) return open_unpacked(catalog, path, std::move(source));
    Archive& archive = **unpacked;
    const bool is_stream = archive.members.size() == 1 && archive.members.front().name.empty();
    source.bytes = is_stream ? std::move(archive.members.front().bytes) : std::string();
    source.bytes.shrink_to_fit();
    auto file = is_stream ? open_unpacked(catalog, path, std::move(source))
                          : open_archive(catalog, archive, source.encoding);
    if (!file) return archive.damage.empty() ? file.failure() : Failure{archive.damage};
    file->is_packed = true;
    if (!archive.damage.empty()) file->remarks.push_back(archive.damage);
    return file;
}

Message name_of_file(const std::string& path) {
    return path == "-" ? msg("standard input") : Message::verbatim(printable(path));
}

}  // namespace

std::string extension_of(std::string_view path) {
    const std::string extension = std::filesystem::path(path).extension();
    return to_lower(extension.empty() ? extension : extension.substr(1));
}

std::size_t RecordFile::fingerprint(std::size_t index) const {
    return games && index < size() ? std::hash<std::string_view>()(games->text_of(index)) : 0;
}

Message RecordFile::placed(std::size_t index, const Message& message) const {
    if (size() == 1) return msg("{0}: {1}", name_of_file(path), message);
    return msg("{0}, game {1} of {2}: {3}", name_of_file(path), index + 1, size(), message);
}

Result<Record> RecordFile::read(std::size_t index) const {
    if (index >= size())
        return fail("{0}: There is no game {1}. The last is game {2}.", name_of_file(path), index + 1,
                    size());
    Result<Record> record = games  ? games->read(index)
                            : save ? save->record()
                                   : fail("This is a layout, which has no moves.");
    if (!record) return Failure{placed(index, record.error())};
    if (!charset_remark.empty()) record->remarks.insert(record->remarks.begin(), charset_remark);
    record->remarks.insert(record->remarks.end(), remarks.begin(), remarks.end());
    if (games) record->origin = {path, encoding, index, fingerprint(index)};
    return record;
}

Result<Record> RecordFile::read_whole(std::size_t index) const {
    auto record = read(index);
    if (record && !record->fault.empty()) return Failure{placed(index, record->fault)};
    return record;
}

Result<RecordFile> open_record_file(const Catalog& catalog, const std::string& path,
                                    const std::string& encoding) {
    auto bytes = read_file(path);
    if (!bytes) return bytes.failure();
    const auto neighbour = [path](std::string_view name) { return read_neighbour(path, name); };
    auto file = open_source(catalog, path, {*std::move(bytes), neighbour, encoding});
    if (!file) return fail("{0}: {1}", name_of_file(path), file.error());
    file->path = path;
    file->encoding = encoding;
    return file;
}

Result<RecordFile> open_record_text(const Catalog& catalog, std::string text) {
    auto file = open_unpacked(catalog, "-", {.bytes = std::move(text), .encoding = "UTF-8"});
    if (file) file->path = "-";
    return file;
}

bool is_save_file(const std::string& path) {
    if (!is_regular(path)) return false;
    const auto start = read_start(path, save_summary_bytes);
    return start && looks_like_save(*start);
}

}  // namespace qiguan
