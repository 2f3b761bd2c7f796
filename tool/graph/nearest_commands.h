#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace layerlint {

/// Finds the compile commands nearest to a file: those in or below the innermost folder around the
/// file that has any. They most likely belong to the file's target, so they stand in where no
/// translation unit reads the file.
///
/// The caller numbers the commands. The text of every path given must outlive the index.
class NearestCommands {
 public:
  struct Folder {
    std::string_view path;
    std::vector<std::uint32_t> commands;  ///< In or below the folder, in the order of add().
    std::uint32_t shallowest = 0;         ///< The first of the commands at the least depth.
    std::size_t leastDepth = SIZE_MAX;    ///< 0 if a command is in the folder itself.
  };

  explicit NearestCommands(std::string_view root) : root_(root) {}

  /// Files a command under the folder of its source. Ignores a folder outside the root.
  void add(std::string_view folder, std::uint32_t command);

  bool empty() const { return folders_.empty(); }

  /// Null if the index is empty, or if the file lies outside the root.
  const Folder* find(std::string_view file) const;

 private:
  std::string_view root_;
  std::unordered_map<std::string_view, Folder> folders_;
};

}  // namespace layerlint
