#pragma once

#include <gtest/gtest.h>
#include <iostream>
#include <unistd.h>

/// Runs statements in a fresh process, where the library has not read its environment yet. They may
/// use EXPECT, and their standard error must match `pattern`.
#define EXPECT_IN_CHILD(pattern, ...)                                                              \
    EXPECT_EXIT(lanewise::test::run_as_child([&] { __VA_ARGS__; }), testing::ExitedWithCode(0),    \
                pattern)

namespace lanewise::test {

/// GoogleTest's printer is silent in a child, but it shows a failed child's standard error.
template <class Body>
[[noreturn]] void run_as_child(Body body) {
    body();
    const auto &result = *testing::UnitTest::GetInstance()->current_test_info()->result();
    for (int part = 0; part < result.total_part_count(); ++part)
        std::cerr << result.GetTestPartResult(part);
    _exit(result.Failed() ? 1 : 0);
}

} // namespace lanewise::test
