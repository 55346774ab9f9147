#pragma once

#include "drivers/driver.hpp"

namespace benchdnn {

Driver softmax_driver();

} // namespace benchdnn
