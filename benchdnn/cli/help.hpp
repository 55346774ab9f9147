#pragma once

#include <string>

namespace benchdnn {

// What --help prints.
std::string help_text();

} // namespace benchdnn
