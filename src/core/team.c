#include "core/team.h"

#include <omp.h>

/* A phase pays for waking the others above this much work, and a thread for its place in the team.
 */
#define NANOSECONDS_TO_SPLIT 8e3
#define NANOSECONDS_PER_THREAD 15e3

/* Crowds make items uneven, so phases are dealt out in pieces of about this much work. */
#define NANOSECONDS_PER_PIECE 8e3

/* Every phase waits for the whole team, so one thread that has lost its core to another program
 * stalls them all. The thread that runs the phases therefore keeps an account of the seconds that
 * help has saved it, and goes on alone for a while when that is overdrawn. */
#define MOST_CREDIT 0.02
#define FRESH_CREDIT 0.002
#define SHORTEST_ALONE 0.004
#define LONGEST_ALONE 0.5

static _Thread_local struct {
    int width; /* it only grows, since OpenMP ends the threads that a team leaves out */
    int cores;
    double credit, alone_for, alone_until;
} lead;

int team_threads_for(const Team *team, double nanoseconds)
{
    if (team->always_split || team->threads == 1)
        return team->threads;
    if (nanoseconds < NANOSECONDS_TO_SPLIT || machine_seconds() < lead.alone_until)
        return 1;
    lead.cores = lead.cores ? lead.cores : omp_get_num_procs();
    int most = MIN(team->threads, lead.cores);
    lead.width = (int)MAX(lead.width, MIN(nanoseconds / NANOSECONDS_PER_THREAD + 1.5, most));
    return MIN(lead.width, most);
}

static void keep_account(double saved, double now)
{
    lead.credit = MIN(lead.credit + saved, MOST_CREDIT);
    if (lead.credit == MOST_CREDIT)
        lead.alone_for = 0;
    if (lead.credit >= -FRESH_CREDIT)
        return;
    lead.alone_for = CLAMP(2 * lead.alone_for, SHORTEST_ALONE, LONGEST_ALONE);
    lead.alone_until = now + lead.alone_for;
    lead.credit = 0;
}

void team_run(const Team *team, const Phase *phase, Job job, uint32_t count)
{
    Vectors vectors = team->vectors;
    while (!phase->loop[vectors])
        vectors--;
    Loop *loop = phase->loop[vectors];
    double work = phase->cost * count;
    int threads = team_threads_for(team, work);
    if (threads == 1) {
        loop(&job, 0, count);
        return;
    }

    uint64_t pieces =
        (uint64_t)threads * (uint64_t)CLAMP(work / threads / NANOSECONDS_PER_PIECE, 1, 128);
    uint64_t own_pieces = 0;
    double own_seconds = 0;
    double began = machine_seconds();
#pragma omp parallel num_threads(threads)
    {
        double joined = machine_seconds();
        uint64_t taken = 0;
#pragma omp for schedule(dynamic) nowait
        for (uint64_t piece = 0; piece < pieces; piece++) {
            loop(&job, (uint32_t)(count * piece / pieces),
                 (uint32_t)(count * (piece + 1) / pieces));
            taken++;
        }
#pragma omp master
        {
            own_pieces = taken;
            own_seconds = machine_seconds() - joined;
        }
    }
    double now = machine_seconds();
    double alone = own_pieces ? own_seconds * (double)pieces / (double)own_pieces : 1e-9 * work;
    keep_account(alone - (now - began), now);
}

void team_dismiss(void)
{
    omp_pause_resource_all(omp_pause_soft);
}

void team_add_sums(int64_t *total, const void *sums, size_t size)
{
    for (size_t i = 0; i < size / sizeof *total; i++) {
        int64_t sum = 0;
        memcpy(&sum, (const char *)sums + i * sizeof sum, sizeof sum);
        shared_add(&total[i], sum);
    }
}
