/* Any bytes as a user's file of techniques. Each row that parses must be whole. */
#include "fuzz.h"

#include "research/techniques/techniques_parse.h"

static void check_rows(const struct techniques *table)
{
    size_t without_tool = 0;
    for (size_t i = 0; i < table->spelling_count; i++) {
        const struct spelling *spelling = &table->spellings[i];
        REQUIRE(*spelling->name && *spelling->about && *spelling->code);
        REQUIRE(spelling_find(table, spelling->of, spelling->name) == spelling);
        without_tool += spelling->tool.count == 0;
    }
    for (size_t i = 0; i < table->technique_count; i++) {
        const struct technique *technique = &table->techniques[i];
        REQUIRE(*technique->name && *technique->code);
        REQUIRE(technique->role == ROLE_PROBE || *technique->about);
        REQUIRE(technique->cost >= 0 && technique->cost <= 1000);
        if (technique->role == ROLE_STEP || technique->role == ROLE_FINISH)
            REQUIRE(technique->on.count > 0 && strchr(technique->code, '$'));
    }
    json_t *json = spellings_to_json(table);
    REQUIRE(json_array_size(json) == without_tool);
    json_decref(json);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct techniques table = {0};
    struct error error = {0};
    if (techniques_parse(&table, "mine.yaml", (const char *)data, size, false, &error))
        check_rows(&table);
    else
        REQUIRE(text_starts_with(error.message, "mine.yaml:"));
    techniques_free(&table);
    return 0;
}
