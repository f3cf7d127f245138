#include "tui/study/file_picker.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <system_error>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "core/os/files.h"
#include "core/storage/file_ending.h"
#include "tui/study/open_record.h"
#include "tui/translation.h"
#include "tui/widgets/filter_list.h"
#include "tui/widgets/text_layout.h"

namespace qiguan::tui {
namespace {

namespace fs = std::filesystem;

struct FolderItem {
    enum class Kind : std::uint8_t { folder, record, other };  // in the order of the list

    Kind kind;
    std::string name;
    std::uintmax_t bytes = 0;
};

// Pipes and devices are left out, since reading one may never end.
Result<std::vector<FolderItem>> list_folder(const Catalog& catalog, const fs::path& folder) {
    std::vector<FolderItem> items;
    std::error_code error;
    for (fs::directory_iterator file(folder, error), end; !error && file != end; file.increment(error)) {
        const std::string name = file->path().filename();
        std::error_code ignored;
        if (name.starts_with('.')) continue;
        if (file->is_directory(ignored))
            items.push_back({FolderItem::Kind::folder, name});
        else if (file->is_regular_file(ignored))
            items.push_back(
                {has_record_extension(catalog, name) ? FolderItem::Kind::record : FolderItem::Kind::other,
                 name, file->file_size(ignored)});
    }
    if (error) return fail("Cannot read {0}: {1}.", printable(folder.string()), system_error(error.value()));
    std::ranges::sort(items, {},
                      [](const FolderItem& item) { return std::pair(item.kind, to_lower(item.name)); });
    if (folder.has_relative_path()) items.insert(items.begin(), {FolderItem::Kind::folder, ".."});
    return items;
}

std::string size_text(std::uintmax_t bytes) {
    constexpr std::uintmax_t kibibyte = 1024;
    const std::uintmax_t kibibytes = (bytes + kibibyte - 1) / kibibyte;
    return kibibytes < 10 * kibibyte ? std::to_string(kibibytes) + " KiB"
                                     : std::to_string(kibibytes / kibibyte) + " MiB";
}

class Picker final : public FilterListScreen {
public:
    using Take = std::function<void(const std::string&)>;

    Picker(Shell& shell, std::string& folder, Message title, Take take)
        : FilterListScreen(shell), folder_(folder), title_(std::move(title)), take_(std::move(take)) {
        if (!enter_folder(folder_)) (void)enter_folder(expand_home("~"));
    }

    void on_key(const Key& key) override {
        error_ = {};
        if (key.is(Key::Code::enter) && names_path())
            return go_to(fs::path(folder_) / expand_home(trim(typed())));
        if (typed().empty() && (key.is(Key::Code::backspace) || key.is(Key::Code::left)))
            return go_to(fs::path(folder_) / "..");
        FilterListScreen::on_key(key);
    }

private:
    bool names_path() const { return typed().find('/') != std::string::npos || typed() == "~"; }

    Frame frame() const override {
        const Message status = !error_.empty() ? error_
                               : names_path()  ? msg("Enter opens this path.")
                                              : msg("Type part of a name, or a path. Left goes up a folder.");
        return {.title = tr(title_) + "  " + printable(folder_),
                .status = tr(status),
                .status_colour = error_.empty() ? Foreground::plain : Foreground::bad};
    }

    Entry entry(std::size_t index) const override {
        const FolderItem& item = items_[index];
        if (item.name == ".") return {tr(msg("This whole folder")), "", Foreground::good};
        if (item.kind == FolderItem::Kind::folder)
            return {printable(item.name) + "/", "", Foreground::accent};
        return {printable(item.name), size_text(item.bytes),
                item.kind == FolderItem::Kind::record ? Foreground::plain : Foreground::faint};
    }

    void choose(std::size_t index) override {
        if (items_[index].name == ".") return hand_over(folder_);
        go_to(fs::path(folder_) / items_[index].name);
    }

    void hand_over(const std::string& path) {
        if (!take_) return open_path(shell(), path);
        close();
        take_(path);
    }

    void go_to(const fs::path& path) {
        std::error_code error;
        const fs::file_status status = fs::status(path, error);
        if (fs::is_directory(status))
            error_ = enter_folder(path).error();
        else if (fs::is_other(status))
            error_ = msg("{0} is not an ordinary file.", printable(path.string()));
        else
            hand_over(path);
    }

    // Going up, the folder just left is selected.
    Result<void> enter_folder(const fs::path& path) {
        std::error_code error;
        const fs::path folder = fs::canonical(path, error);
        auto items = list_folder(context().catalog, error ? path : folder);
        if (!items) return items.failure();
        const fs::path left = std::exchange(folder_, folder);
        items_ = *std::move(items);
        if (take_)
            items_.insert(items_.begin() + (folder.has_relative_path() ? 1 : 0),
                          {FolderItem::Kind::folder, "."});
        const auto place = std::ranges::find(items_, left.filename().string(), &FolderItem::name);
        const bool came_up = left.parent_path() == folder && place != items_.end();
        show_entries(items_.size(), came_up ? place - items_.begin() : items_.size() > 1 ? 1 : 0);
        return {};
    }

    std::string& folder_;
    Message title_;
    Take take_;  // empty if the file is to be opened
    std::vector<FolderItem> items_;
    Message error_;
};

}  // namespace

void open_picker(Shell& shell, std::string& folder) {
    shell.open<Picker>(folder, msg("Open a record"), nullptr);
}

void pick_path(Shell& shell, std::string& folder, Message title,
               std::function<void(const std::string&)> take) {
    shell.open<Picker>(folder, std::move(title), std::move(take));
}

}  // namespace qiguan::tui
