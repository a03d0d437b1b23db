/* Any bytes, escaped for a terminal, repaired for JSON and decoded as a file. */
#include "fuzz.h"

#include "base/decode.h"
#include "base/json.h"

static void check_escaping(const char *bytes, size_t len)
{
    struct buf out = {0};
    text_escape(&out, bytes, len, "\n");
    for (size_t at = 0; at < out.len;) {
        uint32_t point;
        at += utf8_next(out.data + at, out.len - at, &point);
        REQUIRE(point != TEXT_BAD_BYTE);
        REQUIRE(point == '\n' || !text_is_control(point));
    }
    REQUIRE(out.len >= len);
    buf_free(&out);
}

/* Jansson has its own idea of UTF-8, and must agree with ours both ways. */
static void check_repair(const char *bytes, size_t len)
{
    json_t *strict = json_stringn(bytes, len);
    json_t *repaired = json_bytes(bytes, len);
    json_t *again = json_stringn(json_string_value(repaired), json_string_length(repaired));
    REQUIRE((strict != NULL) == is_utf8(bytes, len));
    REQUIRE(!strict || json_equal(strict, repaired));
    REQUIRE(again);
    json_decref(strict);
    json_decref(repaired);
    json_decref(again);
}

static void check_decoding(const char *bytes, size_t len, enum decode_kind kind)
{
    struct buf out = {0};
    struct error error = {0};
    int line = 0;
    if (decode_text(bytes, len, kind, &out, &line, &error)) {
        REQUIRE(is_utf8(out.data, out.len));
        REQUIRE(strcspn(buf_text(&out), "\r") == out.len);
    } else {
        REQUIRE(line >= 1 && *error.message);
    }
    buf_free(&out);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *bytes = (const char *)data;
    check_escaping(bytes, size);
    check_repair(bytes, size);
    check_decoding(bytes, size, DECODE_TEXT);
    check_decoding(bytes, size, DECODE_PYTHON);
    return 0;
}
