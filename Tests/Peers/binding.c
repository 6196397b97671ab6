// Prints the nanoseconds of one update between two objects that g_object_bind_property keeps in step.
#include <glib-object.h>
#include <stdio.h>

typedef struct {
  GObject parent;
  int value;
} Model;
typedef GObjectClass ModelClass;
G_DEFINE_TYPE(Model, model, G_TYPE_OBJECT)

static GParamSpec *property;

static void set_value(Model *model, int value) {
  if (model->value == value) return;
  model->value = value;
  g_object_notify_by_pspec(G_OBJECT(model), property);
}

static void set(GObject *object, guint id, const GValue *value, GParamSpec *spec) {
  set_value((Model *)object, g_value_get_int(value));
}

static void get(GObject *object, guint id, GValue *value, GParamSpec *spec) {
  g_value_set_int(value, ((Model *)object)->value);
}

static void model_init(Model *model) {}

static void model_class_init(ModelClass *class) {
  class->set_property = set;
  class->get_property = get;
  property = g_param_spec_int("value", NULL, NULL, 0, G_MAXINT, 0, G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY);
  g_object_class_install_property(class, 1, property);
}

int main(void) {
  const int count = 1000000;
  Model *models[] = {g_object_new(model_get_type(), NULL), g_object_new(model_get_type(), NULL)};
  g_object_bind_property(models[0], "value", models[1], "value", G_BINDING_BIDIRECTIONAL);
  gint64 start = g_get_monotonic_time();
  for (int i = 1; i <= count; i++) set_value(models[i % 2], i);
  printf("%f\n", (g_get_monotonic_time() - start) * 1000.0 / count);
  return models[0]->value != models[1]->value;
}
