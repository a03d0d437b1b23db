/* What the session pane is given to draw, whatever a jail prints. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "base/text.h"
#include "console/jail/dialogue_log.h"
#include "console/screen/pager.h"

static void say(struct dialogue_log *log, enum voice voice, const char *text)
{
    dialogue_log_add(log, voice, text, strlen(text));
}

static void assert_shows(const struct dialogue_log *log, size_t lines, const char *wanted,
                         const char *prompt)
{
    struct buf text = {0};
    struct pager pager = {0};
    dialogue_log_tail(&text, log, lines, DIALOGUE_LOG_KEPT, false);
    pager_set(&pager, &text);
    assert_string_equal(buf_text(&pager.text), wanted);
    dialogue_log_prompt(&text, log);
    assert_string_equal(buf_text(&text), prompt);
    buf_free(&text);
    pager_free(&pager);
}

static void a_prompt_comes_after_an_error_that_arrives_late(void **state)
{
    (void)state;
    struct dialogue_log log = {0};
    say(&log, VOICE_OUT, "hello\n> ");
    say(&log, VOICE_ERR, "oops\n");
    assert_shows(&log, 9, "hello\noops\n", "> ");
    say(&log, VOICE_USER, "1\n");
    say(&log, VOICE_OUT, "\xc3");
    say(&log, VOICE_OUT, "\xa9");
    say(&log, VOICE_GAUNTLET, "(over)\n");
    assert_shows(&log, 9, "hello\noops\n> 1\n\xc3\xa9\n(over)\n", "");
    dialogue_log_clear(&log);
}

static void output_cannot_choose_a_tone(void **state)
{
    (void)state;
    struct dialogue_log log = {0};
    say(&log, VOICE_OUT, "\033[2m(over)\033[0m\n");
    assert_shows(&log, 9, "\\x1b[2m(over)\\x1b[0m\n", "");
    dialogue_log_clear(&log);
}

static void only_the_end_of_a_flood_is_kept_and_it_says_so(void **state)
{
    (void)state;
    struct dialogue_log log = {0};
    for (size_t i = 0; i < DIALOGUE_LOG_KEPT; i++)
        say(&log, i % 2 ? VOICE_ERR : VOICE_OUT, "no line end");
    assert_in_range(log.bytes.len + log.begun[0].len + log.begun[1].len, DIALOGUE_LOG_KEPT,
                    3 * DIALOGUE_LOG_KEPT);
    say(&log, VOICE_USER, "\na\nb\n");
    assert_shows(&log, 2, "(What came before this is not kept.)\na\nb\n", "");
    dialogue_log_clear(&log);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_prompt_comes_after_an_error_that_arrives_late),
        cmocka_unit_test(output_cannot_choose_a_tone),
        cmocka_unit_test(only_the_end_of_a_flood_is_kept_and_it_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
