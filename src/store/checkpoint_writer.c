#include "store/checkpoint_writer.h"

#include <pthread.h>
#include <stdlib.h>

struct CheckpointWriter {
    CheckpointJob job;
    pthread_t thread;
    bool succeeded;
    Error error;
};

bool checkpoint_job_run(const CheckpointJob *job, Error *error)
{
    return append_file_sync(job->stats, error) &&
           checkpoint_store_add(job->store, &job->checkpoint, job->budget, error);
}

static void *writer_main(void *argument)
{
    CheckpointWriter *writer = argument;
    writer->succeeded = checkpoint_job_run(&writer->job, &writer->error);
    checkpoint_free(&writer->job.checkpoint);
    return NULL;
}

bool checkpoint_writer_start(CheckpointWriter **writer, const CheckpointJob *job)
{
    CheckpointWriter *own = malloc(sizeof *own);
    if (!own)
        return false;
    const Checkpoint *original = &job->checkpoint;
    *own = (CheckpointWriter){*job};
    Checkpoint *copy = &own->job.checkpoint;
    copy->preset = (Preset){0};
    copy->state = (State){0};
    copy->labels = (Labels){0};
    if (preset_copy(&copy->preset, &original->preset, &own->error) &&
        state_copy(&copy->state, &original->state, original->state.rows, &own->error) &&
        labels_copy(&copy->labels, &original->labels, &own->error) &&
        pthread_create(&own->thread, NULL, writer_main, own) == 0) {
        *writer = own;
        return true;
    }
    checkpoint_free(copy);
    free(own);
    return false;
}

bool checkpoint_writer_finish(CheckpointWriter **writer, Error *error)
{
    CheckpointWriter *own = *writer;
    if (!own)
        return true;
    pthread_join(own->thread, NULL);
    bool succeeded = own->succeeded;
    if (!succeeded)
        *error = own->error;
    free(own);
    *writer = NULL;
    return succeeded;
}
