#include "policy/handout/handout.h"

#include <stdlib.h>
#include <string.h>

#include "base/decode.h"
#include "base/text.h"
#include "policy/handout/build_context.h"
#include "policy/handout/describe_image.h"
#include "policy/handout/handout_files.h"
#include "policy/handout/image_build.h"
#include "policy/handout/image_commands.h"
#include "policy/handout/lone_script.h"
#include "policy/target/target.h"

#define DOCKERFILE_LIMIT (256 * KIB)
/* How many of equal standing are read, to find the one that starts Python. */
#define RIVAL_LIMIT 8
#define CONTEXT_LIMIT 3

/* The outcome of reading one Dockerfile. */
struct attempt {
    struct image_reading reading;
    struct image image;
    struct jail_start start;
    bool ok;
    struct error error;
};

static void attempt_free(struct attempt *attempt)
{
    image_reading_free(&attempt->reading);
    image_free(&attempt->image);
    jail_start_free(&attempt->start);
}

/* The start line may be in a file that is not handed out. */
static void guess_start(struct image_reading *reading, struct image *image)
{
    bool has_start = image->is_jail || image->entrypoint.count || image->cmd.count;
    const char *name = has_start ? NULL : lone_script_find(reading->handout, IGNORE_ERROR);
    struct strlist paths = name ? image_files_list(image->files) : (struct strlist){0};
    for (size_t i = 0; i < paths.count && !image->cmd.count; i++) {
        struct image_file file = image_file_at(image->files, paths.items[i]);
        if (file.kind != IMAGE_COPIED || strcmp(file.text, name) != 0)
            continue;
        image_remark(reading, "%s has no CMD, so %s is taken for the jail", reading->file, name);
        strlist_add(&image->cmd, "python");
        strlist_add(&image->cmd, paths.items[i]);
    }
    strlist_free(&paths);
}

static void read_in_context(struct attempt *self, const char *text, json_t *all, const char *folder)
{
    json_t *context = build_context_at(&self->reading, all, folder);
    self->ok = image_build(&self->reading, text, context, &self->image, &self->error);
    if (self->ok)
        guess_start(&self->reading, &self->image);
    self->ok =
        self->ok && (start_line_follow(&self->reading, &self->image, &self->start, &self->error) ||
                     FAIL_PREFIX(&self->error, "%s starts no Python jail", self->reading.file));
    if (image_work_is_used_up(&self->reading))
        self->ok =
            FAIL(&self->error, "%s has more steps than Gauntlet follows: write a target file",
                 self->reading.file);
    json_decref(context);
}

/* It may be built from its own folder or from one above: that is told by what COPY finds. */
static struct attempt read_dockerfile(const struct target_files *handout, json_t *all,
                                      const char *name)
{
    const struct attempt fresh = {.reading = {.handout = handout, .file = name}};
    const struct buf *bytes = &target_files_find(handout, name)->bytes;
    struct attempt best = fresh;
    struct buf text = {0};
    bool is_text =
        (bytes->len <= DOCKERFILE_LIMIT ||
         FAIL(&best.error, "it is larger than the limit of %zu KiB", DOCKERFILE_LIMIT / KIB)) &&
        decode_text(buf_text(bytes), bytes->len, DECODE_TEXT, &text, NULL, &best.error);
    if (!is_text)
        error_prefix(&best.error, "%s", name);
    char *folder = image_path("/", name);
    for (int i = 0; is_text && *folder && i < CONTEXT_LIMIT && (!i || best.reading.missing); i++) {
        *strrchr(folder, '/') = '\0';
        struct attempt next = fresh;
        read_in_context(&next, buf_text(&text), all, *folder ? folder : "/");
        bool is_better = i == 0 || next.reading.missing < best.reading.missing;
        attempt_free(is_better ? &best : &next);
        best = is_better ? next : best;
    }
    free(folder);
    buf_free(&text);
    return best;
}

/* Those with the likeliest name among those nearest to the top. */
static struct strlist find_dockerfiles(const struct target_files *handout)
{
    struct strlist names = {0};
    long best = 0;
    for (size_t i = 0; i < handout->count; i++) {
        const char *name = handout->items[i].name;
        int rank = S_ISREG(handout->items[i].mode) ? dockerfile_rank(name) : 0;
        long standing = rank - 4 * (long)bytes_count(name, strlen(name), 0xff, '/');
        if (rank && names.count && standing > best)
            strlist_free(&names);
        if (rank && (!names.count || standing == best)) {
            strlist_add(&names, name);
            best = standing;
        }
    }
    strlist_sort(&names);
    return names;
}

static struct attempt read_rivals(const struct target_files *handout, json_t *all,
                                  const struct strlist *names)
{
    struct attempt chosen = read_dockerfile(handout, all, names->items[0]);
    size_t good = chosen.ok;
    for (size_t i = 1; i < names->count && names->count <= RIVAL_LIMIT; i++) {
        struct attempt next = read_dockerfile(handout, all, names->items[i]);
        good += next.ok;
        attempt_free(next.ok ? &chosen : &next);
        chosen = next.ok ? next : chosen;
    }
    char *list = strlist_join(names, ", ");
    if (good > 1 || names->count > RIVAL_LIMIT)
        chosen.ok =
            FAIL(&chosen.error,
                 "it has several Dockerfiles: %.600s. Give the path of one, after unpacking "
                 "the handout if it is an archive",
                 list);
    free(list);
    return chosen;
}

static struct attempt read_lone_script(const struct target_files *handout, json_t *all)
{
    struct attempt self = {.reading = {.handout = handout}, .image = image_from_registry("")};
    const char *name = lone_script_find(handout, &self.error);
    self.ok = name;
    if (!name)
        return self;
    char *path = image_path("/", name);
    char *folder = image_path(path, "..");
    image_files_copy(all, folder, self.image.files, TARGET_FOLDER, false, COPY_CONTENTS);
    xreplace(&self.image.workdir, TARGET_FOLDER);
    self.start.script = image_path(TARGET_FOLDER, basename(name));
    char *requirements =
        image_text_at(&self.reading, self.image.files, TARGET_FOLDER "/requirements.txt");
    if (requirements)
        image_script_apply(&self.reading, &self.image, "pip install -r requirements.txt");
    free(requirements);
    free(folder);
    free(path);
    return self;
}

/* Such a file can change what the Dockerfile says. */
static void remark_on_compose(struct image_reading *reading)
{
    static const char *const keys[] = {
        "environment:", "env_file:", "command:", "entrypoint:", "volumes:", "args:"};
    for (size_t i = 0; i < reading->handout->count; i++) {
        const struct target_file *file = &reading->handout->items[i];
        if (!text_among(basename(file->name),
                        "docker-compose.yml docker-compose.yaml compose.yml compose.yaml"))
            continue;
        for (size_t j = 0; j < ARRAY_LEN(keys); j++)
            if (strstr(buf_text(&file->bytes), keys[j]))
                image_remark(reading,
                             "%s: Gauntlet does not read this file, so its \"%s\" is not "
                             "applied",
                             file->name, keys[j]);
    }
}

bool handout_describe(const struct target_files *handout, const char *dockerfile, json_t *keys,
                      struct strlist *remarks, struct error *error)
{
    if (dockerfile && !target_files_find(handout, dockerfile))
        return FAIL(error, "it has no %s", dockerfile);
    json_t *all = image_files_of(handout);
    struct strlist names = find_dockerfiles(handout);
    struct attempt attempt = dockerfile    ? read_dockerfile(handout, all, dockerfile)
                             : names.count ? read_rivals(handout, all, &names)
                                           : read_lone_script(handout, all);
    bool ok = attempt.ok;
    if (ok) {
        describe_image(keys, &attempt.reading, &attempt.image, &attempt.start);
        remark_on_compose(&attempt.reading);
    } else {
        *error = attempt.error;
    }
    strlist_add_from(remarks, &attempt.reading.remarks, 0);
    if (attempt.reading.remarks_left_out)
        strlist_take(remarks,
                     xasprintf("and %zu more such remarks", attempt.reading.remarks_left_out));
    attempt_free(&attempt);
    strlist_free(&names);
    json_decref(all);
    return ok;
}
