// Embeds a file in the executable.
#pragma once

#include <cstddef>
#include <string_view>

// Defines `std::string_view name()`. Use it outside any namespace, with the path as a string literal, and
// make the object file depend on that path.
#define QIGUAN_EMBED(name, path)                                                           \
    asm(".pushsection .rodata\n.balign 64\n" #name "_begin:\n.incbin \"" path "\"\n" #name \
        "_end:\n.popsection");                                                             \
    extern "C" [[gnu::visibility("hidden")]] const char name##_begin[], name##_end[];      \
    static std::string_view name() {                                                       \
        return {name##_begin, static_cast<std::size_t>(name##_end - name##_begin)};        \
    }                                                                                      \
    static_assert(true)
