#pragma once

#include "frame/arguments.h"
#include "kinarc/io.h"

namespace kinarc::cli {

/// The flags for what a file cannot say about itself.
void add_read_flags(Arguments& arguments, ReadOptions& options);

/// Throws Error if a file is given twice: validation would then test on what it trained on.
void require_each_once(std::vector<std::filesystem::path> paths,
                       const std::vector<std::filesystem::path>& more = {});

}  // namespace kinarc::cli
