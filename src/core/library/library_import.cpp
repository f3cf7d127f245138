#include "core/library/library_import.h"

#include <sys/stat.h>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <ctime>
#include <filesystem>
#include <optional>
#include <set>
#include <system_error>
#include <utility>

#include "core/base/exceptions.h"
#include "core/base/text.h"
#include "core/os/files.h"
#include "core/storage/file_ending.h"
#include "core/storage/player_database.h"
#include "core/storage/record_file.h"
#include "core/storage/record_output.h"

namespace qiguan {
namespace {

constexpr std::size_t import_batch_bytes = std::size_t{6} << 20;
constexpr std::chrono::milliseconds import_report_interval{100};

struct FileToImport {
    std::string path;
    double bytes = 0;
    std::time_t modified = 0;
    bool was_named = false;  // by the player, and not found in a folder
};

class Importer {
public:
    Importer(const Library& library, const ImportRequest& request, const std::stop_token& stop)
        : library_(library),
          request_(request),
          stop_(stop),
          catalog_(request.kind ? Catalog{request.kind} : library.catalog()) {}

    Result<ImportTotals> run() {
        for (const std::string& path : request_.paths) find_files(path, true);
        for (const FileToImport& file : files_) {
            if (stop_.stop_requested()) break;
            if (const auto done = import_file(file); !done) return done.failure();
            bytes_done_ += file.bytes;
        }
        if (const auto done = write_batch(); !done) return done.failure();
        if (!stop_.stop_requested()) totals_.share = 1;
        return totals_;
    }

private:
    void refuse(const Message& why) {
        ++totals_.refused;
        request_.on_remark(why);
    }

    // Hidden files are passed over, and so are pipes and devices, since reading one may never end. A file or
    // a folder that several links lead to is taken once.
    void find_files(const std::string& path, bool was_named) {
        struct stat status {};
        if (path != "-" && stat(path.c_str(), &status) != 0) return refuse(cannot_read(path).reason);
        if (stop_.stop_requested() || !visited_.emplace(status.st_dev, status.st_ino).second) return;
        if (!S_ISDIR(status.st_mode)) {
            if (!was_named && (!S_ISREG(status.st_mode) || is_same_file(path, player_database_path())))
                return;
            files_.push_back({path, static_cast<double>(status.st_size) + 1, status.st_mtime, was_named});
            all_bytes_ += files_.back().bytes;
            return;
        }
        std::vector<std::string> children;
        std::error_code error;
        for (std::filesystem::directory_iterator child(path, error), end; !error && child != end;
             child.increment(error))
            if (!child->path().filename().string().starts_with('.')) children.push_back(child->path());
        if (error) refuse(cannot_read(path, error.value()).reason);
        std::ranges::sort(children);
        for (const std::string& child : children) find_files(child, false);
    }

    Result<void> import_file(const FileToImport& source) {
        report_progress(0);
        const auto file =
            without_throwing([&] { return open_record_file(catalog_, source.path, request_.encoding); });
        if (!file || !file->layout.empty()) {
            const Message why = file ? file->read(0).error() : file.error();
            // A folder of games often holds notes and pictures too. They are named, but they are no fault.
            if (source.was_named || (!file && has_record_extension(catalog_, source.path)))
                refuse(why);
            else
                request_.on_remark(why);
            return {};
        }
        if (!file->charset_remark.empty())
            request_.on_remark(msg("{0}: {1}", printable(source.path), file->charset_remark));
        for (const Message& left_out : file->remarks)
            refuse(msg("{0}: {1}", printable(source.path), left_out));

        for (std::size_t index = 0; index < file->size() && !stop_.stop_requested(); ++index) {
            add_to_batch(*file, index, file->save ? std::optional(source.modified) : std::nullopt);
            if (batch_bytes_ >= import_batch_bytes)
                if (auto done = write_batch(); !done) return done;
            report_progress(source.bytes * static_cast<double>(index + 1) /
                            static_cast<double>(file->size()));
        }
        return {};
    }

    void add_to_batch(const RecordFile& file, std::size_t index, std::optional<std::time_t> finished_at) {
        const auto record = file.read_whole(index);
        if (!record) return refuse(record.error());
        auto game = prepare_game(*file.kind, *record, finished_at);
        if (!game) return refuse(file.placed(index, game.error()));
        batch_bytes_ +=
            sizeof *game + game->stored_record.size() + game->positions.size() * sizeof(KeyedMove);
        batch_.push_back(*std::move(game));
    }

    Result<void> write_batch() {
        const auto added = library_.add(batch_);
        if (!added) return added.failure();
        totals_.added += *added;
        totals_.known += batch_.size() - *added;
        batch_.clear();
        batch_bytes_ = 0;
        return {};
    }

    void report_progress(double bytes_of_this_file) {
        totals_.share = (bytes_done_ + bytes_of_this_file) / all_bytes_;
        const auto now = std::chrono::steady_clock::now();
        if (now < next_report_) return;
        next_report_ = now + import_report_interval;
        request_.on_progress(totals_);
    }

    const Library& library_;
    const ImportRequest& request_;
    const std::stop_token& stop_;
    Catalog catalog_;
    std::set<std::pair<dev_t, ino_t>> visited_;
    std::vector<FileToImport> files_;
    double all_bytes_ = 0;
    double bytes_done_ = 0;
    std::vector<PreparedGame> batch_;
    std::size_t batch_bytes_ = 0;
    ImportTotals totals_;
    std::chrono::steady_clock::time_point next_report_;
};

}  // namespace

Message ImportTotals::summary() const {
    return msg("Games added: {0}. In the library already: {1}. Left out: {2}.", added, known, refused);
}

Result<ImportTotals> import_games(const Library& library, const ImportRequest& request,
                                  const std::stop_token& stop) {
    return without_throwing([&] { return Importer(library, request, stop).run(); });
}

}  // namespace qiguan
