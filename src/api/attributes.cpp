#include "api/attributes.h"

#include "api/status.h"
#include "core/error.h"

using namespace lanewise;

lw_status lw_attr_create(lw_attr **attr) {
    return api::guarded([&] {
        lw_attr *&result = required(attr, "attr");
        result = new lw_attr;
    });
}

void lw_attr_destroy(lw_attr *attr) { delete attr; }

lw_status lw_attr_set_zero_masked_rows(lw_attr *attr, int enabled) {
    return api::guarded([&] { required(attr, "attr").zeroes_masked_rows = enabled != 0; });
}
