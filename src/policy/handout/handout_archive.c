#include "policy/handout/handout_archive.h"

#include <fcntl.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/file.h"
#include "base/text.h"
#include "policy/handout/archive_links.h"
#include "policy/handout/libarchive.h"

/* Room for the headers of the files as well. */
#define ARCHIVE_LIMIT (TARGET_BYTE_LIMIT + 32 * MIB)
#define TAR_BLOCK 512
#define OTHER_FORMAT (-1)

static const struct format {
    const char *magic;
    size_t offset;
    int filter;
} formats[] = {
    {"PK\3\4", 0, ARCHIVE_FILTER_NONE},   {"PK\5\6", 0, ARCHIVE_FILTER_NONE},
    {"\x1f\x8b", 0, ARCHIVE_FILTER_GZIP}, {"1AY&SY", 4, ARCHIVE_FILTER_BZIP2},
    {"\3757zXZ", 0, ARCHIVE_FILTER_XZ},   {"\x28\xb5\x2f\xfd", 0, ARCHIVE_FILTER_ZSTD},
    {"7z\xbc\xaf", 0, OTHER_FORMAT},      {"Rar!\x1a", 0, OTHER_FORMAT},
    {"ustar", 257, ARCHIVE_FILTER_NONE},
};

struct unpacking {
    struct archive *archive;
    struct target_files *files;
    bool (*is_left_out)(const char *name);
    struct archive_links links;
    size_t entries; /* these two count what is left out too */
    size_t bytes;
    struct error *error;
};

static const struct format *format_of(const char *bytes, size_t len)
{
    for (const struct format *row = formats; row < formats + ARRAY_LEN(formats); row++)
        if (len >= row->offset + strlen(row->magic) &&
            memcmp(bytes + row->offset, row->magic, strlen(row->magic)) == 0 &&
            (row->offset < TAR_BLOCK / 2 || memchr(bytes, '\0', row->offset)))
            return row;
    return NULL;
}

bool file_is_archive(const char *path)
{
    static const char *const suffixes[] = {".zip", ".tar", ".tgz", ".gz", ".bz2", ".xz", ".zst"};
    const char *dot = strrchr(basename(path), '.');
    for (size_t i = 0; dot && i < ARRAY_LEN(suffixes); i++)
        if (strcasecmp(dot, suffixes[i]) == 0)
            return true;
    char start[TAR_BLOCK];
    int fd = file_check_regular(path, IGNORE_ERROR) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    ssize_t len = fd >= 0 ? fd_read(fd, start, sizeof start) : -1;
    fd_close(&fd);
    return len > 0 && format_of(start, (size_t)len);
}

static bool fail_damaged(const struct unpacking *self)
{
    const char *why = libarchive.error_string(self->archive);
    return FAIL(self->error, "it is damaged, or is neither a zip nor a tar archive (%.*s)",
                (int)strcspn(why ? why : "it ends early", "\n"), why ? why : "it ends early");
}

/* What a header says of the size need not be true. */
static bool read_bytes(struct unpacking *self, const char *name, la_int64_t announced,
                       struct buf *bytes)
{
    char block[16 * KIB];
    bool fits = announced <= (la_int64_t)(TARGET_BYTE_LIMIT - self->bytes);
    for (la_ssize_t len;
         fits && (len = libarchive.read_data(self->archive, block, sizeof block));) {
        if (len < 0)
            return fail_damaged(self);
        buf_add(bytes, block, (size_t)len);
        fits = (self->bytes += (size_t)len) <= TARGET_BYTE_LIMIT;
    }
    return fits || target_files_too_large(name, self->error);
}

/* A zip need not list its folders. */
static bool put_folders(struct unpacking *self, const char *name)
{
    bool ok = true;
    for (const char *slash = name; ok && (slash = strchr(slash + 1, '/'));) {
        char *folder = xmemdup(name, (size_t)(slash - name));
        ok = target_files_put(self->files, folder, &(struct target_file){.mode = S_IFDIR | 0755},
                              self->error);
        free(folder);
    }
    return ok;
}

static bool take_entry(struct unpacking *self, struct archive_entry *entry, const char *name)
{
    const char *hard = libarchive.entry_hardlink(entry);
    const char *symbolic = libarchive.entry_symlink(entry);
    mode_t type = libarchive.entry_filetype(entry);
    struct target_file file = {
        .mode = target_file_mode(type | libarchive.entry_perm(entry)),
        .modified = {.tv_sec = libarchive.entry_mtime(entry)},
    };
    if (libarchive.entry_is_encrypted(entry))
        return FAIL(self->error,
                    "%s is encrypted: unpack the archive with its password, and give "
                    "the folder",
                    name);
    if (!hard && !symbolic && !S_ISDIR(type) && !S_ISREG(type))
        return FAIL(self->error, "%s is neither a file nor a folder", name);
    bool ok = read_bytes(self, name, libarchive.entry_size(entry), &file.bytes);
    if (ok && *name && !self->is_left_out(name))
        ok = put_folders(self, name) &&
             (hard || symbolic ? archive_links_add(&self->links, name, hard ? hard : symbolic,
                                                   !hard, self->error)
                               : target_files_put(self->files, name, &file, self->error));
    buf_free(&file.bytes);
    return ok;
}

static bool read_entry(struct unpacking *self, struct archive_entry *entry)
{
    const char *path = libarchive.entry_pathname(entry);
    if (!path)
        return fail_damaged(self);
    if (++self->entries > 2 * (size_t)TARGET_FILE_LIMIT)
        return target_files_too_many(self->error);
    if (strlen(path) > TARGET_PATH_LIMIT)
        return FAIL(self->error, "a name is longer than the limit of %d bytes", TARGET_PATH_LIMIT);
    char *name = *path == '/' ? NULL : path_tidy(path);
    bool ok = name ? take_entry(self, entry, name)
                   : FAIL(self->error, "%s climbs out of the archive's folder", path);
    free(name);
    return ok;
}

/* One filter is named, since libarchive would undo a compression of a compression, and so on. */
static bool read_entries(struct unpacking *self, const struct buf *bytes)
{
    const struct format *format = format_of(bytes->data, bytes->len);
    int filter = format ? format->filter : ARCHIVE_FILTER_NONE;
    if (filter == OTHER_FORMAT)
        return FAIL(self->error, "it is neither a zip nor a tar archive: unpack it, and give the "
                                 "folder");
    if (text_starts_with(buf_text(bytes), "PK"))
        libarchive.read_support_format_zip_seekable(self->archive);
    libarchive.read_support_format_tar(self->archive);
    if ((filter != ARCHIVE_FILTER_NONE &&
         libarchive.read_append_filter(self->archive, filter) != ARCHIVE_OK) ||
        libarchive.read_open_memory(self->archive, buf_text(bytes), bytes->len) != ARCHIVE_OK)
        return fail_damaged(self);
    for (;;) {
        struct archive_entry *entry;
        int status = libarchive.read_next_header(self->archive, &entry);
        if (status == ARCHIVE_EOF)
            return true;
        if (!(status == ARCHIVE_OK || status == ARCHIVE_WARN ? read_entry(self, entry)
                                                             : fail_damaged(self)))
            return false;
    }
}

bool handout_archive_read(struct target_files *files, const char *path,
                          bool (*is_left_out)(const char *name), struct error *error)
{
    struct buf bytes = {0};
    struct stat status;
    strlist_add(&files->sources, path);
    if (stat(path, &status) == 0 && (size_t)status.st_size > ARCHIVE_LIMIT)
        return target_files_too_large(basename(path), error);
    bool ok = file_check_regular(path, error) && libarchive_load(error) &&
              file_read(path, ARCHIVE_LIMIT, &bytes, error);
    if (ok) {
        /* libarchive gives names in the locale's encoding, or not at all. */
        locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
        locale_t before = uselocale(utf8);
        struct unpacking self = {libarchive.read_new(), files, is_left_out, .error = error};
        ok = read_entries(&self, &bytes) && archive_links_resolve(&self.links, files, error);
        archive_links_free(&self.links);
        libarchive.read_free(self.archive);
        uselocale(before);
        if (utf8)
            freelocale(utf8);
    }
    buf_free(&bytes);
    return ok;
}
