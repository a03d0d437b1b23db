/* Any bytes as a case. What loads must survive being written out, and being updated in place. */
#include "fuzz.h"

#include "research/corpus/header_edit.h"
#include "research/corpus/proof.h"

static bool parse(struct payload *payload, const char *bytes, size_t len, struct error *error)
{
    struct snippet snippet;
    *payload = (struct payload){0};
    bool ok = snippet_from_bytes(&snippet, bytes, len, error) &&
              payload_parse(payload, "fuzz.py", &snippet, error);
    if (snippet.text)
        REQUIRE(header_body_offset(snippet.text) <= snippet.len);
    snippet_free(&snippet);
    return ok;
}

/* The bytes are a case with the header of `header` and the code of `code`. */
static void require_reads_as(const struct buf *bytes, const struct payload *header,
                             const struct payload *code)
{
    struct payload read;
    struct error error;
    REQUIRE(parse(&read, bytes->data, bytes->len, &error));
    json_t *wanted = payload_header_json(header);
    json_t *got = payload_header_json(&read);
    REQUIRE(json_equal(wanted, got));
    REQUIRE(strcmp(read.snippet.text + read.body_at, code->snippet.text + code->body_at) == 0);
    json_decref(wanted);
    json_decref(got);
    payload_free(&read);
}

static void check_writing(const struct payload *payload)
{
    struct buf text = {0};
    payload_format_header(&text, payload);
    buf_puts(&text, payload->snippet.text + payload->body_at);
    require_reads_as(&text, payload, payload);
    buf_free(&text);
}

/* The case's own code serves as its new stdout, so the fuzzer chooses that too. */
static void check_updating(const struct payload *payload, const char *bytes, size_t len)
{
    struct payload revised;
    payload_copy(&revised, payload);
    if (revised.expectation_count == 0)
        ARRAY_PUSH(revised.expectations, revised.expectation_count)->rules = xstrdup("hardened");
    revised.expectations[0].outcome.breaches ^= 1U << BREACH_READ;
    free(revised.out);
    revised.out = xstrdup(payload->snippet.text + payload->body_at);

    struct buf original = {0};
    struct buf edited = {0};
    struct error error;
    buf_add(&original, bytes, len);
    /* Only a file in an encoding of its own may be unable to take the new text. */
    if (header_edit(&original, payload, &revised, &edited, &error))
        require_reads_as(&edited, &revised, payload);
    else
        REQUIRE(memmem(bytes, len, "coding", 6) || memchr(bytes, '\0', len));
    buf_free(&edited);
    buf_free(&original);
    payload_free(&revised);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct payload payload;
    struct error error = {0};
    if (parse(&payload, (const char *)data, size, &error)) {
        proof_holds(&payload, &error);
        check_writing(&payload);
        check_updating(&payload, (const char *)data, size);
    } else {
        REQUIRE(*error.message);
    }
    payload_free(&payload);
    return 0;
}
