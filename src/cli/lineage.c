/* `ecotone lineage`: replays a source with its ancestry tracked, and writes what was asked for. */
#include "cli/commands.h"
#include "cli/plot.h"
#include "cli/progress.h"
#include "cli/replay_source.h"
#include "study/lineage_csv.h"
#include "study/lineage_plot.h"

#include <inttypes.h>
#include <stdlib.h>

enum { DEFAULT_SAMPLES = 200 };

typedef struct {
    const Options *options;
    Sim *sim;
    const World *world; /* NULL until the header has been written */
    FILE *summary;      /* NULL if none is wanted */
    Muller muller[MAX_KINDS];
} Lineage;

static bool is_species(const World *world, size_t kind)
{
    return world->agents->kinds.row[kind].lives && !world->agents->kinds.row[kind].is_egg;
}

static void stream_row(void *context, const Ancestry *ancestry, const Individual *individual)
{
    Lineage *lineage = context;
    if (!lineage->world)
        lineage_csv_header(lineage->world = ancestry->world, stdout);
    if (individual)
        lineage_csv_row(lineage->world, individual, stdout);
}

static ShortText number_or_nothing(double number)
{
    return isnan(number) ? (ShortText){""} : text_format("%.0f", number);
}

static bool sample(Lineage *lineage, Error *error)
{
    const Sim *sim = lineage->sim;
    const World *world = sim->preset.world;
    LineageTree tree;
    bool ok = lineage_tree_build(&tree, sim->ancestry, false, error);
    for (size_t kind = 0; ok && kind < world->agents->kinds.count; kind++) {
        LineageSummary summary;
        if (!is_species(world, kind))
            continue;
        lineage->muller[kind].kind = kind;
        ok = lineage_tree_summarise(&tree, kind, &summary, error) &&
             (!lineage->options->request.out ||
              muller_sample(&lineage->muller[kind], sim->ancestry, sim->tick, error));
        if (ok)
            fprintf(lineage->summary,
                    "%" PRIu64 ",%s,%" PRIu64 ",%" PRIu64 ",%s,%s,%.6g,%" PRIu64 "\n", sim->tick,
                    world->agents->kinds.row[kind].name, summary.living, summary.founders,
                    number_or_nothing(summary.mrca_depth).text,
                    number_or_nothing(summary.mrca_time).text, summary.diversity, summary.size);
    }
    lineage_tree_free(&tree);
    return ok;
}

/* By default there are about DEFAULT_SAMPLES rows for each species, at the ends of generations. */
static bool replay(Lineage *lineage, uint64_t stop, Error *error)
{
    const Request *request = &lineage->options->request;
    Sim *sim = lineage->sim;
    uint64_t unit = MAX(sim->plan.generation_ticks, 1);
    uint64_t every =
        request->every != NOT_GIVEN ? request->every : MAX(stop / unit / DEFAULT_SAMPLES, 1) * unit;
    BatchTimer timer = batch_timer_start(REPLAY_BATCH_SECONDS);
    if (!lineage->summary)
        return replay_to(sim, stop, stop, request, &timer, error);
    fputs("tick,species,living,founders,mrca_depth,mrca_time,diversity,tree_size\n",
          lineage->summary);
    for (uint64_t sampled = NOT_GIVEN; sampled != sim->tick;) {
        sampled = sim->tick;
        if (!sample(lineage, error) ||
            !replay_to(sim, MIN(sim->tick + every, stop), stop, request, &timer, error))
            return false;
    }
    return true;
}

static bool save(const Lineage *lineage, const LineageTree *tree, const char *summary, Error *error)
{
    const Options *options = lineage->options;
    const World *world = lineage->sim->preset.world;
    PlotFolder plots;
    bool drawn =
        plot_folder_open(&plots, &working_directory, &options->request, options->format, error) &&
        plot_folder_save(&plots, "lineage-summary.csv", file_put_text, summary, error);
    if (options->request.no_plots)
        return cli_finish_plots(&plots, drawn, options->request.out, error);
    for (size_t kind = 0; drawn && kind < world->agents->kinds.count; kind++)
        drawn = !is_species(world, kind) ||
                lineage_add_plots(&plots, tree, &lineage->muller[kind], error);
    drawn = drawn && plot_folder_draw(&plots, error);
    if (drawn)
        cli_message("the summary and the plots are in %s", options->request.out);
    return cli_finish_plots(&plots, drawn, options->request.out, error);
}

/* With --all, the dead have been written already. */
static bool write_results(Lineage *lineage, const char *summary, Error *error)
{
    const LineageOptions *wanted = &lineage->options->lineage;
    const Ancestry *ancestry = lineage->sim->ancestry;
    LineageTree tree;
    bool ok = lineage_tree_build(&tree, ancestry, wanted->all && wanted->newick, error) &&
              lineage_tree_sort(&tree, error);
    if (ok && wanted->summary)
        fputs(summary, stdout);
    else if (ok && wanted->newick)
        ok = lineage_tree_write_newick(&tree, stdout, error);
    else if (ok)
        stream_row(lineage, ancestry, NULL);
    for (size_t i = 0; lineage->world && ok && i < tree.count; i++) {
        if (!wanted->all || ancestry_is_living(ancestry, tree.member[i]))
            stream_row(lineage, ancestry, ancestry_at(ancestry, tree.member[i]));
    }
    ok = ok && cli_flush_output(error) &&
         (!lineage->options->request.out || save(lineage, &tree, summary, error));
    lineage_tree_free(&tree);
    return ok;
}

static AncestryOptions tracking_for(Lineage *lineage)
{
    const LineageOptions *wanted = &lineage->options->lineage;
    bool has_folder = lineage->options->request.out != NULL;
    bool streams = wanted->all && !wanted->newick;
    return (AncestryOptions){wanted->all && wanted->newick ? KEEP_ALL
                             : streams && !has_folder      ? KEEP_LIVING
                                                           : KEEP_ANCESTORS,
                             has_folder || !(wanted->newick || wanted->summary),
                             streams ? stream_row : NULL, lineage};
}

bool command_lineage(const Options *options, Error *error)
{
    const LineageOptions *wanted = &options->lineage;
    if (!options->request.source)
        return error_input(error,
                           "lineage needs a SOURCE, as in 'ecotone lineage hunt --generations 20'");
    if (wanted->summary && (wanted->all || wanted->newick))
        return error_input(error,
                           "--summary prints no tree, so it goes with neither --all nor --newick");
    Lineage lineage = {options};
    const AncestryOptions tracking = tracking_for(&lineage);
    uint64_t stop = 0;
    char *summary = NULL;
    size_t size = 0;
    bool has_summary = wanted->summary || options->request.out;
    lineage.sim = replay_source_open(&options->request, &tracking, &stop, error);
    lineage.summary = has_summary ? open_memstream(&summary, &size) : NULL;
    bool ok = lineage.sim && (lineage.summary || !has_summary || error_no_memory(error)) &&
              replay(&lineage, stop, error);
    ok = (!lineage.summary || file_close(lineage.summary) || error_no_memory(error)) && ok;
    progress_clear();
    if (ok)
        replay_source_note_end(lineage.sim, stop);
    ok = ok && write_results(&lineage, summary ? summary : "", error);
    for (size_t kind = 0; kind < MAX_KINDS; kind++)
        muller_free(&lineage.muller[kind]);
    sim_close(lineage.sim);
    free(summary);
    return ok;
}
