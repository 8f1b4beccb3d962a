/* How each generation is bred and scattered through the world. */
#pragma once

#include "worlds/boids/state.h"

RULE float first_gene(const BoidRules *rules, Tick tick, uint32_t id, uint32_t gene)
{
    GeneRange range = rules->range[gene];
    RandomDraw draw = random_draw(tick, DRAW_FIRST_GENE, id, gene);
    float value =
        range.start * (1 + rules->gene_spread * random_normal(draw.word[0], draw.word[1]));
    return CLAMP(value, range.min, range.max);
}

RULE float inherit(const BoidRules *rules, Tick tick, uint32_t child, uint32_t gene, float mother,
                   float father)
{
    GeneRange range = rules->range[gene];
    RandomDraw draw = random_draw(tick, DRAW_INHERIT, child, gene);
    float value = mother + (father - mother) * random_unit(draw.word[0]);
    if (random_happens(draw.word[1], rules->mutation_rate))
        value += rules->mutation_size * (range.max - range.min) *
                 random_normal(draw.word[2], draw.word[3]);
    return CLAMP(value, range.min, range.max);
}

/* flag_parent, a prefix sum over parent_rank, and list_parent list the parents in order of id. They
 * borrow two arrays of the hash, which is idle during breeding. */
#define parent_rank prey_hash.start
#define parent_list prey_hash.rank

RULE bool may_breed(const Boids *boids, size_t row)
{
    return boids->alive[row] || boids->rules.drift;
}

/* Runs for one item more than there are prey, so that the prefix sum ends with the total. */
RULE void flag_parent(const Boids *boids, Tick tick UNUSED, size_t row)
{
    if (row == boids->rules.prey)
        boids->parent_rank[row] = 0;
    else
        boids->parent_rank[boids->prey.id[row]] = may_breed(boids, row);
}

RULE void list_parent(const Boids *boids, Tick tick UNUSED, size_t row)
{
    uint32_t id = boids->prey.id[row];
    if (may_breed(boids, row))
        boids->parent_list[boids->parent_rank[id]] = id;
}

RULE void log_birth(const Boids *boids, Tick tick, uint32_t kind, size_t child, uint32_t mother,
                    uint32_t father)
{
    uint64_t first = kind == BOIDS_PREY ? FIRST_PREY : FIRST_PREDATOR;
    life_log_add(&boids->death_watch.log,
                 LITERAL(LifeEvent, LIFE_BORN, kind, tick.number, first + child, first + mother,
                         first + father, child));
}

RULE void breed_prey(const Boids *boids, Tick tick, size_t child)
{
    uint32_t parents = boids->parent_rank[boids->rules.prey];
    RandomDraw draw = random_draw(tick, DRAW_PREY_PARENTS, (uint32_t)child, 0);
    uint32_t first = boids->parent_list[random_below(draw.word[0], parents)];
    uint32_t second = boids->parent_list[random_below(draw.word[1], parents)];
    PreyGenes mother = boids->prey_genes[first];
    PreyGenes father = boids->prey_genes[second];
    log_birth(boids, tick, BOIDS_PREY, child, first, second);
    for (uint32_t i = 0; i < PREY_GENES; i++)
        boids->prey_young[child].gene[i] =
            inherit(&boids->rules, tick, (uint32_t)child, i, mother.gene[i], father.gene[i]);
}

RULE float predator_score(const Boids *boids, uint32_t id)
{
    float vision = boids->hunter_genes[id].gene[GENE_PREDATOR_VISION - PREY_GENES];
    return (float)boids->predators[id].kills - boids->rules.predator_vision_cost * vision / 1000;
}

/* A tie goes to the entrant drawn first, so that no id is favoured. */
RULE uint32_t tournament_winner(const Boids *boids, Tick tick, uint32_t child, int parent)
{
    uint32_t entrants = boids->rules.drift ? 1 : boids->rules.tournament;
    uint32_t best = 0;
    for (uint32_t i = 0; i < entrants; i++) {
        RandomDraw draw = random_draw(tick, DRAW_PREDATOR_PARENTS, child, i);
        uint32_t entrant =
            random_below(parent ? draw.word[1] : draw.word[0], boids->rules.predators);
        if (i == 0 || predator_score(boids, entrant) > predator_score(boids, best))
            best = entrant;
    }
    return best;
}

RULE void breed_predator(const Boids *boids, Tick tick, size_t child)
{
    uint32_t first = tournament_winner(boids, tick, (uint32_t)child, 0);
    uint32_t second = tournament_winner(boids, tick, (uint32_t)child, 1);
    PredatorGenes mother = boids->hunter_genes[first];
    PredatorGenes father = boids->hunter_genes[second];
    log_birth(boids, tick, BOIDS_PREDATORS, child, first, second);
    for (uint32_t i = 0; i < PREDATOR_GENES; i++)
        boids->hunter_young[child].gene[i] = inherit(
            &boids->rules, tick, (uint32_t)child, PREY_GENES + i, mother.gene[i], father.gene[i]);
}

RULE void replace_prey(const Boids *boids, Tick tick, size_t id)
{
    death_watch_notify(&boids->death_watch, FIRST_PREY + id, tick, DEATH_OLD_AGE);
    boids->prey_genes[id] = boids->prey_young[id];
}

RULE void replace_predator(const Boids *boids, Tick tick, size_t id)
{
    death_watch_notify(&boids->death_watch, FIRST_PREDATOR + id, tick, DEATH_OLD_AGE);
    boids->hunter_genes[id] = boids->hunter_young[id];
}

RULE Point random_point(Tick tick, uint32_t purpose, uint32_t id, Vec3 *heading)
{
    RandomDraw position = random_draw(tick, purpose, id, 0);
    RandomDraw turn = random_draw(tick, purpose, id, 1);
    *heading = random_unit_vector(turn.word[0], turn.word[1]);
    return LITERAL(Point, position.word[0], position.word[1], position.word[2]);
}

RULE void scatter_prey(const Boids *boids, Tick tick, size_t id)
{
    Vec3 heading;
    Point at = random_point(tick, DRAW_SCATTER_PREY, (uint32_t)id, &heading);
    flock_set(&boids->prey, id, (uint32_t)id, at, vec3_scale(heading, boids->rules.prey_speed));
    boids->alive[id] = 1;
}

/* This phase has one item, or none if there are no prey. */
RULE void clear_ledger(const Boids *boids, Tick tick UNUSED, size_t item UNUSED)
{
    *boids->ledger = LITERAL(Ledger, {{0, 0}, {0, 0}}, 0, 0);
}

RULE void scatter_predator(const Boids *boids, Tick tick, size_t id)
{
    Predator *predator = &boids->predators[id];
    predator->at = random_point(tick, DRAW_SCATTER_PREDATOR, (uint32_t)id, &predator->heading);
    predator->busy = predator->kills = 0;
    if (id == 0)
        boids->ledger->hunting = 1;
}

/* The genes are written out, since gcc would not vectorise a loop over the prey around a loop. */
RULE void start_prey(const Boids *boids, Tick tick, size_t id)
{
    const BoidRules *rules = &boids->rules;
    float *gene = boids->prey_genes[id].gene;
    gene[GENE_SEPARATION] = first_gene(rules, tick, (uint32_t)id, GENE_SEPARATION);
    gene[GENE_ALIGNMENT] = first_gene(rules, tick, (uint32_t)id, GENE_ALIGNMENT);
    gene[GENE_COHESION] = first_gene(rules, tick, (uint32_t)id, GENE_COHESION);
    gene[GENE_PREY_VISION] = first_gene(rules, tick, (uint32_t)id, GENE_PREY_VISION);
}

RULE void start_predator(const Boids *boids, Tick tick, size_t id)
{
    for (uint32_t i = 0; i < PREDATOR_GENES; i++)
        boids->hunter_genes[id].gene[i] =
            first_gene(&boids->rules, tick, (uint32_t)id, PREY_GENES + i);
}
