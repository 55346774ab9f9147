#include "support/settings.h"

#include <gtest/gtest.h>
#include <iostream>

int main(int argc, char **argv) {
    using namespace lanewise::test;
    // A child then starts afresh, with no threads, no kernels and its environment still unread.
    testing::GTEST_FLAG(death_test_style) = "threadsafe";
    testing::InitGoogleTest(&argc, argv);

    // The library would fall back to a lower level, and the tests would pass on the wrong code.
    if (tested_level() > cpu_level()) {
        std::cout << "Skipped: this CPU lacks " << level_names[tested_level()] << '\n';
        return 77;
    }
    return RUN_ALL_TESTS();
}
