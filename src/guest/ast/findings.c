#include "guest/ast/findings.h"

#include "base/text.h"

#define FINDING_LIMIT 1000
#define DETAIL_LIMIT 240

enum stage { STAGE_SCAN, STAGE_AUDIT, STAGE_COUNT };

struct finding {
    struct event event; /* until it is reported, its column is in bytes from 0 */
    int node;
    bool ends_name; /* the place is where an attribute's name ends; it is reported at its start */
};

void scan_flag(struct scan *scan, enum rule rule, int at, const char *format, ...)
{
    if (!scan->checker->enabled[rule])
        return;
    char detail[DETAIL_LIMIT];
    va_list args;
    va_start(args, format);
    vsnprintf(detail, sizeof detail, format, args);
    va_end(args);
    const struct node *node = &scan->tree.nodes[at];
    /* The tree has the name only as normalised, so its length in the source is not known here. */
    bool ends_name = node->kind == KIND_ATTRIBUTE;
    *ARRAY_PUSH(scan->findings, scan->finding_count) = (struct finding){
        {.rule = rule,
         .line = node_number(node, ends_name ? KEY_END_LINENO : KEY_LINENO),
         .column = node_number(node, ends_name ? KEY_END_COL_OFFSET : KEY_COL_OFFSET),
         .count = 1,
         .detail = xmemdup(detail, utf8_valid_prefix(detail, strlen(detail)))},
        at,
        ends_name};
}

static enum stage stage_of(const struct finding *finding)
{
    return finding->event.rule == RULE_BLOCKLIST_MEMBER ? STAGE_AUDIT : STAGE_SCAN;
}

/* Drops the findings of stages that do not run, and gives the others their action. */
static void apply_stages(struct scan *scan, bool observe)
{
    const struct profile *profile = &scan->checker->policy->profile;
    const bool observed[STAGE_COUNT] = {observe || profile->observe_ast_scan,
                                        observe || profile->observe_blocklist};
    bool found[STAGE_COUNT] = {false};
    for (size_t i = 0; i < scan->finding_count; i++)
        found[stage_of(&scan->findings[i])] = true;

    bool runs[STAGE_COUNT] = {[STAGE_AUDIT] = scan->checker->rules->follow_bindings &&
                                              !strlist_has(&profile->pre_stages, STAGE_BLOCKLIST)};
    for (size_t i = 0; i < profile->pre_stages.count; i++) {
        enum stage stage =
            strcmp(profile->pre_stages.items[i], STAGE_BLOCKLIST) == 0 ? STAGE_AUDIT : STAGE_SCAN;
        runs[stage] = true;
        if (found[stage] && !observed[stage])
            break;
    }

    size_t kept = 0;
    for (size_t i = 0; i < scan->finding_count; i++) {
        struct finding finding = scan->findings[i];
        finding.event.action = observed[stage_of(&finding)] ? ACTION_OBSERVED : ACTION_DENIED;
        if (runs[stage_of(&finding)])
            scan->findings[kept++] = finding;
        else
            free(finding.event.detail);
    }
    scan->finding_count = kept;
}

static int compare_places(const struct event *a, const struct event *b)
{
    return a->line != b->line ? a->line - b->line : a->column - b->column;
}

static int compare_events(const struct event *a, const struct event *b)
{
    int order = compare_places(a, b);
    if (order == 0)
        order = (int)a->rule - (int)b->rule;
    return order ? order : strcmp(a->detail, b->detail);
}

static int by_content(const void *left, const void *right)
{
    const struct finding *a = left, *b = right;
    int order = compare_events(&a->event, &b->event);
    return order ? order : b->node - a->node;
}

/* Of the expressions that start at one place, the innermost is read first. */
static int by_position(const void *left, const void *right)
{
    const struct finding *a = left, *b = right;
    int order = compare_places(&a->event, &b->event);
    if (order == 0)
        order = b->node - a->node;
    return order ? order : compare_events(&a->event, &b->event);
}

static void sort_distinct(struct scan *scan)
{
    struct finding *findings = scan->findings;
    qsort(findings, scan->finding_count, sizeof *findings, by_content);
    size_t kept = 1;
    for (size_t i = 1; i < scan->finding_count; i++) {
        if (compare_events(&findings[kept - 1].event, &findings[i].event) != 0)
            findings[kept++] = findings[i];
        else
            free(findings[i].event.detail);
    }
    scan->finding_count = kept;
    qsort(findings, kept, sizeof *findings, by_position);
}

/* A place in the source that only moves forward. */
struct cursor {
    const char *line_start;
    int line;
    int bytes;
    int characters;
};

static int column_of(struct cursor *cursor, int line, int bytes)
{
    const char *end;
    while (cursor->line < line && (end = strchr(cursor->line_start, '\n')))
        *cursor = (struct cursor){.line_start = end + 1, .line = cursor->line + 1};
    for (; cursor->bytes < bytes; cursor->bytes++) {
        char byte = cursor->line_start[cursor->bytes];
        if (byte == '\0' || byte == '\n')
            break;
        cursor->characters += (byte & 0xc0) != 0x80;
    }
    return cursor->characters + 1;
}

/* How many characters of a name lie just before the cursor. */
static int name_before(const struct cursor *cursor)
{
    int characters = 0;
    for (int at = cursor->bytes; at > 0 && text_is_word_byte(cursor->line_start[at - 1]); at--)
        characters += (cursor->line_start[at - 1] & 0xc0) != 0x80;
    return characters;
}

void scan_emit(struct scan *scan, const char *source, bool observe, ast_finding_fn *on_finding)
{
    apply_stages(scan, observe);
    if (scan->finding_count == 0)
        return;
    sort_distinct(scan);

    size_t first_denial = 0;
    while (first_denial < scan->finding_count &&
           scan->findings[first_denial].event.action != ACTION_DENIED)
        first_denial++;
    struct cursor cursor = {.line_start = source, .line = 1};
    for (size_t i = 0; i < scan->finding_count && i < FINDING_LIMIT; i++) {
        /* A flood of observed findings must not hide the one that blocks. */
        bool hidden =
            i == FINDING_LIMIT - 1 && first_denial > i && first_denial < scan->finding_count;
        const struct finding *finding = &scan->findings[hidden ? first_denial : i];
        struct event event = finding->event;
        event.column = column_of(&cursor, event.line, event.column);
        if (finding->ends_name)
            event.column -= name_before(&cursor);
        on_finding(&event);
    }
}

void scan_free(struct scan *scan)
{
    for (size_t i = 0; i < scan->finding_count; i++)
        free(scan->findings[i].event.detail);
    free(scan->findings);
    tree_free(&scan->tree);
}
