/* The BSDs hide SIGINFO and SIGWINCH from programs that ask for strict POSIX. */
#undef _XOPEN_SOURCE
#define _DEFAULT_SOURCE
#include "run/signals.h"

#include "base/clock.h"
#include "base/message.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

/* timeout(1) sends its signal twice at once, which is not impatience. */
enum { PATIENCE_MS = 500 };

static const struct {
    int number;
    unsigned wants;
} SIGNALS[] = {
    {SIGUSR1, WANTS_REPORT}, {SIGUSR2, WANTS_REPORT | WANTS_RESET},
#ifdef SIGINFO
    {SIGINFO, WANTS_REPORT},
#endif
    {SIGINT, WANTS_END},     {SIGTERM, WANTS_END},
    {SIGHUP, WANTS_END},     {SIGWINCH, WANTS_REDRAW},
};

static int wake[2];
static atomic_uint pending, ended_at_ms;
static atomic_int ending_signal;

static void die_by(int number) {
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, number);
    signal(number, SIG_DFL);
    pthread_sigmask(SIG_UNBLOCK, &only, nullptr);
    raise(number);
    _exit(128 + number); /* process 1 survives that, so it gives the status that a shell would */
}

static void note_ending(int number) {
    const unsigned now = (unsigned)(uint64_t)(1000 * clock_now());
    if (!ending_signal) {
        ended_at_ms = now;
        ending_signal = number;
    } else if (now - ended_at_ms > PATIENCE_MS) {
        die_by(number);
    }
}

static void handle(int number) {
    const int error = errno;
    size_t i = 0;
    while (SIGNALS[i].number != number)
        i++;
    if (SIGNALS[i].wants & WANTS_END)
        note_ending(number);
    pending |= SIGNALS[i].wants;
    const ssize_t ignored = write(wake[1], "", 1); /* a full pipe wakes just as well */
    (void)ignored;
    errno = error;
}

static void mask_requests(int how) {
    sigset_t requests;
    sigemptyset(&requests);
    for (size_t i = 0; i < COUNT_OF(SIGNALS); i++)
        if (SIGNALS[i].wants & WANTS_REPORT)
            sigaddset(&requests, SIGNALS[i].number);
    sigprocmask(how, &requests, nullptr);
}

void signals_defer(void) {
    mask_requests(SIG_BLOCK);
    /* Process 1 is not even sent a signal that it does not catch. */
    for (size_t i = 0; i < COUNT_OF(SIGNALS) && getpid() == 1; i++)
        if (SIGNALS[i].wants == WANTS_END && signal(SIGNALS[i].number, die_by) == SIG_IGN)
            signal(SIGNALS[i].number, SIG_IGN);
}

int signals_catch(bool on_resize) {
    if (pipe(wake))
        message_fatal("cannot make a pipe: %s", strerror(errno));
    fcntl(wake[0], F_SETFL, O_NONBLOCK);
    fcntl(wake[1], F_SETFL, O_NONBLOCK);
    struct sigaction action = {.sa_flags = SA_RESTART}, inherited;
    action.sa_handler = handle;
    sigemptyset(&action.sa_mask);
    for (size_t i = 0; i < COUNT_OF(SIGNALS); i++) {
        sigaction(SIGNALS[i].number, nullptr, &inherited);
        if (inherited.sa_handler != SIG_IGN && (on_resize || SIGNALS[i].wants != WANTS_REDRAW))
            sigaction(SIGNALS[i].number, &action, nullptr);
    }
    signal(SIGXFSZ, SIG_IGN); /* a file that grows too large is then a write error like others */
    mask_requests(SIG_UNBLOCK);
    return wake[0];
}

bool signals_pending(void) {
    return pending;
}

bool signals_ending(void) {
    return ending_signal;
}

unsigned signals_take(void) {
    for (char bytes[64]; read(wake[0], bytes, sizeof bytes) > 0;)
        continue;
    return atomic_exchange(&pending, 0);
}

void signals_obey(void) {
    if (ending_signal)
        die_by(ending_signal);
}
