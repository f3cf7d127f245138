#include "net/club/confinement.h"

#include <sched.h>
#include <seccomp.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdint>
#include <ctime>
#include <memory>
#include <string>
#include <string_view>

#include "core/base/text.h"
#include "core/os/files.h"

namespace qiguan::club {
namespace {

// None of these takes a path or another process. Some exist on only some processors.
constexpr std::string_view harmless_calls =
    "read readv write writev close poll ppoll ppoll_time64 select _newselect pselect6 pselect6_time64 "
    "dup eventfd2 signalfd4 pipe pipe2 send sendto recv recvfrom recvmsg "
    "brk mmap mmap2 mremap munmap mprotect madvise "
    "futex futex_time64 set_robust_list rseq sched_yield sched_getaffinity "
    "rt_sigaction rt_sigprocmask rt_sigreturn sigreturn sigaltstack restart_syscall "
    "clock_gettime clock_gettime64 clock_nanosleep clock_nanosleep_time64 nanosleep gettimeofday time "
    "getrandom getrusage sysinfo getpid gettid getpgrp getpgid getuid geteuid exit exit_group";
// A guest's analysis gives way to the club and to the members.
constexpr int guest_niceness = 10;

scmp_arg_cmp argument_test(unsigned index, scmp_compare comparison, scmp_datum_t value,
                           scmp_datum_t more = 0) {
    return {index, comparison, value, more};
}

}  // namespace

Result<void> confine_process() {
    for (const int number : {SIGTSTP, SIGTTIN, SIGTTOU}) std::signal(number, SIG_IGN);
    tzset();
    setpriority(PRIO_PROCESS, 0, guest_niceness);
    // All guests share one account. This keeps its other processes, and core files, from this one's memory.
    prctl(PR_SET_DUMPABLE, 0);

    const std::unique_ptr<void, void (*)(void*)> filter(seccomp_init(SCMP_ACT_ERRNO(EACCES)),
                                                        seccomp_release);
    int error = filter ? seccomp_attr_set(filter.get(), SCMP_FLTATR_CTL_TSYNC, 1) : -ENOMEM;
    const auto add = [&](std::uint32_t action, int call, const scmp_arg_cmp* test = nullptr) {
        if (error == 0 && call != __NR_SCMP_ERROR)
            error = seccomp_rule_add_array(filter.get(), action, call, test ? 1 : 0, test);
    };
    for (const std::string_view name : split_words(harmless_calls))
        add(SCMP_ACT_ALLOW, seccomp_syscall_resolve_name(std::string(name).c_str()));
    const auto on_terminal = argument_test(0, SCMP_CMP_LE, STDERR_FILENO);
    const auto for_thread = argument_test(0, SCMP_CMP_MASKED_EQ, CLONE_THREAD, CLONE_THREAD);
    add(SCMP_ACT_ALLOW, SCMP_SYS(ioctl), &on_terminal);
    add(SCMP_ACT_ALLOW, SCMP_SYS(clone), &for_thread);
    // A filter cannot read its flags. Told that it does not exist, the C library uses clone.
    add(SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(clone3));
    if (error == 0) error = seccomp_load(filter.get());
    if (error != 0) return fail("This system cannot confine a guest: {0}.", system_error(-error));
    return {};
}

}  // namespace qiguan::club
