#include "engine/preload.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "os/install.h"
#include "policy/defence.h"

static bool has_word(const char *line, size_t len, const char *word)
{
    size_t size = strlen(word);
    for (const char *at = line; (at = memmem(at, len - (size_t)(at - line), word, size)); at++)
        if ((at == line || !text_is_word_byte(at[-1])) && !text_is_word_byte(at[size]))
            return true;
    return false;
}

/* Nothing outside the cell parses a snippet. An import that this misses is only slower. */
static bool seems_to_import(const char *text, const char *package)
{
    for (const char *line = strstr(text, package) ? text : NULL; line; line = strchr(line, '\n')) {
        line += *line == '\n';
        size_t len = strcspn(line, "#\n");
        if (has_word(line, len, "import") && has_word(line, len, package))
            return true;
    }
    return false;
}

unsigned preload_for(const struct request *request)
{
    unsigned packages = 0;
    if (request->settings.cold || !defence_of(request->policy)->lends_interpreter)
        return 0;
    for (size_t i = 0; i < PRELOAD_COUNT; i++)
        if (policy_admits_import(request->policy, preload_packages[i]) &&
            (request->mode == MODE_REACH || request->settings.preload & 1U << i ||
             seems_to_import(request->snippet->text, preload_packages[i])))
            packages |= 1U << i;
    return packages;
}

bool preload_read_scripts(unsigned packages, struct buf *scripts, struct error *error)
{
    char *folder = packages ? install_data_path("profiles", error) : NULL;
    bool ok = folder || !packages;
    for (size_t i = 0; ok && i < PRELOAD_COUNT; i++) {
        if (!(packages & 1U << i))
            continue;
        char *path = xasprintf("%s/preload/warm_%s.py", folder, preload_packages[i]);
        ok = file_read_text(path, scripts, error);
        buf_putc(scripts, '\0');
        free(path);
    }
    free(folder);
    return ok;
}
