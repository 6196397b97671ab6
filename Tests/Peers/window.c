// The window that launch times are compared with: a header bar, a sidebar and one row, in plain C.
// With any argument it has a screenful of pages and rows instead, as the window of a file does.
#include <gtk/gtk.h>

static GtkWidget *label(const char *text, const char *style) {
  GtkWidget *widget = gtk_label_new(text);
  gtk_label_set_xalign(GTK_LABEL(widget), 0);
  if (style) gtk_style_context_add_class(gtk_widget_get_style_context(widget), style);
  return widget;
}

static GtkWidget *header(void) {
  const char *icons[] = {"edit-find-symbolic", "edit-undo-symbolic", "edit-redo-symbolic"};
  GtkWidget *bar = gtk_header_bar_new();
  gtk_header_bar_set_title(GTK_HEADER_BAR(bar), "Preferences");
  gtk_header_bar_set_show_close_button(GTK_HEADER_BAR(bar), TRUE);
  for (guint i = 0; i < G_N_ELEMENTS(icons); i++)
    gtk_container_add(GTK_CONTAINER(bar), gtk_button_new_from_icon_name(icons[i], GTK_ICON_SIZE_BUTTON));
  gtk_header_bar_pack_end(GTK_HEADER_BAR(bar), gtk_button_new_from_icon_name("open-menu-symbolic", GTK_ICON_SIZE_BUTTON));
  return bar;
}

static GtkWidget *sidebar(void) {
  const char *pages[][2] = {{"Files", "folder-open-symbolic"}, {"Profile", "avatar-default-symbolic"},
                            {"Appearance", "applications-graphics-symbolic"}, {"Editing", "document-edit-symbolic"},
                            {"Server", "network-server-symbolic"}};
  GtkWidget *list = gtk_list_box_new();
  gtk_widget_set_size_request(list, 190, -1);
  for (guint i = 0; i < G_N_ELEMENTS(pages); i++) {
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 10);
    gtk_container_set_border_width(GTK_CONTAINER(row), 9);
    gtk_container_add(GTK_CONTAINER(row), gtk_image_new_from_icon_name(pages[i][1], GTK_ICON_SIZE_MENU));
    gtk_container_add(GTK_CONTAINER(row), label(pages[i][0], NULL));
    gtk_container_add(GTK_CONTAINER(list), row);
  }
  return list;
}

static GtkWidget *page(void) {
  GtkWidget *texts = gtk_box_new(GTK_ORIENTATION_VERTICAL, 1), *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
  gtk_container_add(GTK_CONTAINER(texts), label("Open a Config File", NULL));
  gtk_container_add(GTK_CONTAINER(texts),
                    label("TOML, JSON, YAML or INI. You can also drop a file on this window", "dim-label"));
  gtk_box_pack_start(GTK_BOX(row), texts, TRUE, TRUE, 0);
  gtk_container_add(GTK_CONTAINER(row), gtk_button_new_with_label("Open…"));
  gtk_container_set_border_width(GTK_CONTAINER(row), 36);
  gtk_widget_set_valign(row, GTK_ALIGN_START);
  GtkWidget *scroller = gtk_scrolled_window_new(NULL, NULL), *column = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  gtk_container_add(GTK_CONTAINER(scroller), row);
  gtk_box_pack_start(GTK_BOX(column), scroller, TRUE, TRUE, 0);
  gtk_container_add(GTK_CONTAINER(column), label("~/.config/knobs/config.toml", "dim-label"));
  return column;
}

static GtkWidget *scrolling(GtkWidget *child, int width) {
  GtkWidget *scroller = gtk_scrolled_window_new(NULL, NULL);
  gtk_widget_set_size_request(scroller, width, -1);
  gtk_container_add(GTK_CONTAINER(scroller), child);
  return scroller;
}

static GtkWidget *full_sidebar(void) {
  GtkWidget *list = gtk_list_box_new();
  for (int i = 0; i < 16; i++) {
    GtkWidget *title = label(g_strdup_printf("Section %d", i), NULL);
    g_object_set(title, "margin", 10, NULL);
    gtk_container_add(GTK_CONTAINER(list), title);
  }
  return scrolling(list, 190);
}

static void add_button(GtkWidget *row, const char *icon) {
  GtkWidget *button = gtk_button_new();
  gtk_container_add(GTK_CONTAINER(button), gtk_image_new_from_icon_name(icon, GTK_ICON_SIZE_BUTTON));
  gtk_container_add(GTK_CONTAINER(row), button);
}

// Texts, numbers and switches, with the buttons that Knobs has beside them.
static GtkWidget *full_page(void) {
  GtkWidget *column = gtk_box_new(GTK_ORIENTATION_VERTICAL, 18);
  for (int i = 0; i < 9; i++) {
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    gtk_box_pack_start(GTK_BOX(row), label(g_strdup_printf("Key %d", i), NULL), TRUE, TRUE, 0);
    add_button(row, "document-revert-symbolic");
    GtkWidget *control = i % 4 == 2 ? gtk_switch_new() : g_object_new(GTK_TYPE_ENTRY, "text", "some text", NULL);
    gtk_container_add(GTK_CONTAINER(row), control);
    if (i % 2) {
      add_button(row, "list-remove-symbolic");
      add_button(row, "list-add-symbolic");
    }
    add_button(row, "view-more-symbolic");
    gtk_container_add(GTK_CONTAINER(column), row);
  }
  return scrolling(column, -1);
}

static void activate(GtkApplication *application, gpointer is_full) {
  GtkWidget *window = gtk_application_window_new(application), *body = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
  gtk_window_set_default_size(GTK_WINDOW(window), 920, 660);
  gtk_window_set_titlebar(GTK_WINDOW(window), header());
  gtk_container_add(GTK_CONTAINER(body), is_full ? full_sidebar() : sidebar());
  gtk_box_pack_start(GTK_BOX(body), is_full ? full_page() : page(), TRUE, TRUE, 0);
  gtk_container_add(GTK_CONTAINER(window), body);
  gtk_widget_show_all(window);
}

int main(int count, char **arguments) {
  GtkApplication *application = gtk_application_new("org.knobs.Peer", G_APPLICATION_NON_UNIQUE);
  g_signal_connect(application, "activate", G_CALLBACK(activate), GINT_TO_POINTER(count > 1));
  return g_application_run(G_APPLICATION(application), 0, NULL);
}
