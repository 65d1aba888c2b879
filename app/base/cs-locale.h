/* Follows the user's language and number forms. */
#pragma once

/* Call first in main(). COPYSCOPE_LOCALE_DIR replaces the installed translations' folder. */
void cs_locale_init(void);
