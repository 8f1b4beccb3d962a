/* What a command line asks to run: a SOURCE, and the options that override its settings. */
#pragma once

#include "store/run.h"

typedef struct {
    const char *source;
    const char *agents; /* the file of --agents, or NULL */
    const char **assignments;
    size_t assignment_count;
    const char **versus; /* the assignments that make a twin differ */
    size_t versus_count;
    bool has_seed;
    uint64_t seed;
    uint64_t ticks, generations, every; /* each may be NOT_GIVEN */
    bool hash;
    const char *until; /* or NULL */
    const char *out;   /* or NULL */
    bool on_screen, no_plots;
    SaveOptions save_options;
    Hardware hardware;

    /* Receives notices for the user, such as the seed that was chosen. May be NULL. */
    void (*notify)(void *notify_context, const char *text);
    void *notify_context;

    /* Called a few times a second with the progress of a replay. May be NULL. */
    void (*show_progress)(uint64_t tick, uint64_t stop, double rate);
} Request;

/* A request with no options set, which uses all of this machine's cores. */
Request request_default(void);

void request_notify(const Request *request, const char *format, ...) PRINTF_LIKE(2, 3);

/* Whether the request has any option that changes what a run computes or records. */
bool request_changes_run(const Request *request);

/* A hash of the --set and --seed options. It is stable across releases. */
uint64_t request_fingerprint(const Request *request);

/* Sets the preset's `until`, if the request has one. request_apply does this too. */
bool request_apply_until(const Request *request, Preset *preset, Error *error);

/* Applies the options to a preset and validates the result. `now` is the current tick of a run that
 * has begun, or NOT_GIVEN for a new run. The preset may still lack a seed afterwards. */
bool request_apply(const Request *request, Preset *preset, uint64_t now, Error *error);
