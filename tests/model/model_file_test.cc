#include "model/model_file.h"

#include <gmock/gmock.h>

#include <cmath>

#include "kinarc/error.h"
#include "kinarc/model.h"
#include "support/files.h"

namespace kinarc {
namespace {

using testing::AllOf;
using testing::HasSubstr;

Archive sample() {
  Archive archive;
  archive.put("floats", std::vector{1.5F, -0.0F, 3e38F});
  archive.put("integers", std::vector{-7, 2'000'000'000});
  archive.put("shorts", std::vector<std::int16_t>{-32768, 5, 6});
  archive.put("texts", std::vector<std::string>{"手を振る", "", std::string("a\0b", 3)});
  archive.put("nothing", std::vector<float>());
  return archive;
}

template <typename Job>
std::string error_of(Job job) {
  try {
    job();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

TEST(ModelFile, KeepsEveryEntry) {
  test::TemporaryFolder folder;
  write_model_file(sample(), folder / "m");
  EXPECT_EQ(read_model_file(folder / "m").entries(), sample().entries());
  EXPECT_TRUE(is_model_file(folder / "m"));
  EXPECT_THAT(folder.names(), testing::ElementsAre("m"));
}

TEST(ModelFile, NoticesAnyChangedByte) {
  const std::vector<std::byte> bytes = encode_model(sample());
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    std::vector<std::byte> damaged = bytes;
    damaged[i] ^= std::byte{1};
    EXPECT_THROW(decode_model(damaged), Error) << i;
  }
}

TEST(ModelFile, SaysWhenItIsTruncated) {
  const std::vector<std::byte> bytes = encode_model(sample());
  for (std::size_t size = 8; size < bytes.size(); ++size) {
    EXPECT_THAT(error_of([&] { decode_model(std::span(bytes).first(size)); }),
                HasSubstr("truncated"));
  }
}

TEST(ModelFile, SaysWhenItIsNewer) {
  std::vector<std::byte> bytes = encode_model(sample());
  bytes[8] = std::byte{2};
  EXPECT_THAT(error_of([&] { decode_model(bytes); }), HasSubstr("format 2, from a newer kinarc"));
}

TEST(ModelFile, NamesAFileThatIsNoModel) {
  test::TemporaryFolder folder;
  for (const char* content : {"", "time,head_x,head_y\n0,1,2\n0.1,1,2\n0.2,1,2\n"}) {
    const auto path = folder.write("a.csv", content);
    EXPECT_THAT(error_of([&] { Model::load(path); }),
                AllOf(HasSubstr("a.csv"), HasSubstr("not a kinarc model")));
  }
  EXPECT_THAT(error_of([&] { Model::load(folder / "absent"); }),
              HasSubstr("absent: cannot be read"));
}

TEST(Archive, RefusesWhatALoaderDoesNotExpect) {
  Archive archive = sample();
  archive.put_integer("count", 9);
  EXPECT_EQ(archive.integer("count", 0, 9), 9);
  EXPECT_THROW((void)archive.integer("count", 0, 8), Error);
  EXPECT_THROW((void)archive.floats("floats", 4), Error);
  EXPECT_THROW((void)archive.floats("integers"), Error);
  EXPECT_THROW((void)archive.text("absent"), Error);
  EXPECT_THROW(archive.put_number("bad", NAN), Error);
}

}  // namespace
}  // namespace kinarc
