#include "run/output.h"

#include "base/glyph.h"
#include "base/message.h"
#include "run/terminal.h"

#include <errno.h>
#include <unistd.h>

static void protect(const char *option, Text path, const struct stat *target, Text input) {
    if (!input.size || (!file_is_standard(input) && access(input.bytes, F_OK)))
        return;
    const struct stat status = file_status(input.bytes);
    if (same_file(target, &status))
        message_fatal("%s %s would overwrite an input; choose another file", option, path.bytes);
}

static void protect_inputs(const Config *config, const char *option, Text path) {
    struct stat target;
    if (!path.size || stat(path.bytes, &target) || !S_ISREG(target.st_mode))
        return;
    for (size_t i = 0; i < config->inputs.count; i++)
        protect(option, path, &target, config->inputs.items[i]);
    for (size_t i = 0; i < config->rename_files.count; i++)
        protect(option, path, &target, config->rename_files.items[i]);
    protect(option, path, &target, config->truth_file);
    protect(option, path, &target, config->rival_file);
    protect(option, path, &target, config->cost_file);
}

static bool complain_of_writing(const Output *output) {
    if (errno == EPIPE) /* only where the signal is ignored */
        exit(STATUS_TROUBLE);
    message_error("cannot write to %s: %s", output->name, strerror(errno));
    return false;
}

/* The descriptor that the path names, or whose file it is; or -1. Replacing that file would lose
 * what else is written to it. */
static int descriptor_for(Text path) {
    if (!path.size || file_is_standard(path))
        return STDOUT_FILENO;
    const int named = file_descriptor_named(path.bytes);
    struct stat status, other;
    if (named >= 0 || stat(path.bytes, &status) || !S_ISREG(status.st_mode))
        return named;
    for (int descriptor = STDOUT_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (fstat(descriptor, &other) == 0 && same_file(&status, &other))
            return descriptor;
    return -1;
}

static FILE *open_copy(int descriptor) {
    const int copy = dup(descriptor);
    return copy < 0 ? nullptr : fdopen(copy, "a");
}

void output_open(Output *output, const Config *config) {
    const Text path = config->output_file;
    protect_inputs(config, "-o", path);
    protect_inputs(config, "--state", config->state_file);
    const int descriptor = descriptor_for(path);
    *output = (Output){.name = descriptor == STDOUT_FILENO ? "standard output" : path.bytes};
    struct stat status;
    if (descriptor < 0 && (stat(path.bytes, &status) || S_ISREG(status.st_mode))) {
        if (!output_begin(output)) /* better to learn now than after hours of reading */
            exit(STATUS_TROUBLE);
        replacement_end(&output->replacement);
        return;
    }
    output->stream = descriptor == STDOUT_FILENO ? stdout
                     : descriptor >= 0           ? open_copy(descriptor)
                                                 : fopen(path.bytes, "w");
    if (!output->stream)
        message_fatal("cannot write to %s: %s", path.bytes, strerror(errno));
    setvbuf(output->stream, nullptr, _IONBF, 0);
    const bool redraws = config->watch && terminal_can_redraw(fileno(output->stream));
    output->escapes_controls =
        config->format != FORMATS && !redraws && isatty(fileno(output->stream));
}

void output_close(Output *output) {
    if (output->stream && output->stream != stdout)
        fclose(output->stream);
    buffer_free(&output->buffer);
    buffer_free(&output->last_header);
}

Buffer *output_begin(Output *output) {
    char suffix[32];
    snprintf(suffix, sizeof suffix, ".cmx-%ld", (long)getpid());
    if (!output->stream && !replacement_begin(&output->replacement, output->name, suffix)) {
        complain_of_writing(output);
        replacement_end(&output->replacement);
        return nullptr;
    }
    if (!output->escapes_controls)
        output->buffer.sink = output->stream ? output->stream : output->replacement.file;
    return &output->buffer;
}

bool output_end(Output *output) {
    if (output->escapes_controls) {
        Buffer raw = output->buffer;
        output->buffer = (Buffer){.sink = output->stream};
        glyph_add_lines(&output->buffer, buffer_text(&raw));
        buffer_free(&raw);
    }
    buffer_drain(&output->buffer);
    output->buffer.sink = nullptr;
    if (output->stream)
        return !ferror(output->stream) || complain_of_writing(output);
    const bool written =
        replacement_commit(&output->replacement, false) || complain_of_writing(output);
    replacement_end(&output->replacement);
    return written;
}

Style output_style(Output *output, const Config *config) {
    const bool on_terminal = output->stream && isatty(fileno(output->stream));
    const Screen screen = on_terminal ? terminal_size(fileno(output->stream)) : (Screen){};
    /* Loading a locale is slow, and a piped default report draws nothing. */
    const bool draws = on_terminal || config->report.view_count;
    return (Style){
        .digits = config->report.digits,
        .bare = config->bare,
        .is_text = config->format == FORMATS,
        .color = config->color == COLOR_AUTO ? on_terminal && terminal_wants_color()
                                             : config->color == COLOR_ALWAYS,
        .unicode = draws && glyph_locale_is_unicode(),
        .width = screen.width,
        .height = screen.height,
        .inputs = config->inputs,
        .path = output->stream ? nullptr : config->output_file.bytes,
        .last_header = output->stream ? &output->last_header : nullptr,
    };
}
