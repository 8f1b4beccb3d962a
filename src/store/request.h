/* What a command asks for: a SOURCE, and the options that are laid over it. */
#pragma once

#include "store/run.h"

typedef struct {
    const char *source;
    const char **assignments;
    size_t assignment_count;
    bool has_seed;
    uint64_t seed;
    uint64_t ticks, generations, every; /* each may be NOT_GIVEN */
    bool hash;
    const char *out; /* or NULL */
    bool on_screen;
    SaveOptions save_options;
    Hardware hardware;

    /* Is told what the user should know, such as the seed that was chosen. */
    void (*tell)(void *listener, const char *text);
    void *listener;

    /* Is told how far a replay has come, a few times a second. May be NULL. */
    void (*show_progress)(uint64_t tick, uint64_t stop, double rate);
} Request;

/* With nothing asked for, on this machine's cores. */
Request request_default(void);

void request_notify(const Request *request, const char *format, ...) PRINTF_LIKE(2, 3);

/* Whether it has any option that decides what a run does or records. */
bool request_changes_run(const Request *request);

/* A hash of its --set and --seed options, which is the same in every release. */
uint64_t request_fingerprint(const Request *request);

/* Lays the options over a preset and checks it. `now` is the tick of a run that has begun, or
 * NOT_GIVEN. The preset may still lack a seed. */
bool request_apply(const Request *request, Preset *preset, uint64_t now, Error *error);
