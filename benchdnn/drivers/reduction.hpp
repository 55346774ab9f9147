#pragma once

#include "drivers/driver.hpp"

namespace benchdnn {

Driver reduction_driver();

} // namespace benchdnn
