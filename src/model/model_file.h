#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <vector>

#include "model/archive.h"

// Every model has the entries "kind" ("stream" or "clips"), "method" and "classes".
namespace kinarc {

std::vector<std::byte> encode_model(const Archive& archive);
/// Throws Error if the bytes are not a model, or are damaged, truncated or of a newer format.
Archive decode_model(std::span<const std::byte> bytes);

void write_model_file(const Archive& archive, const std::filesystem::path& path);
Archive read_model_file(const std::filesystem::path& path);

/// Whether the file begins as a model does.
bool is_model_file(const std::filesystem::path& path);

}  // namespace kinarc
