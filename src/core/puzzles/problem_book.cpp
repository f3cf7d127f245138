#include "core/puzzles/problem_book.h"

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <system_error>

#include "core/base/text.h"
#include "core/formats/sgf_problems.h"
#include "core/formats/sgf_record.h"
#include "core/os/files.h"
#include "core/storage/file_ending.h"

namespace qiguan {
namespace {

constexpr std::size_t most_problem_files = 5000;

// In the order of their numbers: "2.sgf" before "10.sgf".
Result<std::vector<std::string>> problem_files_in(const GameKind& kind, const std::string& folder) {
    std::vector<std::string> paths;
    std::error_code error;
    for (std::filesystem::directory_iterator file(folder, error), end; !error && file != end;
         file.increment(error)) {
        if (std::error_code ignored;
            file->is_regular_file(ignored) && has_record_extension({&kind}, file->path().filename().string()))
            paths.push_back(file->path());
        if (paths.size() > most_problem_files)
            return fail("{0} has more than {1} files.", printable(folder), most_problem_files);
    }
    if (error) return fail("Cannot read {0}: {1}.", printable(folder), system_error(error.value()));
    std::ranges::sort(paths, [](const std::string& one, const std::string& another) {
        return strverscmp(one.c_str(), another.c_str()) < 0;
    });
    return paths;
}

Result<RecordFile> open_problem_file(const GameKind& kind, const std::string& path,
                                     const std::string& encoding) {
    auto file = open_record_file({&kind}, path, encoding);
    if (!file || !file->games || file->size() > 1 || file->format->id != sgf::format_id) return file;
    const std::string problems = sgf::problems_as_games(file->games->text_of(0));
    if (problems.empty()) return file;
    auto games = file->format->open({.bytes = problems, .encoding = "UTF-8"});
    if (!games) return Failure{file->placed(0, games.error())};
    file->games = *std::move(games);
    return file;
}

}  // namespace

Result<ProblemBook> ProblemBook::open(const GameKind& kind, const std::string& path,
                                      const std::string& encoding) {
    ProblemBook book;
    const std::filesystem::path place = std::filesystem::path(path).lexically_normal();
    book.name_ = printable((place.has_filename() ? place : place.parent_path()).filename().string());
    if (std::error_code error; std::filesystem::is_directory(path, error)) {
        const auto paths = problem_files_in(kind, path);
        if (!paths) return paths.failure();
        Message first_refusal;
        for (const std::string& each : *paths) {
            auto file = open_problem_file(kind, each, encoding);
            if (file)
                book.add(*std::move(file));
            else if (first_refusal.empty())
                first_refusal = file.error();
        }
        if (book.files_.empty() && !first_refusal.empty()) return Failure{first_refusal};
    } else {
        auto file = open_problem_file(kind, path, encoding);
        if (!file) return file.failure();
        book.add(*std::move(file));
    }
    if (book.files_.empty()) return fail("{0} holds no problems of {1}.", printable(path), kind.title);
    return book;
}

void ProblemBook::add(RecordFile file) {
    if (!file.games || file.size() == 0) return;
    ends_.push_back((ends_.empty() ? 0 : ends_.back()) + file.size());
    files_.push_back(std::move(file));
}

std::pair<const RecordFile&, std::size_t> ProblemBook::locate(std::size_t index) const {
    const auto place = static_cast<std::size_t>(std::ranges::upper_bound(ends_, index) - ends_.begin());
    return {files_[place], index - (ends_[place] - files_[place].size())};
}

std::string ProblemBook::title(std::size_t index) const {
    const auto [file, inner] = locate(index);
    const std::string own = file.games->title(inner);
    return printable(files_.size() > 1 && file.size() == 1 ? std::filesystem::path(file.path).stem().string()
                                                           : own);
}

Result<Problem> ProblemBook::read(std::size_t index) const {
    if (index >= size()) return fail("There is no problem {0}: the last is {1}.", index + 1, size());
    const auto [file, inner] = locate(index);
    const auto record = file.read_whole(inner);
    if (!record) return record.failure();
    auto problem = problem_of(*file.kind, *record);
    if (!problem) return Failure{file.placed(inner, problem.error())};
    problem->title = title(index);
    return problem;
}

}  // namespace qiguan
