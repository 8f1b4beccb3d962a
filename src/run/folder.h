/* A run folder, held by the one process that may write to it. */
#pragma once

#include "run/shelf.h"

typedef struct {
    Path path;
    Shelf shelf;
    int lock;
    int door; /* the socket that viewers attach to; -1 if there is none */
} Folder;

bool folder_holds_run(const char *path);
bool folder_holds_sweep(const char *path);

/* Reads and checks run.ini. */
bool folder_read_preset(const char *path, Preset *preset, Error *error);

/* Whether a process is writing to it. If so, `holder` says which, and `here` whether on this host.
 */
bool folder_is_alive(const char *path, Error *holder, bool *here);

/* Makes the folder if need be and locks it, but changes no file. Refuses one that another process
 * holds, or that has some of a run's files and no run.ini. */
Folder *folder_claim(const char *path, Error *error);

/* Says who holds it, and may open the door. */
void folder_move_in(Folder *folder, bool with_door);

void folder_release(Folder *folder);
