#include "lsp/background_doxygen.h"

#include "support/binary.h"
#include "support/error.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint::lsp {
namespace {

/// A hash of everything that Doxygen's graph depends on.
std::uint64_t fingerprintOfAll(const Options& options, const ProjectSnapshot& snapshot) {
  BinaryWriter writer;
  writer(fingerprintOf(snapshot));
  // Doxygen writes these anew whenever the user runs it.
  for (const std::string& path : options.doxygen) {
    writer(stampOf(path));
    for (const char* index : {"index.xml", "xml/index.xml", "index.html", "html/index.html"}) {
      writer(stampOf(joinPath(path, index)));
    }
  }
  return hashOf(writer.take());
}

}  // namespace

std::uint64_t fingerprintOf(const ProjectSnapshot& snapshot) {
  BinaryWriter writer;
  writer(snapshot.includeFolders, snapshot.sharedMacros, snapshot.predefinedMacros,
         snapshot.otherMacros);
  for (const auto& [name, stamp, isExcluded] : snapshot.files) {
    // The bytes of a stamp say whether it is racy, so the fingerprint changes when it no longer is.
    if (stamp.exists()) writer(name, stamp, isExcluded);
  }
  return hashOf(writer.take());
}

void BackgroundDoxygen::update(const Pipeline& pipeline, const ProjectSnapshot& snapshot) {
  if (run_.valid()) return;
  const std::uint64_t fingerprint = fingerprintOfAll(pipeline.options(), snapshot);
  if (std::exchange(fingerprint_, fingerprint) == fingerprint) return;
  Pipeline::DoxygenJob job = pipeline.doxygenJobFor(snapshot);
  if (!job) return;
  run_ = std::async(std::launch::async, [job = std::move(job)] {
    Monitor monitor;
    return job(monitor);
  });
}

void BackgroundDoxygen::deliver(Pipeline& pipeline) {
  if (!hasResult()) return;
  auto run = std::move(run_);
  if (!fingerprint_) return;
  problems_.clear();
  pipeline.accept(nullptr);
  try {
    pipeline.accept(run.get());
  } catch (const Error& error) {
    problems_ = error.problems();
  }
}

void BackgroundDoxygen::reset() {
  fingerprint_.reset();
  problems_.clear();
}

bool BackgroundDoxygen::hasResult() const {
  return run_.valid() && run_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

}  // namespace layerlint::lsp
