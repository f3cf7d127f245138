// Folders and environment variables that last for one test.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace qiguan::testing {

class TemporaryFolder {
public:
    TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    const std::string& path() const { return path_; }
    std::string operator/(std::string_view name) const { return (path_ + "/").append(name); }
    // Makes the folders on the way too, and returns the file's path.
    std::string write(std::string_view name, std::string_view bytes) const;

private:
    std::string path_;
};

// Sets an environment variable, or removes it, and later puts back what was there.
class ScopedVariable {
public:
    ScopedVariable(std::string name, const std::optional<std::string>& value);
    ScopedVariable(const ScopedVariable&) = delete;
    ScopedVariable& operator=(const ScopedVariable&) = delete;
    ~ScopedVariable();

private:
    std::string name_;
    std::string entry_;  // NAME=VALUE, which the environment points to
    std::optional<std::string> before_;
};

}  // namespace qiguan::testing
