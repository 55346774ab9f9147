#pragma once

#include <lanewise/lanewise.h>

struct lw_attr {
    bool zeroes_masked_rows = false;
};
