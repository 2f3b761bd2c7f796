#include "support/parallel.h"

#include <llvm/Support/Threading.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace layerlint {

unsigned availableCores() {
  return llvm::hardware_concurrency().compute_thread_count();
}

void parallelFor(std::size_t count, unsigned jobs,
                 const std::function<void(std::size_t, unsigned)>& work) {
  std::atomic<std::size_t> next = 0;
  std::mutex mutex;
  std::exception_ptr failure;
  const auto drain = [&](unsigned worker) {
    try {
      for (std::size_t item = next++; item < count; item = next++) work(item, worker);
    } catch (...) {
      next = count;
      const std::lock_guard lock(mutex);
      if (!failure) failure = std::current_exception();
    }
  };
  {
    std::vector<std::jthread> threads;
    for (unsigned worker = 1; worker < std::min<std::size_t>(jobs, count); ++worker) {
      threads.emplace_back(drain, worker);
    }
    drain(0);
  }
  if (failure) std::rethrow_exception(failure);
}

void parallelForSmall(std::size_t count, unsigned jobs,
                      const std::function<void(std::size_t)>& work) {
  constexpr std::size_t kBatch = 128;
  parallelFor((count + kBatch - 1) / kBatch, jobs, [&](std::size_t batch, unsigned) {
    const std::size_t end = std::min(count, (batch + 1) * kBatch);
    for (std::size_t item = batch * kBatch; item < end; ++item) work(item);
  });
}

}  // namespace layerlint
