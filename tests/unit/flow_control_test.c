/* Tests flow control of the terminal's output, on a simulated link with an unbounded buffer. */
#include "tui/term/flow_control.h"

#include <criterion/criterion.h>
#include <math.h>

typedef struct {
    double busiest_second; /* in bytes */
    double last_second;
    double longest_queue; /* in seconds, at the time of a write */
} Traffic;

static Traffic simulate_link(double limit, double link_rate, double round_trip)
{
    enum { STEPS = 10000, SECOND = 1000 };
    static double sent[STEPS];
    static double answer_at[STEPS];
    FlowControl flow_control = flow_control_open(limit);
    Traffic traffic = {0};
    double link_free_at = 0;
    for (int step = 0, asked = 0, answered = 0; step < STEPS; step++) {
        double now = (double)step / SECOND;
        for (; answered < asked && answer_at[answered] <= now; answered++)
            flow_control_answer(&flow_control, now);
        size_t bytes = flow_control_allowance(&flow_control, now);
        link_free_at = fmax(link_free_at, now) + (double)bytes / link_rate;
        if (bytes > 0 && flow_control_write(&flow_control, bytes, now))
            answer_at[asked++] = link_free_at + round_trip;
        sent[step] = (double)bytes;
        traffic.last_second += sent[step] - (step >= SECOND ? sent[step - SECOND] : 0);
        traffic.busiest_second = fmax(traffic.busiest_second, traffic.last_second);
        if (step >= SECOND)
            traffic.longest_queue = fmax(traffic.longest_queue, link_free_at - now);
    }
    return traffic;
}

Test(flow_control, a_fast_link_gets_nearly_its_limit_and_never_more)
{
    for (int kilobytes = 10; kilobytes <= 1000; kilobytes *= 10) {
        Traffic traffic = simulate_link(1e3 * kilobytes, 1e9, 0.05);
        cr_expect_leq(traffic.busiest_second, 1e3 * kilobytes);
        cr_expect_gt(traffic.last_second, 800.0 * kilobytes);
    }
}

Test(flow_control, a_slow_link_is_kept_busy_with_a_short_queue)
{
    for (int milliseconds = 0; milliseconds <= 100; milliseconds += 20) {
        Traffic traffic = simulate_link(1e6, 125e3, milliseconds / 1e3);
        cr_expect_lt(traffic.longest_queue, 0.12, "%g at %d", traffic.longest_queue, milliseconds);
        cr_expect_gt(traffic.last_second, 100e3, "%g at %d", traffic.last_second, milliseconds);
    }
}
