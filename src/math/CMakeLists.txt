lanewise_layer(math USES ir SOURCES
    circular.cpp elu.cpp erf.cpp exp.cpp expm1.cpp gelu.cpp hard.cpp hyperbolic.cpp
    inverse_circular.cpp inverse_hyperbolic.cpp log.cpp mish.cpp piecewise.cpp polynomial.cpp pow.cpp
    quadrant.cpp scientific.cpp sigmoid.cpp softplus.cpp tanh.cpp)
