// Positions with the teacher's opinion of them, in a file that only ever grows.
#pragma once

#include <fstream>

#include "games/go/network/evaluator.h"

namespace qiguan::go::train {

struct Sample {
    Features features;
    Opinion opinion;

    Sample turned(int symmetry) const;
};

// Five bytes a point. Policy and ownership are rounded to a byte each.
std::string pack(const Sample& sample);
Sample unpack(std::string_view bytes);

class SampleFile {
public:
    // Makes the file if there is none, and drops a last sample that was cut short.
    static Result<SampleFile> open(const std::string& path);

    std::size_t size() const { return starts_.size() - 1; }
    Result<void> append(const std::vector<std::string>& packed);
    Result<Sample> read(std::size_t index);

private:
    std::string path_;
    std::fstream file_;
    std::vector<std::streamoff> starts_{0};  // and the end
};

}  // namespace qiguan::go::train
