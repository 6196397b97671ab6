// GLib and GIO, with functions for the macros and variadics that Swift cannot see. GIO is linked only along with GTK.
#pragma once

#include <dlfcn.h>
#include <gio/gio.h>
#include <glib-unix.h>
#include <libintl.h>
#include <malloc.h>
#include <sys/file.h>
#include <sys/mman.h>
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
// A daemon that it starts stays its descendant.
static inline void knobs_enter_contained_session(void) {
  setsid();
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  prctl(PR_SET_CHILD_SUBREAPER, 1);
}

static inline void knobs_keep_freed_memory(void) {
  mallopt(M_MMAP_THRESHOLD, 4 << 20);
  mallopt(M_TOP_PAD, 4 << 20);
}

// Only advice, which a kernel without huge pages ignores. A block that does not fit makes the heap grow.
static inline void knobs_grow_heap_in_huge_pages(size_t size) {
  mallopt(M_TOP_PAD, size);
  char *start = sbrk(0);
  char *volatile block = malloc(mallinfo2().keepcost + 4096);
  char *end = sbrk(0);
  free(block);
  if (end > start) madvise(start, end - start, MADV_HUGEPAGE);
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

// Its own header is for those who write a backend.
GSettingsBackend *g_settings_backend_get_default(void);

// The functions of GIO and GObject that a program without GTK calls. It loads them only when it needs one.
#define KNOBS_GIO_FUNCTIONS(X)                                                                                        \
  X(g_object_class_list_properties) X(g_object_get) X(g_object_unref) X(g_param_spec_get_blurb)                       \
  X(g_param_spec_get_default_value) X(g_settings_backend_get_default) X(g_settings_get_child)                         \
  X(g_settings_get_default_value) X(g_settings_get_user_value) X(g_settings_is_writable) X(g_settings_new_full)       \
  X(g_settings_reset) X(g_settings_schema_get_key) X(g_settings_schema_get_path) X(g_settings_schema_has_key)         \
  X(g_settings_schema_key_get_description) X(g_settings_schema_key_get_range) X(g_settings_schema_key_get_summary)    \
  X(g_settings_schema_key_get_value_type) X(g_settings_schema_key_range_check) X(g_settings_schema_key_unref)         \
  X(g_settings_schema_list_children) X(g_settings_schema_list_keys) X(g_settings_schema_source_get_default)           \
  X(g_settings_schema_source_list_schemas) X(g_settings_schema_source_lookup) X(g_settings_schema_unref)              \
  X(g_settings_set_value) X(g_settings_sync) X(g_signal_connect_data) X(g_signal_handler_disconnect)                  \
  X(g_strdup_value_contents) X(g_type_class_ref) X(g_type_fundamental) X(g_type_name) X(g_type_name_from_instance)    \
  X(g_value_get_string)

#define KNOBS_GIO_POINTER(name) __typeof__(name) *name;
typedef struct {
  KNOBS_GIO_FUNCTIONS(KNOBS_GIO_POINTER)
} KnobsGIO;

#define KNOBS_GIO_LOOKUP(name) &&(gio->name = dlsym(library, #name))
static inline gboolean knobs_load_gio(KnobsGIO *gio) {
  void *library = dlopen("libgio-2.0.so.0", RTLD_LAZY);
  return library KNOBS_GIO_FUNCTIONS(KNOBS_GIO_LOOKUP);
}

static inline GSettingsSchema *knobs_schema_of(KnobsGIO gio, GSettings *settings) {
  GSettingsSchema *schema = NULL;
  gio.g_object_get(settings, "settings-schema", &schema, NULL);
  return schema;
}

// The library's own functions come first, since this program may have another version of it.
static inline GType knobs_load_type(const char *library, const char *function) {
  const int deep_binding = 8;  // RTLD_DEEPBIND, which needs _GNU_SOURCE
  void *handle = dlopen(library, RTLD_LAZY | deep_binding);
  GType (*get_type)(void) = handle ? dlsym(handle, function) : NULL;
  return get_type ? get_type() : 0;
}
