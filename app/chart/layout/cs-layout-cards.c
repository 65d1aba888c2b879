/* The row of cards above the panels. */
#include "cs-placement.h"

#include <math.h>

/* In lines of small text. */
#define CARD_GAP 0.6
#define PADDING 0.6
#define BAR_HEIGHT 0.6

/* What wraps is decided by the width alone, so that the plots stay still while the figures move. */
#define WIDTH_FOR_ONE_ROW 17

/* Returns where it ends. */
static double
place_card(CsLayout *layout, CsCardLayout *out)
{
  const CsCard *card = out->card;
  double gap = CS_GAP * layout->line / 2;
  double left = out->frame.x + round(PADDING * layout->line);
  double width = out->frame.width - 2 * (left - out->frame.x);
  gboolean is_one_row = width >= WIDTH_FOR_ONE_ROW * layout->line;
  CsLabel value = cs_label_make(layout->context, card->value, CS_TEXT_HEADLINE, width);
  CsLabel name = cs_label_make(layout->context, card->label, CS_TEXT_STRONG,
                               is_one_row ? width - value.box.width - gap : width);
  double row = MAX(name.box.height, is_one_row ? value.box.height : 0);
  double y = out->frame.y + gap + 1;

  name.hue = &card->hue;
  cs_layout_place(layout, name, left, y + row / 2, 0, 0.5);
  if (is_one_row)
    cs_layout_place(layout, value, left + width, y + row / 2, 1, 0.5);
  else
    row += cs_layout_place(layout, value, left, y + row, 0, 0).height;
  y += row;
  if (card->is_split) {
    y += gap / 2;
    out->bar = (CsRect){left, round(y), width, round(BAR_HEIGHT * layout->line)};
    y += out->bar.height + gap;
  }

  CsLabel detail = cs_label_make(layout->context, card->detail, CS_TEXT_BODY, width);
  double least = (card->is_split && !is_one_row ? 2 : 1) * layout->line;
  cs_layout_place(layout, detail, left, y, 0, 0);
  return ceil(y + MAX(detail.box.height, least) + gap + 1);
}

double
cs_layout_place_cards(CsLayout *layout, const CsFigure *figure, double margin, double top)
{
  double gap = round(CARD_GAP * layout->line);
  double pitch = floor((layout->width - 2 * margin + gap) / MAX(figure->n_cards, 1));
  double bottom = top;

  layout->n_cards = figure->n_cards;
  for (guint i = 0; i < layout->n_cards; i++) {
    layout->cards[i] = (CsCardLayout){&figure->cards[i], {margin + i * pitch, top, pitch - gap}};
    double end = place_card(layout, &layout->cards[i]);

    bottom = MAX(bottom, end);
  }
  for (guint i = 0; i < layout->n_cards; i++)
    layout->cards[i].frame.height = bottom - top;
  return layout->n_cards > 0 ? bottom + margin : top;
}
