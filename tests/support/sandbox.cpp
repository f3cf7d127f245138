#include "tests/support/sandbox.h"

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <stdexcept>
#include <system_error>
#include <utility>

namespace qiguan::testing {

TemporaryFolder::TemporaryFolder() : path_(std::filesystem::temp_directory_path() / "qiguan-XXXXXX") {
    if (!mkdtemp(path_.data())) throw std::runtime_error("cannot make " + path_);
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::string TemporaryFolder::write(std::string_view name, std::string_view bytes) const {
    const std::filesystem::path file = *this / name;
    std::filesystem::create_directories(file.parent_path());
    if (!(std::ofstream(file, std::ios::binary) << bytes << std::flush))
        throw std::runtime_error("cannot write " + file.string());
    return file;
}

ScopedVariable::ScopedVariable(std::string name, const std::optional<std::string>& value)
    : name_(std::move(name)), entry_(name_ + '=' + value.value_or("")) {
    if (const char* before = std::getenv(name_.c_str())) before_ = before;
    if (value)
        putenv(entry_.data());  // setenv never frees its copies, which the soak would take for a leak
    else
        unsetenv(name_.c_str());
}

ScopedVariable::~ScopedVariable() {
    if (before_)
        setenv(name_.c_str(), before_->c_str(), 1);
    else
        unsetenv(name_.c_str());
}

}  // namespace qiguan::testing
