/* What the items of a policy's lists may be. Each is an item_check_fn. */
#pragma once

#include "base/error.h"

/* A Python name, or several joined by dots. */
bool check_dotted_name(const char *item, struct error *error);
/* One name: imports are judged by their first dotted part. */
bool check_top_module(const char *item, struct error *error);
/* One of those in the operator module. */
bool check_getter(const char *item, struct error *error);
/* A builtin that a profile can grant. */
bool check_grantable(const char *item, struct error *error);
bool check_audit_event(const char *item, struct error *error);
/* Two or more names joined by dots. */
bool check_member(const char *item, struct error *error);
/* An amount above 0 in Kubernetes' spelling, such as 512Mi or 500m. */
bool check_quantity(const char *item, struct error *error);
bool check_stage(const char *item, struct error *error);
bool check_no_stage(const char *item, struct error *error);
bool check_rule_id(const char *item, struct error *error);
bool check_pattern(const char *item, struct error *error);
/* An absolute path, or $python. */
bool check_path(const char *item, struct error *error);
bool check_write_right(const char *item, struct error *error);
/* A system call's name, or its narrow form such as clone:thread. */
bool check_syscall(const char *item, struct error *error);

/* Its bytes or cores; 0 if it is not one. */
double quantity_value(const char *text);

/* The names for landlock.write_rights, each at the position of its bit in the kernel's mask. */
#define WRITE_RIGHT_BITS 15
extern const char *const write_right_names[WRITE_RIGHT_BITS];
