#include "base/wide.h"

bool wide_is_on;
