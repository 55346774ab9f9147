// The passes from program to program. None changes the bits of a result.
#pragma once

#include "jit/ir/program.h"
#include "jit/ir/target.h"

namespace lanewise::jit {

/// Rewrites what the target has no instruction for, or has a cheaper one for.
Program legalise(const Program &program, const Target &target);

/// Drops the nodes that no write depends on.
Program remove_dead_code(Program program);

/// A pointer that a kernel moves from row to row: that of one of the caller's streams, some rows
/// back.
struct Cursor {
    int stream;
    int lag;
};

/// Gives the program a stream for each cursor that it needs. Those that its loops use come first.
std::vector<Cursor> assign_cursors(Program &program);

/// If the program's rows overlap, appends a stage that is all the others at once, each on its own
/// row. Its setup is what was the finish. Call after `assign_cursors`.
Program overlap_rows(Program program);

} // namespace lanewise::jit
