/* How jobs end, fail and are cancelled. The test ends each itself, so there is no engine. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#include <cmocka.h>

#include "engine/job.h"

/* What happened, in order: a job's letter when it is released, then what the listener heard. */
static char history[2 * KIB];

struct lettered {
    struct job job;
    const char *letter;
};

static void note(const char *text)
{
    size_t len = strlen(history);
    snprintf(history + len, sizeof history - len, "%s", text);
}

static void release(void *self)
{
    note(((struct lettered *)self)->letter);
}

static struct job *start(const char *letter)
{
    struct lettered *self = job_new(NULL, sizeof *self, release);
    self->letter = letter;
    history[0] = '\0';
    return &self->job;
}

static void on_done(void *context, const struct error *error)
{
    (void)context;
    note(error ? error->message : " done");
}

static void on_progress(void *to_cancel, const struct job_progress *progress)
{
    note(progress->text);
    job_cancel(to_cancel);
}

static void next_step(void *self)
{
    note(" next ");
    job_end(self, true);
}

static void a_childs_success_leads_to_the_next_step(void **state)
{
    (void)state;
    struct job *parent = start("P"), *child = start("C");
    job_then(parent, child, next_step);
    job_listen(parent, (struct job_listener){.done = on_done});
    job_end(child, true);
    assert_string_equal(history, "C next P done");
}

static void a_childs_failure_cancels_its_siblings_and_is_the_parents(void **state)
{
    (void)state;
    struct job *parent = start("P"), *child = start("C"), *sibling = start("S");
    job_then(parent, child, next_step);
    job_then(parent, sibling, next_step);
    job_listen(parent, (struct job_listener){.done = on_done});
    job_end(child, FAIL(&child->error, " broke"));
    assert_string_equal(history, "CSP broke");
}

static void cancelling_releases_children_first_and_calls_nobody(void **state)
{
    (void)state;
    struct job *parent = start("P"), *child = start("C"), *grandchild = start("G");
    job_then(child, grandchild, next_step);
    job_then(parent, child, next_step);
    job_listen(parent, (struct job_listener){.done = on_done});
    job_cancel(parent);
    assert_string_equal(history, "GCP");
}

static void a_job_that_ended_before_anyone_listened_is_still_heard(void **state)
{
    (void)state;
    struct job *job = start("J");
    job_end(job, true);
    assert_true(job_started(job, &(struct error){""}));
    job_listen(job, (struct job_listener){.done = on_done});
    assert_string_equal(history, "J done");

    struct error error;
    struct job *parent = start("P"), *child = start("C");
    job_end(child, FAIL(&child->error, "no start"));
    job_then(parent, child, next_step);
    assert_false(job_wait(parent, &error));
    assert_string_equal(error.message, "no start");
    assert_string_equal(history, "CP");
}

static void progress_goes_up_only_where_it_is_asked_for(void **state)
{
    (void)state;
    struct job *parent = start("P"), *quiet = start("Q"), *shown = start("S");
    job_then(parent, quiet, NULL);
    job_then_showing(parent, shown, NULL);
    job_listen(parent, (struct job_listener){.done = on_done, .progress = on_progress});
    assert_true(job_show_progress(quiet, (struct job_progress){.text = "quiet"}));
    assert_true(job_show_progress(shown, (struct job_progress){.text = "shown"}));
    assert_string_equal(history, "shown");
    job_cancel(parent);
}

static void a_listener_may_cancel_from_its_progress(void **state)
{
    (void)state;
    struct job *parent = start("P"), *child = start("C");
    job_then_showing(parent, child, NULL);
    job_listen(parent, (struct job_listener){on_done, on_progress, parent});
    assert_false(job_show_progress(child, (struct job_progress){.text = "half "}));
    assert_string_equal(history, "half CP");
}

static void a_wait_that_is_told_to_stop_cancels_without_failing(void **state)
{
    (void)state;
    struct error error;
    volatile sig_atomic_t stop = 1;
    assert_true(job_wait_watching(start("J"), NULL, NULL, &stop, &error));
    assert_string_equal(history, "J");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_childs_success_leads_to_the_next_step),
        cmocka_unit_test(a_childs_failure_cancels_its_siblings_and_is_the_parents),
        cmocka_unit_test(cancelling_releases_children_first_and_calls_nobody),
        cmocka_unit_test(a_job_that_ended_before_anyone_listened_is_still_heard),
        cmocka_unit_test(progress_goes_up_only_where_it_is_asked_for),
        cmocka_unit_test(a_listener_may_cancel_from_its_progress),
        cmocka_unit_test(a_wait_that_is_told_to_stop_cancels_without_failing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
