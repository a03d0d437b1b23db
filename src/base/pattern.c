#include "base/pattern.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <stdlib.h>

struct pattern {
    pcre2_code *code;
    pcre2_match_data *match;
};

struct pattern *pattern_compile(const char *source, struct error *error)
{
    int problem;
    PCRE2_SIZE offset;
    pcre2_code *code = pcre2_compile((PCRE2_SPTR)source, PCRE2_ZERO_TERMINATED,
                                     PCRE2_UTF | PCRE2_UCP, &problem, &offset, NULL);
    if (!code) {
        PCRE2_UCHAR why[128];
        pcre2_get_error_message(problem, why, sizeof why);
        error_set(error, "bad pattern \"%s\": %s", source, (const char *)why);
        return NULL;
    }
    struct pattern *pattern = xcalloc(1, sizeof *pattern);
    *pattern = (struct pattern){code, pcre2_match_data_create(1, NULL)};
    return pattern;
}

bool pattern_finds(struct pattern *pattern, const char *text, size_t len)
{
    return pcre2_match(pattern->code, (PCRE2_SPTR)text, len, 0, 0, pattern->match, NULL) !=
           PCRE2_ERROR_NOMATCH;
}

void pattern_free(struct pattern *pattern)
{
    if (!pattern)
        return;
    pcre2_match_data_free(pattern->match);
    pcre2_code_free(pattern->code);
    free(pattern);
}
