#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "kinarc/clips.h"
#include "reproduce/msrc12_protocol.h"

// What the papers' experiments on clips share.
namespace kinarc::cli {

/// Every file below a folder, sorted.
std::vector<std::filesystem::path> files_below(const std::filesystem::path& folder);

/// A table of offline CuDi3D and the default method on the same folds, under the paper's figure.
std::string offline_table(std::span<const ClipSource> clips, const ClipFolds& folds, double paper,
                          std::uint64_t seed, const WorkOptions& work);

/// The CuDi3D paper's table 3.
std::string msrc12_clip_table(std::span<const msrc12::Modality> modalities, std::uint64_t seed,
                              const WorkOptions& work);

}  // namespace kinarc::cli
