#pragma once

#include "core/tensor_desc.h"

namespace lanewise {

/// Sets the strides and blocks of `desc`, whose type and shape are filled in, from a oneDNN tag.
///
/// A tag lists the axes from the outermost to the innermost, a capital marking one that has blocks,
/// and then the blocks: "aBcd16b". Axes are called a, b, c, ..., with x for all that are not
/// named, or by their roles: "nChw16c", "oihw", "tnc".
void apply_tag(TensorDesc &desc, std::string_view tag);

} // namespace lanewise
