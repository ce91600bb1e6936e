#undef _XOPEN_SOURCE /* which would hide TIOCGWINSZ on the BSDs */
#include "run/terminal.h"

#include "base/message.h"
#include "base/numeral.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

static size_t extent(const char *variable, size_t measured, size_t usual) {
    const char *const given = getenv(variable);
    const long size = given ? strtol(given, nullptr, 10) : 0;
    return size > 0 ? (size_t)size : measured ? measured : usual;
}

Screen terminal_size(int descriptor) {
    struct winsize size = {};
    ioctl(descriptor, TIOCGWINSZ, &size);
    return (Screen){extent("COLUMNS", size.ws_col, 80), extent("LINES", size.ws_row, 24)};
}

static bool is_dumb(void) {
    const char *const kind = getenv("TERM");
    return kind && strcmp(kind, "dumb") == 0;
}

bool terminal_can_redraw(int descriptor) {
    return isatty(descriptor) && !is_dumb();
}

bool terminal_wants_color(void) {
    const char *const refusal = getenv("NO_COLOR");
    return !(refusal && *refusal) && !is_dumb();
}

static bool progress_is_shown;

void progress_show(double bytes, double total_bytes, double seconds) {
    fprintf(stderr, "\rcmx: %.0f%% of %sB, %.0f s left\033[K",
            floor(100 * fmin(bytes / total_bytes, 1)), numeral_brief(total_bytes).string,
            ceil(seconds * fmax(total_bytes - bytes, 0) / fmax(bytes, 1)));
    progress_is_shown = true;
    message_set_prelude(progress_erase);
}

void progress_erase(void) {
    if (progress_is_shown)
        fputs("\r\033[K", stderr);
    progress_is_shown = false;
}
