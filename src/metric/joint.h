/* What only paired records can tell: how the outcomes of two models go together, and the records
 * on which they part. */
#ifndef CMX_METRIC_JOINT_H
#define CMX_METRIC_JOINT_H

#include "metric/rival.h"

/* Our results know their rivals. One whose records are not exactly its rival's is left unpaired. */
void joint_gather(const Model *ours, const Model *rival);

#endif
