/* The session's hunt as pages, for a front that has no panes. Findings and routes are choices. */
#pragma once

struct session;

/* What was accepted and tried, the findings, and the ways to the dangerous objects. */
void hunt_pages_show_all(struct session *session);
void hunt_pages_show_accepts(struct session *session);
/* The objects that match the words. With "", the findings, and the objects that routes start from.
 */
void hunt_pages_show_routes(struct session *session, const char *words);
