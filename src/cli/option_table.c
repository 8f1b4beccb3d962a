#include "cli/option_table.h"

#include "cli/option_index.h"

#include <stddef.h>

const OptionRow option_rows[] = {
    [SET] = {"set", "KEY=VALUE", FOR_SOURCES | FOR_DUEL,
             "set a parameter at the start, or with KEY@TICK=VALUE after TICK ticks; "
             "KEY@FIRST..LAST=FROM..TO ramps it between two ticks; may be repeated"},
    [VERSUS] = {"versus", "KEY=VALUE", FOR_WATCH | FOR_FILM,
                "show a twin of the run beside it, which has this --set as well; may be repeated"},
    [AGENTS] = {"agents", "FILE.csv", FOR_SOURCES,
                "start from the agents in this file; --set add@TICK=FILE.csv brings some in later"},
    [SEED] = {"seed", "N", FOR_SOURCES | FOR_DUEL,
              "the random seed; by default, one is chosen and shown"},
    [TICKS] = {"ticks", "N", FOR_SOURCES, "stop at tick N; the viewer pauses there instead"},
    [GENERATIONS] = {"generations", "N", FOR_SOURCES, "stop or pause at the end of generation N"},
    [UNTIL] = {"until", "CONDITION", FOR_SOURCES,
               "stop or pause at the first tick where a comparison on a column holds, as in "
               "\"predators > 600\""},
    [OUT] = {"out", "DIR", FOR_RECORDING | FOR_PLOT | FOR_DUEL | FOR_LINEAGE | FOR_FILM,
             "write into this folder; a run or a sweep that is already there is resumed; for a "
             "film, the FILE.gif"},
    [EVERY] = {"every", "N", FOR_SOURCES,
               "write a row of statistics every N ticks; a dump then writes the agents, and a film "
               "a frame, every N ticks"},
    [HASH] = {"hash", NULL, FOR_RECORDING, "add a state_hash column to the statistics"},
    [VARY] =
        {"vary", "KEY=VALUES", FOR_SWEEP,
         "vary a parameter over a list A,B,C, a range FROM:TO:STEP or FROM:TO:xFACTOR, or with "
         "--sample over FROM..TO or FROM..TO:log; KEY+KEY gives two parameters the same values; "
         "may be repeated"},
    [DESIGN] = {"design", "FILE.csv", FOR_SWEEP,
                "run each row of this file, whose columns are parameters"},
    [REPLICATES] = {"replicates", "N", FOR_SWEEP | FOR_DUEL,
                    "runs of each combination, each on its own seed; 1 by default, or 3 in a duel"},
    [WINDOW] = {"window", "FROM:TO|N|last", FOR_SWEEP,
                "average each run over generations FROM to TO, or its last N (ticks, if it has no "
                "generations); by default, use its last row"},
    [CONTROL] = {"control", "KEY=VALUE", FOR_SWEEP,
                 "write each combination's difference from the one with this value, paired by "
                 "seed; may be repeated"},
    [REFINE] = {"refine", "STATISTIC", FOR_SWEEP,
                "add values of the last varied number where this statistic changes fastest, and "
                "report the boundary"},
    [REFINE_RUNS] = {"refine-runs", "N", FOR_SWEEP,
                     "the runs that --refine may add; by default, enough for 6 values"},
    [KEEP_CHECKPOINTS] = {"keep-checkpoints", NULL, FOR_SWEEP,
                          "keep each run's last state, so that a longer sweep goes on from there"},
    [SHARD] = {"shard", "I/N", FOR_SWEEP,
               "run only shard I of N; when all shards are done, run the sweep once more without "
               "this option to write the summary"},
    [SAMPLES] = {"samples", "N", FOR_DUEL, "the number of generations to sample; 6 by default"},
    [SPECIES] = {"species", "NAME", FOR_DUMP, "write only the agents of this species"},
    [COLUMNS] = {"columns", "A,B,C", FOR_DUMP | FOR_PLOT | FOR_SWEEP,
                 "plot only these columns; in a dump, write only these, in this order"},
    [SAMPLE] = {"sample", "N", FOR_DUMP | FOR_SWEEP,
                "in a sweep, draw a Latin hypercube of N points; in a dump, write only N agents, "
                "chosen at random, and follow each until it is gone"},
    [ALL] = {"all", NULL, FOR_LINEAGE,
             "write everyone who has lived, and not only the living and their ancestors"},
    [NEWICK] = {"newick", NULL, FOR_LINEAGE,
                "write each founder's tree in Newick format, instead of CSV"},
    [SUMMARY] = {"summary", NULL, FOR_LINEAGE,
                 "write the founders left, the common ancestor and the diversity over time, "
                 "instead of the tree"},
    [STILLS] = {"stills", "DIR", FOR_FILM,
                "write the frames into this folder, as 00000.png and so on"},
    [START] = {"start", "TICK", FOR_FILM, "begin the film at this tick"},
    [SIZE] = {"size", "PIXELS", FOR_FILM,
              "the most pixels along the world's longer side; 512 by default"},
    [FPS] = {"fps", "N", FOR_FILM, "the frames a second of the GIF; 20 by default"},
    [COLOUR_BY] = {"colour", "NAME", FOR_FILM, "colour by species, founder, strain or a trait"},
    [VIEW] = {"view", "top|front|side|orbit", FOR_FILM,
              "from where a 3D world is seen; top by default"},
    [CHECKPOINT_EVERY] =
        {"checkpoint-every", "TIME", FOR_RECORDING,
         "the longest time between checkpoints, in seconds or as in 10m or 2h; 60 by default"},
    [CHECKPOINT_BUDGET] =
        {"checkpoint-budget", "SIZE", FOR_RECORDING,
         "thin out old checkpoints to fit this size, in MiB or as in 20G or 500K; 1G by default"},
    [REWIND_BUDGET] = {"rewind-budget", "SIZE", FOR_WATCH,
                       "memory for the snapshots that make rewinding quick; 256M by default"},
    [BANDWIDTH] = {"bandwidth", "RATE", FOR_WATCH,
                   "the most bytes per second to send to the terminal, as in 100K; 1M by default"},
    [FORMAT] = {"format", "png|svg|pdf|terminal", FOR_PLOT | FOR_SWEEP | FOR_DUEL | FOR_LINEAGE,
                "the format of the plots; png by default"},
    [AGAINST] = {"against", "NAME", FOR_PLOT,
                 "plot runs against this column or parameter, instead of against time"},
    [NO_PLOTS] = {"no-plots", NULL, FOR_RECORDING | FOR_DUEL | FOR_LINEAGE, "draw no plots"},
    [FROM] = {"from", "EXAMPLE|SOURCE", FOR_NEW,
              "the example to copy, or a run, sweep or preset whose world to copy; wolfsheep by "
              "default"},
    [TRUST] = {"trust", NULL, FOR_SOURCES | FOR_PLOT,
               "build and run the one-file world that a folder, checkpoint or preset holds"},
    [BACKEND] = {"backend", "auto|cpu|cuda", FOR_SOURCES | FOR_DUEL,
                 "where to compute; auto uses a GPU if there is one and the world is large enough"},
    [DEVICE] = {"device", "N", FOR_SOURCES | FOR_VERIFY | FOR_DUEL | FOR_BENCH,
                "the GPU to use; visible GPUs are numbered from 0"},
    [THREADS] = {"threads", "N", FOR_SOURCES | FOR_VERIFY | FOR_DUEL | FOR_BENCH,
                 "the most CPU threads to use; by default, one for each available core"},
    [NO_VECTOR] = {"no-vector", NULL, FOR_SOURCES, "use scalar code instead of SIMD"},
    [NO_AVX512] = {"no-avx512", NULL, FOR_SOURCES | FOR_BENCH, "use no vectors wider than AVX2"},
    [HELP] = {"help", NULL, FOR_ALL, "show this command's usage"},
    [VERSION] = {"version", NULL, FOR_ALL, "show the version"},
    [OPTION_COUNT] = {NULL, NULL, 0, NULL},
};
