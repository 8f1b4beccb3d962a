/* Recognises and opens run folders, and locks them so that only one process writes to each. */
#pragma once

#include "store/checkpoint_store.h"

#define RUN_PRESET_FILE "run.ini"
#define SWEEP_PLAN_FILE "sweep.ini"
#define SWEEP_CHECKPOINT_FILE "start.ckpt"

bool folder_holds_run(const char *path);
bool folder_holds_sweep(const char *path);

/* Whether the path names a run folder inside a sweep. The run folder need not exist. */
bool folder_is_in_sweep(const char *path);

/* Whether this process lacks the write permission to continue the folder's run or sweep. */
bool folder_is_read_only(const Directory *folder);

/* Opens a run folder for reading, without locking it. */
bool folder_open(Directory *folder, const char *path, Error *error);

/* Reads and checks run.ini. */
bool folder_read_preset(const Directory *folder, Preset *preset, Error *error);

/* Whether a process holds the folder's lock. If so, `holder` gets a message that names the process,
 * and `here` says whether it runs on this host. */
bool folder_is_locked(const Directory *folder, Error *holder, bool *here);

/* A run folder that this process has locked. */
typedef struct {
    Directory directory;
    CheckpointStore checkpoints;
    int lock;
    int listener; /* the socket that viewers attach to; -1 if there is none */
} Folder;

/* Creates the folder if needed and locks it, without changing any existing file. Fails if another
 * process has the lock, or if the folder holds a sweep or has run files but no run.ini. */
Folder *folder_claim(const Directory *parent, const char *name, Error *error);

/* Writes this host and process id to the lock file, and optionally starts listening for viewers. */
void folder_announce(Folder *folder, bool with_socket);

/* Fails if the folder or its lock file was deleted, since another run may now be using the path. */
bool folder_check_lock(const Folder *folder, Error *error);

void folder_release(Folder *folder);
