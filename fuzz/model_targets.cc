#define XXH_INLINE_ALL
#include <fuzzer/FuzzedDataProvider.h>
#include <xxhash.h>

#include <array>
#include <cstdlib>
#include <cstring>
#include <set>

#include "fuzz/targets.h"
#include "kinarc/clips.h"
#include "kinarc/detector.h"
#include "model/model_file.h"
#include "synthetic/performer.h"

namespace kinarc::fuzz {
namespace {

/// A model that loads must also run.
void load_and_run(std::span<const std::byte> bytes) {
  static const Recording recording = [] {
    synthetic::Performer performer;
    performer.perform(synthetic::gesture_names().front());
    return performer.recording();
  }();
  const Track& track = recording.tracks.front();
  if (decode_model(bytes).text("kind") == "clips") {
    const ClipModel model = ClipModel::from_bytes(bytes);
    static_cast<void>(model.describe());
    static_cast<void>(model.classify({recording.rig, track}));
    return;
  }
  const Model model = Model::from_bytes(bytes);
  static_cast<void>(model.describe());
  Detector detector(model, recording.rig, {.progress = true});
  for (std::size_t frame = 0; frame < track.times.size(); ++frame) {
    detector.push(track.times[frame], track.frame(frame));
  }
  detector.finish();
}

std::vector<Archive> read_sound_models() {
  const char* folder = std::getenv("KINARC_FUZZ_MODELS");
  const std::set<std::filesystem::path> paths(
      std::filesystem::directory_iterator(folder != nullptr ? folder : "models"), {});
  std::vector<Archive> models;
  models.reserve(paths.size());
  for (const std::filesystem::path& path : paths) models.push_back(read_model_file(path));
  return models;
}

template <typename Value>
void change(std::vector<Value>& values, FuzzedDataProvider& choices) {
  const auto place = choices.ConsumeIntegralInRange<std::size_t>(0, values.size());
  if (place == values.size() || choices.ConsumeIntegral<std::uint8_t>() < 32)
    values.resize(place + 1);
  if constexpr (std::is_same_v<Value, std::string>) {
    values[place] = choices.ConsumeRandomLengthString(12);
  } else if (choices.ConsumeBool()) {
    values[place] = static_cast<Value>(choices.ConsumeIntegralInRange<std::int16_t>(-2, 250));
  } else {
    choices.ConsumeData(&values[place], sizeof(Value));
  }
}

}  // namespace

void load_model_body(std::string_view bytes) {
  std::vector<std::byte> file = encode_model({});
  const std::array<std::uint64_t, 2> size_and_checksum = {bytes.size(),
                                                          XXH64(bytes.data(), bytes.size(), 0)};
  constexpr std::size_t kSignatureAndVersion = 16;
  file.resize(kSignatureAndVersion);
  for (const auto part : {std::span<const std::byte>(as_bytes(std::span(size_and_checksum))),
                          as_bytes(std::span(bytes))}) {
    file.insert(file.end(), part.begin(), part.end());
  }
  load_and_run(file);
}

void load_changed_model(std::string_view bytes) {
  static const std::vector<Archive> models = read_sound_models();
  FuzzedDataProvider choices(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
  Archive::Entries entries =
      models.at(choices.ConsumeIntegralInRange<std::size_t>(0, models.size() - 1)).entries();
  while (choices.remaining_bytes() > 0) {
    const auto entry = std::next(entries.begin(), choices.ConsumeIntegralInRange<std::ptrdiff_t>(
                                                      0, std::ssize(entries) - 1));
    std::visit([&](auto& values) { change(values, choices); }, entry->second);
  }
  Archive archive;
  for (auto& [name, values] : entries) archive.put(name, std::move(values));
  load_and_run(encode_model(archive));
}

}  // namespace kinarc::fuzz
