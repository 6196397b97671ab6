// GLib and GIO, with functions for the macros and variadics that Swift cannot see. GIO is linked only along with GTK.
#pragma once

#include <gio/gio.h>
#include <glib-unix.h>
#include <libintl.h>
#include <malloc.h>
#include <sys/file.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <sys/xattr.h>

static inline guint64 knobs_file_size_limit(void) {
  struct rlimit limit;
  return getrlimit(RLIMIT_FSIZE, &limit) == 0 ? limit.rlim_cur : G_MAXUINT64;
}

// A writer that comes while the lease is held makes the kernel send a signal. SIGURG, unlike the usual one, is ignored.
static inline gboolean knobs_can_take_read_lease(int descriptor) {
  const int set_signal = 10, set_lease = 1024;  // F_SETSIG and F_SETLEASE, which need _GNU_SOURCE
  return fcntl(descriptor, set_signal, SIGURG) == 0 && fcntl(descriptor, set_lease, F_RDLCK) == 0 &&
         fcntl(descriptor, set_lease, F_UNLCK) == 0;
}

// A file that needs no folder, and is closed by exec.
static inline int knobs_make_memory_file(void) { return syscall(SYS_memfd_create, "knobs", 1); }

// Unlike waitpid, this leaves the child to be waited for.
static inline gboolean knobs_has_ended(GPid child, gboolean blocks) {
  siginfo_t report = {0};
  while (waitid(P_PID, child, &report, WEXITED | WNOWAIT | (blocks ? 0 : WNOHANG)) != 0) {
    if (errno != EINTR) return TRUE;
  }
  return report.si_pid != 0;
}

// For a child: a session of its own, which the terminal's signals do not reach, and SIGKILL when its parent ends.
static inline void knobs_enter_contained_session(void) {
  setsid();
  prctl(PR_SET_PDEATHSIG, SIGKILL);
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
static inline GApplicationFlags knobs_application_flags(gboolean unique, gboolean takes_arguments) {
  return (unique ? 0 : G_APPLICATION_NON_UNIQUE) | (takes_arguments ? G_APPLICATION_HANDLES_COMMAND_LINE : 0);
}
