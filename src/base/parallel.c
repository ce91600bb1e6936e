#include "base/parallel.h"

#include "base/alloc.h"
#include "base/compiler.h"

#include <pthread.h>
#include <stdatomic.h>

enum { STACK_SIZE = 1 << 20 };

/* A call takes them all, so that one inside a task gets none. */
static atomic_size_t spare_threads;

typedef struct {
    void (*task)(void *context, size_t number);
    void *context;
    size_t count;
    atomic_size_t next;
} Tasks;

void parallel_allow(size_t threads) {
    spare_threads = threads - 1;
}

static void *take_tasks(void *context) {
    Tasks *const tasks = context;
    for (size_t number; (number = tasks->next++) < tasks->count;)
        tasks->task(tasks->context, number);
    return nullptr;
}

void parallel_each(size_t count, size_t threads, void (*task)(void *context, size_t number),
                   void *context) {
    Tasks tasks = {task, context, count};
    if (MIN(count, threads) < 2) {
        take_tasks(&tasks);
        return;
    }
    const size_t spare = atomic_exchange(&spare_threads, 0);
    const size_t wanted = MIN(MIN(count, threads) - 1, spare);
    pthread_t *const helpers = allocate(wanted, sizeof *helpers);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    size_t started = 0;
    while (started < wanted && !pthread_create(&helpers[started], &attributes, take_tasks, &tasks))
        started++;
    pthread_attr_destroy(&attributes);
    take_tasks(&tasks);
    while (started)
        pthread_join(helpers[--started], nullptr);
    release(helpers);
    spare_threads += spare;
}
