#pragma once

#include "drivers/driver.hpp"

namespace benchdnn {

Driver concat_driver();

} // namespace benchdnn
