#include "study/muller.h"

#include <inttypes.h>
#include <stdlib.h>

/* A rarer clade is counted with the one around it. One that never grows this large is not drawn. */
#define MIN_RECORDED_SHARE 0.002
#define MIN_DRAWN_SHARE 0.04F

static bool reserve(void *array, size_t count, size_t *capacity, size_t size)
{
    if (count < *capacity)
        return true;
    void *grown = reallocarray(*(void **)array, 2 * count + 1, size);
    if (grown) {
        *(void **)array = grown;
        *capacity = 2 * count + 1;
    }
    return grown != NULL;
}

static bool add_clade(Muller *muller, uint32_t parent, int strain, uint32_t *number)
{
    if (!reserve(&muller->clade, muller->clades, &muller->clade_capacity, sizeof *muller->clade))
        return false;
    muller->clade[muller->clades] = (struct Clade){parent, 0, strain};
    *number = (uint32_t)muller->clades++;
    return true;
}

static Individual *member_at(const Muller *muller, const Ancestry *ancestry, uint32_t index)
{
    Individual *individual = ancestry_at(ancestry, index);
    return ancestry_is_living(ancestry, index) && individual->label.kind == muller->kind
               ? individual
               : NULL;
}

/* Gives each living member of a clade one of its own. */
static bool split(Muller *muller, const Ancestry *ancestry, uint32_t clade)
{
    for (uint32_t index = 0; index < ancestry->places; index++) {
        Individual *member = member_at(muller, ancestry, index);
        if (member && member->clade == clade &&
            !add_clade(muller, clade, member->label.strain, &member->clade))
            return false;
    }
    return true;
}

static bool record(Muller *muller, const Ancestry *ancestry, uint64_t tick, uint32_t *largest)
{
    double total = 0;
    for (uint32_t index = 0; index < ancestry->places; index++) {
        const Individual *member = member_at(muller, ancestry, index);
        total += member != NULL;
        if (member && 2 * ++muller->clade[member->clade].count > 2 * muller->clade[*largest].count)
            *largest = member->clade;
    }
    *largest = muller->clade[*largest].count > MAX(total / 2, 1) ? *largest : 0;
    for (uint32_t number = (uint32_t)muller->clades; number-- > 0;) {
        struct Clade *clade = &muller->clade[number];
        double share = clade->count / fmax(total, 1);
        if (number > 0 && share < MIN_RECORDED_SHARE)
            muller->clade[clade->parent].count += clade->count;
        else if (!reserve(&muller->share, muller->shares, &muller->share_capacity,
                          sizeof *muller->share))
            return false;
        else
            muller->share[muller->shares++] = (struct Share){tick, number, (float)share};
        clade->count = 0;
    }
    return true;
}

bool muller_sample(Muller *muller, const Ancestry *ancestry, uint64_t tick, Error *error)
{
    uint32_t largest = 0;
    return ((muller->clades > 0 || add_clade(muller, 0, NO_STRAIN, &largest)) &&
            split(muller, ancestry, 0) && record(muller, ancestry, tick, &largest) &&
            (largest == 0 || split(muller, ancestry, largest))) ||
           error_no_memory(error);
}

/* The clades that are drawn, in their order of creation, so that each comes after its parent. */
typedef struct {
    uint32_t
        *place; /* for each clade: its own, or that of the nearest one around it that is drawn */
    uint32_t *parent;
    int *strain;
    size_t count, samples;
    uint64_t *tick;
    float *own, *whole, *low; /* by place and then by sample; `whole` includes the clades inside */
} Bands;

static bool choose_bands(Bands *bands, const Muller *muller)
{
    bands->place = calloc(muller->clades + 1, sizeof *bands->place);
    bands->parent = calloc(muller->clades + 1, sizeof *bands->parent);
    bands->strain = calloc(muller->clades + 1, sizeof *bands->strain);
    if (!bands->place || !bands->parent || !bands->strain)
        return false;
    for (const struct Share *each = muller->share; each < muller->share + muller->shares; each++) {
        bands->samples += each->clade == 0;
        for (uint32_t clade = each->clade;
             each->share >= MIN_DRAWN_SHARE && clade && !bands->place[clade];
             clade = muller->clade[clade].parent)
            bands->place[clade] = 1;
    }
    bands->count = 1;
    bands->strain[0] = NO_STRAIN;
    for (size_t clade = 1; clade < muller->clades; clade++) {
        uint32_t around = bands->place[muller->clade[clade].parent];
        bands->parent[bands->count] = around;
        bands->strain[bands->count] = muller->clade[clade].strain;
        bands->place[clade] = bands->place[clade] ? (uint32_t)bands->count++ : around;
    }
    bands->tick = calloc(bands->samples + 1, sizeof *bands->tick);
    bands->own = calloc(3 * bands->count * bands->samples + 1, sizeof *bands->own);
    return bands->tick && bands->own;
}

/* Half of a clade's own share lies below the clades inside it, and half above. */
static void stack_bands(Bands *bands, const Muller *muller)
{
    const size_t samples = bands->samples;
    bands->whole = bands->own + bands->count * samples;
    bands->low = bands->whole + bands->count * samples;
    for (size_t i = 0, sample = 0; i < muller->shares; sample += muller->share[i++].clade == 0) {
        bands->tick[sample] = muller->share[i].tick;
        bands->own[bands->place[muller->share[i].clade] * samples + sample] +=
            muller->share[i].share;
    }
    for (size_t at = bands->count * samples; at-- > 0;) {
        bands->whole[at] += bands->own[at];
        if (at >= samples)
            bands->whole[bands->parent[at / samples] * samples + at % samples] += bands->whole[at];
    }
    for (size_t at = 0; at < bands->count * samples; at++) {
        float *next_inside = &bands->own[bands->parent[at / samples] * samples + at % samples];
        bands->low[at] = at < samples ? 0 : *next_inside;
        *next_inside += at < samples ? 0 : bands->whole[at];
        bands->own[at] =
            bands->low[at] + bands->own[at] / 2; /* now where the next inside it starts */
    }
}

bool muller_put_bands(const void *muller, FILE *csv)
{
    Bands bands = {0};
    bool ok = choose_bands(&bands, muller);
    if (ok)
        stack_bands(&bands, muller);
    fputs("clade,tick,low,high,strain\n", csv);
    for (size_t at = 0; ok && at < bands.count * bands.samples; at++)
        fprintf(csv, "%zu,%" PRIu64 ",%.4f,%.4f,%d\n%s", at / bands.samples,
                bands.tick[at % bands.samples], (double)bands.low[at],
                (double)(bands.low[at] + bands.whole[at]), bands.strain[at / bands.samples],
                (at + 1) % bands.samples ? "" : "\n");
    free(bands.place);
    free(bands.parent);
    free(bands.strain);
    free(bands.tick);
    free(bands.own);
    return ok;
}

void muller_free(Muller *muller)
{
    free(muller->clade);
    free(muller->share);
}
