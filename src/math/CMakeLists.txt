lanewise_layer(math USES ir SOURCES
    exp.cpp gelu.cpp polynomial.cpp sigmoid.cpp softplus.cpp tanh.cpp)
