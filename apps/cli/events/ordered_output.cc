#include "events/ordered_output.h"

#include <atomic>
#include <condition_variable>
#include <exception>
#include <map>
#include <mutex>
#include <string>

#include "base/parallel.h"

namespace kinarc::cli {
namespace {

class Sequencer {
 public:
  Sequencer(const TextSink& output, std::size_t max_held_bytes)
      : output_(output), max_held_bytes_(max_held_bytes) {}

  /// Once a failure has had its turn, this throws it, which stops the later jobs.
  void write(std::size_t job, std::string_view text) {
    std::unique_lock lock(mutex_);
    turned_.wait(lock, [&] { return failure_ || job == turn_ || held_bytes_ < max_held_bytes_; });
    if (failure_) std::rethrow_exception(failure_);
    if (job == turn_) {
      output_(text);
      return;
    }
    held_[job].text += text;
    held_bytes_ += text.size();
  }

  /// Returns whether there is any point in starting another job.
  bool finish(std::size_t job, const std::exception_ptr& failure) {
    const std::scoped_lock lock(mutex_);
    held_[job].finished = true;
    held_[job].failure = failure;
    try {
      release();
    } catch (...) {
      failure_ = std::current_exception();
    }
    turned_.notify_all();
    return !failure_ && !failure;
  }

  void rethrow() const {
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  struct Held {
    std::string text;
    bool finished = false;
    std::exception_ptr failure;
  };

  void release() {
    while (!failure_ && held_.contains(turn_)) {
      const Held held = std::move(held_.extract(turn_).mapped());
      held_bytes_ -= held.text.size();
      output_(held.text);
      failure_ = held.failure;
      if (!held.finished) return;
      ++turn_;
    }
  }

  const TextSink& output_;
  std::size_t max_held_bytes_;
  std::mutex mutex_;
  std::condition_variable turned_;
  std::size_t turn_ = 0;
  std::map<std::size_t, Held> held_;
  std::size_t held_bytes_ = 0;
  std::exception_ptr failure_;
};

}  // namespace

void run_in_order(std::size_t count, const std::function<void(std::size_t, const TextSink&)>& job,
                  const TextSink& output, std::size_t max_held_bytes) {
  Sequencer sequencer(output, max_held_bytes);
  // Jobs start in order, so the one whose turn it is has a thread, and those that wait are woken.
  std::atomic<std::size_t> next = 0;
  std::atomic<bool> wanted = true;
  parallel_for(count, [&](std::size_t /*unordered*/) {
    if (!wanted) return;
    const std::size_t index = next++;
    std::exception_ptr failure;
    try {
      job(index, [&](std::string_view text) { sequencer.write(index, text); });
    } catch (...) {
      failure = std::current_exception();
    }
    if (!sequencer.finish(index, failure)) wanted = false;
  });
  sequencer.rethrow();
}

}  // namespace kinarc::cli
