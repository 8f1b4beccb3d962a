/* Run folders: what a folder holds, and the lock that lets one process write to it. */
#pragma once

#include "store/checkpoint_store.h"

#define RUN_PRESET_FILE "run.ini"
#define SWEEP_PLAN_FILE "sweep.ini"
#define SWEEP_CHECKPOINT_FILE "start.ckpt"

bool folder_holds_run(const char *path);
bool folder_holds_sweep(const char *path);

/* Whether the path is that of one of a sweep's runs. The folder need not exist. */
bool folder_is_in_sweep(const char *path);

/* Whether this process lacks the permission to go on with the run or the sweep in it. */
bool folder_is_read_only(const Directory *folder);

/* Opens a run folder for reading. */
bool folder_open(Directory *folder, const char *path, Error *error);

/* Reads and checks run.ini. */
bool folder_read_preset(const Directory *folder, Preset *preset, Error *error);

/* Whether a process is writing to it. If so, `holder` says which, and `here` whether on this host.
 */
bool folder_is_alive(const Directory *folder, Error *holder, bool *here);

/* A run folder that this process has locked. */
typedef struct {
    Directory directory;
    CheckpointStore checkpoints;
    int lock;
    int listener; /* the socket that viewers attach to; -1 if there is none */
} Folder;

/* Makes the folder if need be and locks it, but changes no file. Refuses one that another process
 * holds, or that has some of a run's files and no run.ini. */
Folder *folder_claim(const Directory *parent, const char *name, Error *error);

/* Says who holds it, and may open the door. */
void folder_announce(Folder *folder, bool with_socket);

/* Fails if the folder or its lock file has been deleted, since another run may be there by now. */
bool folder_check_held(const Folder *folder, Error *error);

void folder_release(Folder *folder);
