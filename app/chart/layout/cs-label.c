#include "cs-label.h"

#include <math.h>

#define LARGE_TEXT 1.25

/* More than a picture has. */
#define MAX_KEPT 200

/* Shaping is most of a layout's time, and one frame has much the same words as the last. So each
 * thread keeps the latest texts of the context that it used last. They follow its changes. */
typedef struct {
  PangoContext *context; /* kept alive by the texts */
  GHashTable *links;     /* into `texts`, by role, width and text */
  GQueue texts;          /* of Text, the latest first */
} Kept;

typedef struct {
  char *key;
  PangoLayout *layout;
} Text;

static void
free_text(gpointer text)
{
  g_object_unref(((Text *)text)->layout);
  g_free(((Text *)text)->key);
  g_free(text);
}

static void
free_kept(gpointer kept)
{
  g_hash_table_unref(((Kept *)kept)->links);
  g_queue_clear_full(&((Kept *)kept)->texts, free_text);
  g_free(kept);
}

static Kept *
kept_for(PangoContext *context)
{
  static GPrivate key = G_PRIVATE_INIT(free_kept);
  Kept *kept = g_private_get(&key);

  if (!kept || kept->context != context) {
    kept = g_new(Kept, 1);
    *kept = (Kept){context, g_hash_table_new(g_str_hash, g_str_equal)};
    g_private_replace(&key, kept);
  }
  return kept;
}

static PangoLayout *
make_text(PangoContext *context, const char *text, CsTextRole role, int width)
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
  pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_width(layout, width);
  return layout;
}

/* `width` is in Pango's units, or -1 for one line. */
static PangoLayout *
share_text(PangoContext *context, const char *text, CsTextRole role, int width)
{
  Kept *kept = kept_for(context);
  g_autofree char *key = g_strdup_printf("%d %d %s", (int)role, width, text);
  GList *link = g_hash_table_lookup(kept->links, key);

  if (link) {
    g_queue_unlink(&kept->texts, link);
  } else {
    Text made = {g_steal_pointer(&key), make_text(context, text, role, width)};

    link = g_list_prepend(NULL, g_memdup2(&made, sizeof made));
    g_hash_table_insert(kept->links, made.key, link);
  }
  g_queue_push_head_link(&kept->texts, link);
  if (kept->texts.length > MAX_KEPT) {
    Text *oldest = g_queue_pop_tail(&kept->texts);

    g_hash_table_remove(kept->links, oldest->key);
    free_text(oldest);
  }
  return g_object_ref(((Text *)link->data)->layout);
}

CsLabel
cs_label_make(PangoContext *context, const char *text, CsTextRole role, double max_width)
{
  CsLabel label = {share_text(context, text, role, -1), role};
  int width = 0;
  int height = 0;

  pango_layout_get_pixel_size(label.text, &width, &height);
  if (width > max_width) {
    g_object_unref(label.text);
    label.text = share_text(context, text, role, (int)(MAX(max_width, 1) * PANGO_SCALE));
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
