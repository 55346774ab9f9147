#include "accuracy/mpfr.hpp"
#include "drivers/problem.hpp"

namespace benchdnn {

constexpr const char *reason = "f64 needs MPFR and mpreal.h, which this build lacks: install "
                               "libmpfrc++-dev and configure again";

lanewise::reference::WideType mpfr_type() { throw Skip(reason); }

std::vector<double> closest_to_right_angles() { throw Skip(reason); }

} // namespace benchdnn
