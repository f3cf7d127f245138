#include "tui/terminal/signals.h"

#include <sys/signalfd.h>

#include <utility>

namespace qiguan::tui {
namespace {

sigset_t signal_set(std::initializer_list<int> numbers) {
    sigset_t set{};
    sigemptyset(&set);
    for (const int number : numbers) sigaddset(&set, number);
    return set;
}

}  // namespace

Signals::Signals(EventLoop& loop, std::initializer_list<int> numbers, std::function<void(int)> handler) {
    const sigset_t set = signal_set(numbers);
    pthread_sigmask(SIG_BLOCK, &set, &previous_);
    descriptor_ = Descriptor(signalfd(-1, &set, SFD_CLOEXEC | SFD_NONBLOCK));
    subscription_ = loop.when_readable(descriptor_.get(), [this, handler = std::move(handler)] {
        signalfd_siginfo signal{};
        while (read(descriptor_.get(), &signal, sizeof signal) > 0)
            handler(static_cast<int>(signal.ssi_signo));
    });
}

Signals::~Signals() {
    pthread_sigmask(SIG_SETMASK, &previous_, nullptr);
}

void Signals::raise_default(int number) {
    const sigset_t set = signal_set({number});
    std::signal(number, SIG_DFL);
    std::raise(number);
    pthread_sigmask(SIG_UNBLOCK, &set, nullptr);
    pthread_sigmask(SIG_BLOCK, &set, nullptr);
}

}  // namespace qiguan::tui
