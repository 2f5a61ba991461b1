#pragma once

#include <filesystem>
#include <memory>
#include <vector>

#include "io/formats.h"

// OpenPose writes a file for each frame, so its recording is a folder.
namespace kinarc::io {

extern const Format kOpenPoseFolderFormat;

/// The folder's frames, in the order of their numbers; none if it is not OpenPose's.
std::vector<std::filesystem::path> openpose_frames_in(const std::filesystem::path& folder);

/// Throws Error if the files are of more than one video.
std::unique_ptr<Source> open_openpose_frames(Input& first, std::vector<std::filesystem::path> files,
                                             const ReadOptions& options);

}  // namespace kinarc::io
