// The player's own problems: a file, or the files of a folder. Each problem is read when it is asked for.
#pragma once

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "core/puzzles/problem.h"
#include "core/storage/record_file.h"

namespace qiguan {

class ProblemBook {
public:
    // In a folder, files that are not this game's records are passed over.
    static Result<ProblemBook> open(const GameKind& kind, const std::string& path,
                                    const std::string& encoding = {});

    const std::string& name() const { return name_; }
    std::size_t size() const { return ends_.back(); }
    std::string title(std::size_t index) const;
    // An error names the place.
    Result<Problem> read(std::size_t index) const;

private:
    void add(RecordFile file);
    // The file, and the index within it.
    std::pair<const RecordFile&, std::size_t> locate(std::size_t index) const;

    std::string name_;
    std::vector<RecordFile> files_;
    std::vector<std::size_t> ends_;  // the number of problems up to the end of each file
};

}  // namespace qiguan
