#include "cli/sweep_report.h"

#include "cli/output.h"

#include <inttypes.h>

static void print_boundary(const Sweep *sweep, uint64_t curve, const BoundaryEstimate *boundary)
{
    size_t refined = sweep_refined_axis(sweep);
    const char *statistic = sweep_statistics(sweep).name[refine_statistic(sweep)];
    Path name = refine_curve_name(sweep, curve);
    printf("%s%s", name.text, *name.text ? ", " : "");
    if (isnan(boundary->value)) {
        printf("no boundary: %s does not change\n", statistic);
        return;
    }
    printf("boundary at %s = %.4g (interval %.4g to %.4g)\n    %s goes from %.4g at %.9g to %.4g "
           "at %.9g\n",
           key_name(sweep->axis[refined].key[0]).text, boundary->value, boundary->ci_low,
           boundary->ci_high, statistic, boundary->mean_from, boundary->from, boundary->mean_to,
           boundary->to);
    if (boundary->kind == TRANSITION_WITHIN_NOISE)
        puts("    this change is within the noise, so there may be no boundary (add --replicates)");
    else if (boundary->kind == TRANSITION_GRADUAL)
        puts("    this change is gradual, so the boundary is only its middle");
}

static void print_tables(const Sweep *sweep, const Summary *summary)
{
    summary_table_print(&summary->means, stdout);
    if (*sweep->settings.control) {
        puts("\ndifference from the control, paired by seed:");
        summary_table_print(&summary->contrasts, stdout);
    }
    if (!*sweep->settings.refine.text)
        return;
    uint64_t curves = refine_curve_count(sweep);
    putchar('\n');
    for (uint64_t curve = 0; curve < MIN(curves, MAX_PRINTED_ROWS); curve++)
        print_boundary(sweep, curve, &summary->boundary[curve]);
    if (curves > MAX_PRINTED_ROWS)
        printf("and %" PRIu64 " more, in boundary.csv\n", curves - MAX_PRINTED_ROWS);
}

static void warn_of_missing_runs(const Sweep *sweep, const Summary *summary)
{
    uint64_t never = summary->written - summary->failed - summary->reached;
    if (summary->ended)
        cli_message("%" PRIu64 " of %" PRIu64 " runs ended early: %s", summary->ended,
                    summary->written, sweep->base.world->end_reason);
    if (*sweep->base.until.text && never)
        cli_message("%" PRIu64 " of %" PRIu64
                    " runs never reached %s; event_tick is the mean of the "
                    "others, so it is too low wherever some are missing (see event_reached)",
                    never, summary->written, sweep->base.until.text);
    if (summary->outside)
        cli_message(
            "%" PRIu64 " of %" PRIu64
            " runs have no row in the window, and are left out of the means (see n, and --every)",
            summary->outside, summary->written);
}

bool sweep_report(const Sweep *sweep, const Summary *summary, Error *error)
{
    print_tables(sweep, summary);
    if (!cli_flush_output(error))
        return false;
    cli_message(summary->files.is_read_only ? "means%s %s; %s is read-only, so nothing was written"
                                            : "means%s %s; the rest is in %s/summary.csv",
                sweep->replicates > 1 ? " with 95% intervals," : ",",
                window_describe(sweep->settings.window.text, &sweep->base).text,
                directory_location(&sweep->directory).text);
    if (*sweep->settings.refine.text && sweep->replicates == 1)
        cli_message("with one replicate, a boundary's interval makes no allowance for chance");
    warn_of_missing_runs(sweep, summary);
    return true;
}
