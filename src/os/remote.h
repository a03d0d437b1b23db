/* Looking into another process: its memory, and its files under /proc. What is read may be changed
 * by that process at any moment, so it may describe a call but never decide to allow one. */
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/stat.h>
#include <sys/types.h>

#include "base/buf.h"

bool remote_read(pid_t pid, uint64_t address, void *into, size_t len);
bool remote_write(pid_t pid, uint64_t address, const void *bytes, size_t len);
/* 0 if it cannot be read. */
uint64_t remote_pointer(pid_t pid, uint64_t address);
/* A C string, cut to fit. */
bool remote_string(pid_t pid, uint64_t address, char text[PATH_MAX]);

struct proc_path {
    char text[64];
};

struct proc_path proc_file(pid_t pid, const char *name);
/* The link to a descriptor's file, or for AT_FDCWD to the working folder. */
struct proc_path proc_descriptor(pid_t pid, int fd);
bool remote_stat(pid_t pid, int fd, struct stat *status);
/* The descriptor's path as that process would spell it. */
bool remote_path(pid_t pid, int fd, char path[PATH_MAX]);

/* Appends /proc/PID/NAME. */
bool proc_read(pid_t pid, const char *name, struct buf *text);
/* The last number on the line that starts with `key`, in a file such as `status`; otherwise 0. */
uint64_t proc_field(const char *text, const char *key, int base);
/* Whether the thread is waiting for something, such as input or a timer. */
bool proc_is_asleep(pid_t tid);
