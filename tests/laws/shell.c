#include "shell.h"

#include "util.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { HANG_SECONDS = 120 };

static void interrupt_wait(int number) {
    (void)number;
}

static void redirect(int descriptor, const char *name, int flags) {
    int opened = open(name, flags | O_CLOEXEC, 0666);
    if (opened < 0 || dup2(opened, descriptor) < 0)
        _exit(127);
}

int shell_run(const char *command) {
    struct sigaction action = {.sa_handler = interrupt_wait};
    sigaction(SIGALRM, &action, nullptr);
    pid_t child = fork();
    if (child < 0)
        die("fork");
    if (child == 0) {
        setpgid(0, 0);
        redirect(STDIN_FILENO, "/dev/null", O_RDONLY);
        redirect(STDOUT_FILENO, "out", O_WRONLY | O_CREAT | O_TRUNC);
        redirect(STDERR_FILENO, "err", O_WRONLY | O_CREAT | O_TRUNC);
        execl("/bin/sh", "sh", "-c", command, (char *)nullptr);
        _exit(127);
    }
    int status = 0;
    alarm(HANG_SECONDS);
    while (waitpid(child, &status, 0) < 0) {
        if (errno != EINTR)
            die("waitpid");
        kill(-child, SIGKILL);
    }
    alarm(0);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

void shell_enter(const char *directory) {
    if (mkdir(directory, 0777) || chdir(directory))
        die(directory);
}

static void remove_files(void) {
    DIR *listing = opendir(".");
    if (!listing)
        die("opendir");
    for (struct dirent *entry = readdir(listing); entry; entry = readdir(listing))
        unlink(entry->d_name);
    closedir(listing);
}

void shell_leave(const char *directory, bool keep) {
    if (!keep)
        remove_files();
    if (chdir("..") || (!keep && rmdir(directory)))
        die(directory);
}
