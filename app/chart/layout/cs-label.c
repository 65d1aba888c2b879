#include "cs-label.h"

#include <math.h>

#define LARGE_TEXT 1.25

/* Several pictures' worth. */
#define MAX_KEPT 1000

/* Shaping is most of a layout's time, and one frame has much the same words as the last. So each
 * thread keeps the unwrapped texts of the context that it used last. They follow its changes. */
typedef struct {
  PangoContext *context; /* kept alive by the texts */
  GHashTable *texts;     /* of PangoLayout, by role and text */
} Kept;

static void
free_kept(gpointer kept)
{
  g_hash_table_unref(((Kept *)kept)->texts);
  g_free(kept);
}

static GHashTable *
kept_texts(PangoContext *context)
{
  static GPrivate key = G_PRIVATE_INIT(free_kept);
  Kept *kept = g_private_get(&key);

  if (!kept || kept->context != context || g_hash_table_size(kept->texts) >= MAX_KEPT) {
    kept = g_new(Kept, 1);
    *kept = (Kept){context, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_object_unref)};
    g_private_replace(&key, kept);
  }
  return kept->texts;
}

static PangoLayout *
make_text(PangoContext *context, const char *text, CsTextRole role)
{
  PangoAttrList *attributes = pango_attr_list_new();
  PangoLayout *layout = pango_layout_new(context);

  if (role <= CS_TEXT_TITLE || role == CS_TEXT_STRONG)
    pango_attr_list_insert(attributes, pango_attr_weight_new(PANGO_WEIGHT_BOLD));
  if (role != CS_TEXT_TITLE && role != CS_TEXT_PROSE)
    pango_attr_list_insert(
        attributes, pango_attr_scale_new(role == CS_TEXT_HEADLINE ? LARGE_TEXT : CS_SMALL_TEXT));
  if (role == CS_TEXT_STRUCK)
    pango_attr_list_insert(attributes, pango_attr_strikethrough_new(TRUE));
  pango_layout_set_attributes(layout, attributes);
  pango_attr_list_unref(attributes);
  pango_layout_set_text(layout, text, -1);
  return layout;
}

static PangoLayout *
share_text(PangoContext *context, const char *text, CsTextRole role)
{
  GHashTable *texts = kept_texts(context);
  g_autofree char *key = g_strconcat((char[]){(char)('0' + role), 0}, text, NULL);
  PangoLayout *layout = g_hash_table_lookup(texts, key);

  if (!layout) {
    layout = make_text(context, text, role);
    g_hash_table_insert(texts, g_steal_pointer(&key), layout);
  }
  return g_object_ref(layout);
}

CsLabel
cs_label_make(PangoContext *context, const char *text, CsTextRole role, double max_width)
{
  CsLabel label = {share_text(context, text, role), role};
  int width = 0;
  int height = 0;

  pango_layout_get_pixel_size(label.text, &width, &height);
  if (width > max_width) {
    g_object_unref(label.text);
    label.text = make_text(context, text, role);
    pango_layout_set_wrap(label.text, PANGO_WRAP_WORD_CHAR);
    pango_layout_set_width(label.text, (int)(MAX(max_width, 1) * PANGO_SCALE));
    pango_layout_get_pixel_size(label.text, &width, &height);
  }
  label.box = (CsRect){0, 0, width, height};
  return label;
}

void
cs_label_turn_upright(CsLabel *label)
{
  label->is_upright = TRUE;
  label->box = (CsRect){0, 0, label->box.height, label->box.width};
}

void
cs_label_anchor(CsLabel *label, double x, double y, double across, double down)
{
  label->box.x = round(x - across * label->box.width);
  label->box.y = round(y - down * label->box.height);
}

void
cs_label_clear(CsLabel *label)
{
  g_clear_object(&label->text);
}

gboolean
cs_rects_overlap(const CsRect *a, const CsRect *b)
{
  return a->x < b->x + b->width && b->x < a->x + a->width && a->y < b->y + b->height &&
         b->y < a->y + a->height;
}

gboolean
cs_rect_contains(const CsRect *rect, double x, double y)
{
  return x >= rect->x && x <= rect->x + rect->width && y >= rect->y && y <= rect->y + rect->height;
}
