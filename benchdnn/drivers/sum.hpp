#pragma once

#include "drivers/driver.hpp"

namespace benchdnn {

Driver sum_driver();

} // namespace benchdnn
