#include "libraries/onednn.hpp"

#include <cstdio>

namespace benchdnn {

CreatePrimitive prepare_onednn(std::string_view /*lanewise_impl*/) {
    [[maybe_unused]] static const int warned_once =
        std::fputs("benchdnn: built without oneDNN, so --peer=onednn has no effect\n", stderr);
    return nullptr;
}

} // namespace benchdnn
