#include "language/structs.h"

#include "language/rewrite.h"

/* Attributes the next output to the first line that has this name, for the compiler's messages. */
static void seek_name(const Model *model, const char *name, FILE *out)
{
    const Token *token = model->tokens.token;
    while (token->type != TOKEN_END && token->text != name)
        token++;
    rewrite_seek(&(Rewriter){.out = out}, token);
}

static void write_params(const Model *model, FILE *out)
{
    fputs("struct eco_params {", out);
    for (const Param *param = model->param; param < model->param + model->param_count; param++) {
        seek_name(model, param->name, out);
        fprintf(out, "%s %s __attribute__((aligned(4)));",
                param->type == PARAM_REAL     ? "float"
                : param->type == PARAM_SWITCH ? "bool"
                                              : "int",
                param->name);
    }
    fputs(" int eco_end; };\n", out);
}

static void write_states(const Model *model, const StateType *type, FILE *out)
{
    seek_name(model, type->name, out);
    fprintf(out, "typedef int %s; ECO_NUMBERS(", type->name);
    for (int i = 0; i < type->count; i++)
        fprintf(out, "%s = %d%s", type->state[i], i, i + 1 < type->count ? ", " : ")");
}

static void write_struct(const Model *model, uint32_t number, FILE *out)
{
    static const char *const types[] = {"int", "float", "bool", "Vec"};
    const ModelTable *table = &model->table[number];
    seek_name(model, table->name, out);
    fprintf(out, "ECO_NUMBERS(eco_table_%s = %u) struct %s { %s", table->name, number, table->name,
            number == ECO_GLOBALS      ? ""
            : number == ECO_CELLS      ? "ECO_CELL_MEMBERS"
            : model->shape == ECO_GRID ? "ECO_AGENT_MEMBERS(int32_t)"
                                       : "ECO_AGENT_MEMBERS(float)");
    for (size_t offset = 0; offset < table->row_bytes; offset++) {
        for (const ModelField *field = table->field; field < table->field + table->field_count;
             field++) {
            if (field->offset != offset)
                continue;
            seek_name(model, field->name, out);
            fprintf(out, field->length ? "%s %s[%d];" : "%s %s;", types[field->type], field->name,
                    field->length);
        }
    }
    if (table->padding)
        fprintf(out, " char eco_padding[%zu];", table->padding);
    fputs(" };", out);
    if (number != ECO_GLOBALS)
        fprintf(out, " typedef struct %s %s;", table->name, table->name);
}

static void write_field_check(const ModelField *field, uint32_t table, size_t number, FILE *out)
{
    static const char *const axes[] = {".x", ".y", ".z"};
    for (size_t part = 0; part < (field->type == FIELD_VEC ? 3 : 1); part++) {
        ShortText value = text_format("me->%s%s", field->name,
                                      field->type == FIELD_VEC ? axes[part]
                                      : field->length          ? "[i]"
                                                               : "");
        fprintf(out, "    for (int i = 0; i < %d; i++) {", MAX(field->length, 1));
        if (field->type != FIELD_INT)
            fprintf(out, " eco_check_float(eco, &%s, %u, %zu);", value.text, table, number);
        if (field->has_range)
            fprintf(out,
                    field->type == FIELD_INT ? " %s = eco_clamp(%s, %.0f, %.0f);"
                                             : " %s = eco_clamp(%s, (float)%a, (float)%a);",
                    value.text, value.text, field->low, field->high);
        fputs(" }\n", out);
    }
}

/* eco_finish_KIND runs on each row that a rule may have changed. */
static void write_finish(const ModelTable *table, uint32_t number, FILE *out)
{
    fprintf(out, "\nECO_INLINE void eco_finish_%s(EcoCall *eco, struct %s *me)\n{\n", table->name,
            table->name);
    for (size_t i = 0; i < table->field_count; i++) {
        if (table->field[i].type != FIELD_BOOL)
            write_field_check(&table->field[i], number, i, out);
    }
    if (number < ECO_MAX_KINDS)
        fprintf(out, "    eco_remove_if_dead(eco, %u, &me->eco_agent);\n", number);
    fputs("}\n", out);
}

void structs_write(const Model *model, FILE *out)
{
    write_params(model, out);
    for (size_t i = 0; i < model->state_type_count; i++)
        write_states(model, &model->states[i], out);
    for (uint32_t table = 0; table < ECO_TABLES; table++) {
        if (!model->table[table].name)
            continue;
        write_struct(model, table, out);
        write_finish(&model->table[table], table, out);
    }
}
