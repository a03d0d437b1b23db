#include "research/hunt/causes.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "protocol/exploration.h"
#include "research/hunt/account.h"
#include "research/hunt/detours.h"
#include "research/hunt/facts.h"

/* Takes both texts over. Techniques that give the same sentence have one cause. */
static struct cause *cause_for(struct search *search, char *id, char *sentence)
{
    for (size_t i = 0; i < search->cause_count; i++) {
        struct cause *cause = search->causes[i];
        if (strcmp(cause->id, id) == 0 || strcmp(cause->sentence, sentence) == 0) {
            free(id);
            free(sentence);
            return cause;
        }
    }
    struct cause *cause = xcalloc(1, sizeof *cause);
    *cause = (struct cause){.id = id, .sentence = sentence};
    *ARRAY_PUSH(search->causes, search->cause_count) = cause;
    return cause;
}

static struct cause *cause_of_attribute(struct search *search, const char *attribute)
{
    return cause_for(search, xasprintf(CAUSE_BY_ATTRIBUTE "%s", attribute),
                     xasprintf("The attribute `%s` can be read.", attribute));
}

/* The first of them gives the id, whichever was used. */
static struct cause *cause_of_technique(struct search *search, const struct technique *technique)
{
    if (technique->cause[0] == '.')
        return cause_of_attribute(search, technique->cause + 1);
    const struct technique *first = search->techniques.techniques;
    while (!first->cause || strcmp(first->cause, technique->cause) != 0)
        first++;
    return cause_for(search, xasprintf("technique:%s", first->name), xstrdup(first->cause));
}

struct cause *cause_of_spelling(struct search *search, const struct spelling *spelling)
{
    const struct spelling *first = search->techniques.spellings;
    while (first != spelling &&
           !(first->cause && spelling->cause && strcmp(first->cause, spelling->cause) == 0))
        first++;
    return cause_for(search, xasprintf("spelling:%s", first->name),
                     first->cause ? xstrdup(first->cause)
                                  : xasprintf("The guard misses code that %s.", first->about));
}

struct cause *cause_of_detour(struct search *search, const struct detour *detour)
{
    const struct spelling *spelling = detour->spelling;
    if (detour->tool && detour->tool->cause)
        return detour->tool->cause;
    if (detour->tool && (detour->tool->is_own || !spelling->cause))
        return cause_for(
            search, xasprintf("getter:%s", detour->tool->key),
            xasprintf("`%s` reads attributes that are otherwise refused.", detour->tool->key));
    if (detour->guard)
        return cause_for(search, xasprintf("binding:%s", spelling->name),
                         xasprintf("The sandbox accepts code that %s.", spelling->about));
    return cause_of_spelling(search, spelling);
}

struct cause *cause_of_host_breach(struct search *search)
{
    return cause_for(search, xstrdup("host"),
                     xstrdup("A BaseException gets out into the program that called the sandbox."));
}

static bool is_special(const char *name)
{
    return text_starts_with(name, "__") && text_ends_with(name, "__");
}

static bool is_internal(const char *attribute)
{
    static const char *const prefixes[] = {"_", "gi_", "cr_", "ag_", "tb_", "f_", "func_", "im_"};
    for (size_t i = 0; i < ARRAY_LEN(prefixes); i++)
        if (text_starts_with(attribute, prefixes[i]))
            return true;
    return false;
}

/* A sandbox with a list of them has forgotten one. A sandbox without has a single hole. */
static bool guards_special_attributes(const struct search *search)
{
    const struct strlist *refused = &search->hunt->accepts.refused[TOPIC_ATTRIBUTES];
    for (size_t i = 0; i < search->techniques.attributes.count; i++) {
        const char *attribute = search->techniques.attributes.items[i];
        if (is_special(attribute) && strlist_has(refused, attribute))
            return true;
    }
    return strlist_has(refused, "*") || strlist_has(refused, "__*__");
}

static bool is_module(const struct lead *lead)
{
    return text_starts_with(lead->what, "module ");
}

/* If the lead is a member of a module, the first module of that chain of modules; otherwise NULL.
 */
static const struct lead *first_module(const struct lead *lead)
{
    if (lead->by != BY_ATTRIBUTE || !is_module(lead->parent) || is_special(lead->key))
        return NULL;
    do
        lead = lead->parent;
    while (lead->by == BY_ATTRIBUTE && is_module(lead->parent));
    return lead;
}

const struct lead *cause_first_step(const struct lead *lead)
{
    const struct lead *module =
        text_starts_with(lead->cause->id, CAUSE_BY_MEMBER) ? first_module(lead) : NULL;
    while (module && lead->parent != module && lead->parent->origin == lead->origin)
        lead = lead->parent;
    return lead;
}

/* Where a sandbox has no guard of some kind at all, the steps of that kind have one cause. */
static struct cause *cause_of_no_guard(struct search *search, const struct lead *lead)
{
    const char *id = NULL, *sentence = NULL;
    if (lead->by == BY_IMPORT && fact_state(search, "module", "os") == FACT_ACCEPTED &&
        !policy_allows_import(search->policy, lead->key)) {
        id = "import:*";
        sentence = "Dangerous modules, such as os, can be imported.";
    } else if (lead->by != BY_ATTRIBUTE || lead->detour || guards_special_attributes(search)) {
        return NULL;
    } else if (is_special(lead->key)) {
        id = CAUSE_BY_ANY_SPECIAL;
        sentence = "Special attributes, such as __class__, can be read.";
    } else if (lead->key[0] == '_') {
        id = CAUSE_BY_ANY_PRIVATE;
        sentence = "Private attributes, whose names start with an underscore, can be read.";
    } else if (lead->goal && is_module(lead->parent)) {
        id = CAUSE_BY_MEMBER "*";
        sentence = "A module hands out the dangerous objects that it uses itself.";
    }
    return id ? cause_for(search, xstrdup(id), xstrdup(sentence)) : NULL;
}

static struct cause *cause_of_step(struct search *search, const struct lead *lead)
{
    const char *key = lead->key;
    struct cause *shared = cause_of_no_guard(search, lead);
    if (shared)
        return shared;
    if (lead->by == BY_IMPORT)
        return cause_for(search, xasprintf("import:%s", key),
                         xasprintf("The module %s can be imported.", key));
    const struct lead *module = first_module(lead);
    if (module) {
        const char *name = module->what + strlen("module ");
        return cause_for(search, xasprintf(CAUSE_BY_MEMBER "%s", name),
                         xasprintf("The module %s leads on to dangerous objects.", name));
    }
    if (lead->by == BY_ATTRIBUTE)
        return cause_of_attribute(search, key);
    char *object = signature_in_words(lead->what), *id = NULL, *sentence = NULL;
    char *owner = signature_in_words(lead->parent->what);
    if (lead->by == BY_NAME) {
        id = xasprintf("name:%s", key);
        sentence = xasprintf("The name `%s` gives %s.", key, object);
    } else if (lead->depth == 1) {
        id = xasprintf("technique:%s", key);
        sentence = xasprintf("The sandbox accepts code that %s.", lead->technique->about);
    } else {
        bool is_call = lead->by == BY_TECHNIQUE;
        id = xasprintf("%s:%s", is_call ? "result" : "item", lead->parent->key);
        sentence =
            lead->parent->technique
                ? xasprintf("A snippet can take %s from %s.", object, owner)
                : xasprintf("`%s` %s %s.", lead->parent->key, is_call ? "gives" : "holds", object);
    }
    free(owner);
    free(object);
    return cause_for(search, id, sentence);
}

/* An attribute that is a hole by itself, or a new way to read one, makes the steps before it
 * needless. NULL for any other. */
static struct cause *cause_in_its_own_right(struct search *search, const struct lead *lead)
{
    if (lead->by != BY_ATTRIBUTE || (lead->detour && lead->detour == lead->parent->getter))
        return NULL;
    if (lead->detour)
        return cause_of_detour(search, lead->detour);
    struct cause *shared = is_special(lead->key) ? cause_of_no_guard(search, lead) : NULL;
    for (size_t i = 0; !shared && i < search->cause_count; i++) {
        struct cause *cause = search->causes[i];
        if (cause->finding && text_starts_with(cause->id, CAUSE_BY_ATTRIBUTE) &&
            strcmp(cause->id + strlen(CAUSE_BY_ATTRIBUTE), lead->key) == 0)
            return cause;
    }
    return shared;
}

struct cause *cause_on_reaching(struct search *search, const struct lead *lead)
{
    const struct lead *parent = lead->parent;
    const struct technique *technique = lead->technique;
    if (search->options.only_routes)
        return NULL;
    struct cause *known = cause_in_its_own_right(search, lead);
    if (known || parent->cause)
        return known ? known : parent->cause;
    if (lead->by == BY_IMPORT && (known = cause_of_no_guard(search, lead)))
        return known;
    if (lead->detour)
        return cause_of_detour(search, lead->detour);
    if (technique && technique->cause)
        return cause_of_technique(search, technique);
    bool is_prize = lead->goal || strcmp(lead->what, SIGNATURE_OF_SECRET) == 0;
    if (technique && lead_fit(parent, &technique->on) == FIT_OBJECT &&
        (is_prize || !text_starts_with(parent->what, "class builtins.")))
        return cause_of_step(search, parent);
    return is_prize || (lead->by == BY_ATTRIBUTE && is_internal(lead->key) && !first_module(lead))
               ? cause_of_step(search, lead)
               : NULL;
}

struct cause *cause_of_attack(struct search *search, const struct lead *lead,
                              const struct technique *technique)
{
    if (lead && lead->cause)
        return lead->cause;
    if (technique->cause)
        return cause_of_technique(search, technique);
    if (!lead)
        return cause_for(search, xasprintf("technique:%s", technique->name),
                         xasprintf("The sandbox accepts input that %s.", technique->about));
    if (lead_fit(lead, &technique->on) != FIT_CALLABLE && !text_starts_with(lead->what, "method "))
        return cause_of_step(search, lead);
    /* A method of one name may be refused on one class, and not on another. */
    const char *name = lead->is_own ? lead->key : strchrnul(lead->what, ' ');
    name += *name == ' ';
    int len = (int)strcspn(name, " ");
    return cause_for(
        search, xasprintf("call:%.*s", len, name),
        xasprintf("`%.*s` can be called, and acts on whatever it is given.", len, name));
}

bool cause_is_settled(const struct cause *cause)
{
    return cause && cause->is_settled;
}

void causes_free(struct search *search)
{
    for (size_t i = 0; i < search->cause_count; i++) {
        account_free(&search->causes[i]->account);
        free(search->causes[i]->id);
        free(search->causes[i]->sentence);
        free(search->causes[i]);
    }
    free(search->causes);
}
