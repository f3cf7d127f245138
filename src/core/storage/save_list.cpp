#include "core/storage/save_list.h"

#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <functional>
#include <system_error>
#include <tuple>

#include "core/base/text.h"
#include "core/os/files.h"
#include "core/storage/save_file.h"

namespace qiguan {
namespace {

// An autosave is called GAME-DATE-TIME.
std::string own_name(std::string name, const Result<SaveSummary>& summary) {
    if (const auto extension = name.rfind(save_extension); extension != std::string::npos)
        name.erase(extension, save_extension.size());
    const std::string prefix = summary ? summary->kind->id + "-" : "";
    const bool is_automatic = summary && name.starts_with(prefix) && name.size() >= prefix.size() + 15 &&
                              name.find_first_not_of("0123456789-", prefix.size()) == std::string::npos;
    return is_automatic ? "" : printable(name);
}

}  // namespace

std::vector<ListedSave> list_saves(const Catalog& catalog) {
    std::vector<ListedSave> saves;
    std::error_code error;
    for (std::filesystem::directory_iterator file(saves_folder(), error), end; !error && file != end;
         file.increment(error)) {
        const std::string name = file->path().filename();
        struct stat facts {};
        if (name.starts_with('.') || stat(file->path().c_str(), &facts) != 0 || !S_ISREG(facts.st_mode))
            continue;
        const auto start = read_start(file->path(), save_summary_bytes);
        const auto summary = start ? read_save_summary(catalog, *start) : start.failure();
        saves.push_back({file->path(), own_name(name, summary), facts.st_mtim, summary});
    }
    std::ranges::sort(saves, std::greater{}, [](const ListedSave& save) {
        return std::tie(save.modified.tv_sec, save.modified.tv_nsec, save.path);
    });
    return saves;
}

Result<std::string> named_save_path(std::string_view name) {
    if (name.empty()) return fail("Give it a name.");
    if (name.find('/') != std::string_view::npos) return expand_home(name);
    if (name.starts_with('.')) return fail("A name cannot start with a dot.");
    if (const auto made = make_folder(saves_folder()); !made) return made.failure();
    if (name.ends_with(save_extension)) name.remove_suffix(save_extension.size());
    return saves_folder() + "/" + std::string(name) + std::string(save_extension);
}

Result<void> delete_save(const std::string& path) {
    const auto lock = lock_against_writers(path);
    if (!lock) return lock.failure();
    if (unlink(path.c_str()) != 0)
        return fail("Cannot delete {0}: {1}.", printable(path), system_error(errno));
    return {};
}

Result<SavedGame> load_save(const Catalog& catalog, const std::string& path) {
    const auto bytes = read_file(path);
    if (!bytes) return bytes.failure();
    auto match = read_save(catalog, *bytes);
    if (!match) return fail("{0}: {1}", printable(path), match.error());
    return match;
}

}  // namespace qiguan
