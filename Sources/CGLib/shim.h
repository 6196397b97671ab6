// GLib and GIO, with functions for the macros and variadics that Swift cannot see. GIO is linked only along with GTK.
#pragma once

#include <gio/gio.h>
#include <glib-unix.h>
#include <libintl.h>
#include <malloc.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/xattr.h>

static inline guint64 knobs_file_size_limit(void) {
  struct rlimit limit;
  return getrlimit(RLIMIT_FSIZE, &limit) == 0 ? limit.rlim_cur : G_MAXUINT64;
}

static inline void knobs_keep_freed_memory(void) {
  mallopt(M_MMAP_THRESHOLD, 4 << 20);
  mallopt(M_TOP_PAD, 4 << 20);
}

static inline void knobs_warn(const char *message) { g_log("Knobs", G_LOG_LEVEL_WARNING, "%s", message); }

static inline GType knobs_type_boolean(void) { return G_TYPE_BOOLEAN; }
static inline GType knobs_type_string(void) { return G_TYPE_STRING; }
static inline GType knobs_type_int(void) { return G_TYPE_INT; }

static inline gboolean knobs_instance_is(gpointer instance, GType type) {
  return G_TYPE_CHECK_INSTANCE_TYPE(instance, type);
}

static inline const char *knobs_instance_type_name(gpointer instance) { return G_OBJECT_TYPE_NAME(instance); }

// GLib 2.74 renamed this flag and deprecated the old name.
static inline GApplicationFlags knobs_application_flags(gboolean unique) {
  return unique ? (GApplicationFlags)0 : G_APPLICATION_NON_UNIQUE;
}
