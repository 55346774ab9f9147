#pragma once

#include "drivers/driver.hpp"

namespace benchdnn {

Driver lnorm_driver();

} // namespace benchdnn
