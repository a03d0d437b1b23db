#include "policy/python/python_choice.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "policy/python/python_layout.h"
#include "policy/python/python_places.h"

#define DIGITS "0123456789"
#define EVERY_NAME "{python,pypy}[23].{[0-9],[0-9][0-9]}{,t}"
#define UV_OLDEST_MINOR 8

struct wish {
    bool is_pypy;
    char number[16];    /* one to three parts; or none, for any version */
    size_t name_length; /* how much of that a program has in its name: two parts at most */
    bool is_free_threaded;
};

static bool read_wish(struct wish *wish, const char *word)
{
    *wish = (struct wish){.is_pypy = text_starts_with(word, "pypy")};
    const char *number = word + (wish->is_pypy                      ? strlen("pypy")
                                 : text_starts_with(word, "python") ? strlen("python")
                                                                    : 0);
    size_t len = strspn(number, DIGITS);
    wish->name_length = len;
    for (int part = 2; len && part <= 3 && number[len] == '.' && strspn(number + len + 1, DIGITS);
         part++) {
        len += 1 + strspn(number + len + 1, DIGITS);
        wish->name_length = part == 2 ? len : wish->name_length;
    }
    wish->is_free_threaded = len && number[len] == 't';
    if (!*word || number[len + wish->is_free_threaded] || len >= sizeof wish->number)
        return false;
    memcpy(wish->number, number, len);
    return true;
}

bool python_is_version(const char *word)
{
    return read_wish(&(struct wish){0}, word);
}

static bool fulfils(const struct python_facts *facts, const struct wish *wish)
{
    return strcmp(facts->implementation, wish->is_pypy ? "pypy" : "cpython") == 0 &&
           (!*wish->number || text_is_dotted_within(facts->version, wish->number));
}

static bool has_tool(const char *name)
{
    struct strlist programs = python_places_find(name, true);
    bool found = programs.count > 0;
    strlist_free(&programs);
    return found;
}

static const char *conda_tool(void)
{
    static const char *const tools[] = {"micromamba", "mamba", "conda"};
    for (size_t i = 0; i < ARRAY_LEN(tools); i++)
        if (has_tool(tools[i]))
            return tools[i];
    return NULL;
}

/* With a tool that the user has, if one of those can do it. The caller frees it. */
static char *install_command(const struct wish *wish)
{
    const char *number = *wish->number ? wish->number : "3";
    const char *suffix = wish->is_free_threaded ? "t" : "";
    const char *dot = strchr(number, '.');
    bool uv_has_it = *number != '2' && (!dot || strtol(dot + 1, NULL, 10) >= UV_OLDEST_MINOR);
    bool takes_uv = uv_has_it && has_tool("uv");
    const char *conda = wish->is_pypy || wish->is_free_threaded ? NULL : conda_tool();
    if (conda && !takes_uv)
        return xasprintf("%s create -n python%s -c conda-forge python=%s", conda, number, number);
    if (takes_uv || (uv_has_it && !has_tool("pyenv")))
        return xasprintf("uv python install %s%s%s", wish->is_pypy ? "pypy@" : "", number, suffix);
    return xasprintf("pyenv install %s%s%s", wish->is_pypy ? "pypy" : "", number, suffix);
}

static bool find_version(struct python_facts *facts, const struct wish *wish, struct error *error)
{
    const char *suffix = wish->is_free_threaded ? "t" : "";
    char *name = xasprintf("%s%.*s%s", wish->is_pypy ? "pypy" : "python", (int)wish->name_length,
                           wish->number, suffix);
    struct strlist programs = python_places_find(name, true);
    bool found = false;
    for (size_t i = 0; !found && i < programs.count; i++) {
        python_facts_free(facts);
        found = python_facts_ask(facts, programs.items[i], IGNORE_ERROR) && fulfils(facts, wish);
    }
    strlist_free(&programs);
    free(name);
    if (found)
        return true;
    char *command = install_command(wish);
    error_set(error,
              "%s%s%s%s is not installed: it is neither on PATH nor where pyenv, uv and conda keep "
              "theirs. Give its path to --python, or install it: %s",
              wish->is_pypy ? "PyPy" : "Python", *wish->number ? " " : "", wish->number, suffix,
              command);
    free(command);
    return false;
}

static bool find(struct python_facts *facts, const char *word, struct error *error)
{
    struct wish wish;
    if (read_wish(&wish, word))
        return find_version(facts, &wish, error);
    if (!strchr(word, '/') && access(word, F_OK) != 0)
        return FAIL(error, "\"%s\" is neither the path of a Python nor a version such as 3.10",
                    word);
    return python_facts_ask(facts, word, error);
}

struct python *python_choose(const char *word, struct error *error)
{
    struct python_facts facts = {0};
    struct python *python = find(&facts, word, error) ? python_lay_out(&facts, error) : NULL;
    python_facts_free(&facts);
    return python;
}

char *python_short_version(const struct python *python)
{
    bool is_cpython = strcmp(python->implementation, "cpython") == 0;
    return xasprintf("%s%d.%d", is_cpython ? "" : python->implementation, python->major,
                     python->minor);
}

struct python_facts *python_list_installed(size_t *count)
{
    struct strlist programs = python_places_find(EVERY_NAME, false);
    struct python_facts *all = xcalloc(programs.count + 1, sizeof *all);
    *count = 0;
    for (size_t i = 0; i < programs.count; i++) {
        if (python_facts_ask(&all[*count], programs.items[i], IGNORE_ERROR))
            ++*count;
        else
            python_facts_free(&all[*count]);
    }
    strlist_free(&programs);
    return all;
}
