// A GTK module that prints the time of a program's first frame and its resident memory then, and ends it.
#include <gtk/gtk.h>
#include <stdio.h>
#include <unistd.h>

static void report(void) {
  gdk_display_sync(gdk_display_get_default());
  gint64 now = g_get_monotonic_time();
  long size = 0, resident = 0;
  FILE *memory = fopen("/proc/self/statm", "r");
  if (!memory || fscanf(memory, "%ld %ld", &size, &resident) != 2) _exit(1);
  dprintf(STDOUT_FILENO, "%" G_GINT64_FORMAT " %ld\n", now, resident * sysconf(_SC_PAGESIZE));
  _exit(0);
}

static void painted(GdkFrameClock *clock, GtkWidget *window) {
  if (g_object_get_data(G_OBJECT(window), "drawn")) report();
}

static gboolean drawn(GtkWidget *window) {
  g_object_set_data(G_OBJECT(window), "drawn", window);
  return FALSE;
}

static gboolean mapped(GSignalInvocationHint *hint, guint count, const GValue *values, gpointer data) {
  GtkWidget *widget = g_value_get_object(values);
  if (!GTK_IS_WINDOW(widget)) return TRUE;
  g_signal_connect_after(widget, "draw", G_CALLBACK(drawn), NULL);
  g_signal_connect(gtk_widget_get_frame_clock(widget), "after-paint", G_CALLBACK(painted), widget);
  return FALSE;
}

void gtk_module_init(int *count, char ***arguments) {
  g_type_class_ref(GTK_TYPE_WIDGET);
  g_signal_add_emission_hook(g_signal_lookup("map", GTK_TYPE_WIDGET), 0, mapped, NULL, NULL);
}
