/* What other tools call a metric. Such a name is only ever answered with ours, so that scripts and
 * reports have one name for each figure. */
#ifndef CMX_CLI_SYNONYMS_H
#define CMX_CLI_SYNONYMS_H

#include "base/buffer.h"

/* Whether we have a name for one such as "f1_macro" or "AUROC". `ours` then holds it. */
bool synonyms_translate(Buffer *ours, Text name);

#endif
