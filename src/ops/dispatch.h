// The formulas of an operation of any family.
#pragma once

#include "ops/op_id.h"
#include "ops/operation.h"

namespace lanewise::ops {

Value forward(OpId op, const Arguments &arguments);
/// dy times the derivative by argument number `by`.
Value gradient(OpId op, const Arguments &arguments, int by, Value dy);

} // namespace lanewise::ops
