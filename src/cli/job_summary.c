#include "cli/job_summary.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "cli/cli.h"
#include "render/markdown_text.h"

#define VARIABLE "GITHUB_STEP_SUMMARY"
/* GitHub drops a summary of more than 1 MiB, and a step may run several commands. */
#define LINES_LIMIT (200 * KIB)
#define END_KEPT (16 * KIB)

bool job_summary_is_wanted(void)
{
    const char *path = getenv(VARIABLE);
    return path && *path;
}

/* The totals and the warnings are at the end. */
static void leave_out_middle(struct buf *lines)
{
    const char *head_end = memrchr(lines->data, '\n', LINES_LIMIT - END_KEPT);
    const char *end = memchr(lines->data + lines->len - END_KEPT, '\n', END_KEPT);
    char *kept = xasprintf("...%s", end ? end : "\n");
    buf_truncate(lines, head_end ? (size_t)(head_end + 1 - lines->data) : 0);
    buf_puts(lines, kept);
    free(kept);
}

void job_summary_add(const char *heading, struct buf *lines)
{
    const char *path = getenv(VARIABLE);
    bool is_cut = lines->len > LINES_LIMIT;
    if (is_cut)
        leave_out_middle(lines);
    struct buf markdown = {0};
    buf_printf(&markdown, "### %s\n\n", heading);
    markdown_fence(&markdown, "text", buf_text(lines));
    buf_puts(&markdown, is_cut ? "The rest is in the step's log.\n\n" : "");
    int fd = path ? open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC | O_NOCTTY, 0666) : -1;
    struct error error;
    if (fd < 0 || !fd_write_all(fd, markdown.data, markdown.len)) {
        error_set_errno(&error, "cannot write the job summary to %s", path ? path : VARIABLE);
        cli_warn("%s", error.message);
    }
    fd_close(&fd);
    buf_free(&markdown);
    buf_free(lines);
}
