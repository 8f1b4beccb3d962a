#include "study/lineage_csv.h"

#include "core/dump.h"

#include <ctype.h>
#include <inttypes.h>

static bool has_genes(const AgentKind *kind)
{
    return kind->lives && !kind->is_egg;
}

/* Returns the kind's gene of this name and where it lies among an individual's genes, or NULL. */
static const Attribute *find_gene(const AgentKind *kind, const char *name, size_t *offset)
{
    *offset = 0;
    EACH_ROW (attribute, kind->attributes) {
        if (attribute->uses & INHERITED && strcmp(attribute->name, name) == 0)
            return attribute;
        *offset += attribute->uses & INHERITED ? gene_bytes(attribute) : 0;
    }
    return NULL;
}

/* Kinds share a column by its name, and the first that has it places it. */
static bool starts_column(const World *world, const AgentKind *kind, const Attribute *attribute)
{
    bool is_first = has_genes(kind) && attribute->uses & INHERITED;
    for (const AgentKind *earlier = world->agents->kinds.row; is_first && earlier < kind; earlier++)
        is_first = !has_genes(earlier) || !find_gene(earlier, attribute->name, &(size_t){0});
    return is_first;
}

void lineage_csv_header(const World *world, FILE *csv)
{
    fputs("id,ancestor_list,origin_time,destruction_time,species,cause", csv);
    EACH_ROW (kind, world->agents->kinds) {
        EACH_ROW (gene, kind->attributes) {
            for (int i = 0; starts_column(world, kind, gene) &&
                            i < (gene->matrix ? weight_count(gene->matrix) : 1);
                 i++)
                fprintf(csv, ",%s", gene->matrix ? weight_name(gene->matrix, i).text : gene->name);
        }
    }
    fputs(world->strain_count ? ",mate,dump_id,strain\n" : ",mate,dump_id\n", csv);
}

static void write_gene(const Attribute *column, const AgentKind *kind, const Individual *individual,
                       FILE *csv)
{
    size_t offset = 0;
    const Attribute *own = individual->has_genes ? find_gene(kind, column->name, &offset) : NULL;
    max_align_t aligned[(size_t)MAX_OUTPUTS * MAX_INPUTS / sizeof(max_align_t)];
    if (own)
        memcpy(aligned, individual->genes + offset, gene_bytes(own));
    fputc(',', csv);
    if (column->matrix)
        dump_weights(column->matrix, own ? aligned : NULL, csv);
    else if (own)
        fputs(attribute_format_value(own, value_load(own->storage.type, aligned)).text, csv);
}

/* A one-file world's causes are any text, so they are made into single words. */
static void write_cause(const char *cause, FILE *csv)
{
    for (; *cause; cause++)
        fputc(isalnum((unsigned char)*cause) ? *cause : '_', csv);
}

static ShortText count_or_nothing(uint64_t count)
{
    return count == NOT_YET ? (ShortText){""} : text_format("%" PRIu64, count);
}

void lineage_csv_row(const World *world, const Individual *individual, FILE *csv)
{
    const Label *label = &individual->label;
    const AgentKind *own = &world->agents->kinds.row[label->kind];
    fprintf(csv, "%" PRIu64 ",[%s],%" PRIu64 ",%s,%s,", label->id,
            label->parent == NOT_YET ? "none" : count_or_nothing(label->parent).text, label->born,
            count_or_nothing(label->died).text, own->name);
    write_cause(label_cause(world, label), csv);
    EACH_ROW (kind, world->agents->kinds) {
        EACH_ROW (gene, kind->attributes) {
            if (starts_column(world, kind, gene))
                write_gene(gene, own, individual, csv);
        }
    }
    fprintf(csv, ",%s,", count_or_nothing(label->mate).text);
    fprintf(csv, own->has_tag_ids ? "x%016" PRIx64 : "%" PRIu64,
            own->reuses_ids ? label->serial : label->watch_id - own->first_watch_id);
    if (world->strain_count)
        fprintf(csv, ",%s", label->strain == NO_STRAIN ? "" : world->strain[label->strain]);
    fputc('\n', csv);
}
