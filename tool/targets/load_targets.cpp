// Reads what cmake/package/LayerlintDescribe.cmake writes: a line `target NAME` for each target,
// and below it a line `PROPERTY value` for each of its properties. `alias NAME TARGET` may stand
// anywhere.
#include <llvm/ADT/StringRef.h>

#include <algorithm>
#include <unordered_map>

#include "support/error.h"
#include "support/files.h"
#include "support/paths.h"
#include "support/text.h"
#include "targets/property_value.h"
#include "targets/targets.h"

namespace layerlint {
namespace {

constexpr std::string_view kFileName = "layerlint-targets.txt";
constexpr std::string_view kHeader = "layerlint targets 1";
constexpr std::string_view kTrailer = "end";

/// Resolves paths with a few system calls per folder, not per file.
class PathResolver {
 public:
  std::string resolve(const std::string& path) {
    const auto [entry, isNew] = folders_.try_emplace(std::string(parentPath(path)));
    Folder& folder = entry->second;
    if (isNew) {
      folder.path = resolvedPath(entry->first);
      for (FolderEntry& item : listFolder(folder.path).value_or(std::vector<FolderEntry>())) {
        if (item.type == FileType::Symlink) folder.symlinks.push_back(std::move(item.name));
      }
    }
    const std::string_view name = fileName(path);
    return std::ranges::binary_search(folder.symlinks, name) ? resolvedPath(path)
                                                             : joinPath(folder.path, name);
  }

 private:
  struct Folder {
    std::string path;
    std::vector<std::string> symlinks;  ///< Sorted.
  };

  std::unordered_map<std::string, Folder> folders_;
};

/// "log" for `-llog` and for the path of liblog.a or liblog.so. Empty for anything else.
std::string libraryNameIn(llvm::StringRef item) {
  if (item.consume_front("-l")) return item.str();
  llvm::StringRef name = fileName(item);
  const bool isLibrary =
      name.consume_front("lib") && (name.consume_back(".a") || name.consume_back(".so"));
  return isLibrary ? name.str() : std::string();
}

/// A target that several builds describe has the files and links of all of them.
class Loader {
 public:
  void read(const std::string& path) {
    const std::string text = readFile(path, "CMake's targets", 1024 * kMebibyte);
    const std::vector<std::string_view> lines = split(text, '\n');
    if (lines.size() < 2 || lines.front() != kHeader || lines.back() != kTrailer) {
      throw Error({path},
                  "this list of CMake's targets is damaged, or from another version of "
                  "layerlint; run CMake again, or delete the file");
    }
    TargetId target = kNone;
    for (const std::string_view line : lines) {
      const std::string_view key = line.substr(0, line.find(' '));
      const std::string_view value = trim(line.substr(key.size()));
      if (key == "target") {
        target = declare(std::string(value));
      } else if (key == "alias") {
        const auto [alias, name] = llvm::StringRef(value).split(' ');
        aliases_.emplace(alias, name);
      } else if (target != kNone) {
        readProperty(target, key, value);
      }
    }
  }

  Targets finish() {
    for (const auto& [from, list, name] : references_) {
      const auto alias = aliases_.find(name);
      auto found = ids_.find(alias != aliases_.end() ? alias->second : name);
      if (found == ids_.end()) found = ids_.find(libraryNameIn(name));
      // Any other name is a flag, a file or a system library.
      if (found != ids_.end()) (targets_[from].*list).push_back(found->second);
    }
    return Targets(std::move(targets_));
  }

 private:
  using Kind = PropertyItem::Kind;
  using List = std::vector<TargetId> Target::*;

  struct Reference {
    TargetId from;
    List list;
    std::string name;
  };

  TargetId declare(const std::string& name) {
    const auto [entry, isNew] = ids_.try_emplace(name, static_cast<TargetId>(targets_.size()));
    if (isNew) targets_.push_back({.name = name});
    return entry->second;
  }

  void readProperty(TargetId id, std::string_view key, std::string_view value) {
    Target& target = targets_[id];
    if (key == "TYPE") {
      if (value == "EXECUTABLE" || value == "MODULE_LIBRARY") {
        target.kind = Target::Kind::Executable;
      }
      if (value == "INTERFACE_LIBRARY" || value == "IMPORTED")
        target.kind = Target::Kind::Interface;
    } else if (key == "SOURCE_DIR") {
      target.folder = resolvedPath(value);
    } else {
      for (PropertyItem& item : itemsOf(value)) readItem(id, key, std::move(item));
    }
  }

  void readItem(TargetId id, std::string_view key, PropertyItem item) {
    Target& target = targets_[id];
    const bool isPublic = key.starts_with("INTERFACE_");
    const auto refer = [&](List list) { references_.push_back({id, list, std::move(item.text)}); };
    const bool isLink = key.find("LINK_LIBRARIES") != key.npos;
    if (item.kind == Kind::Unknown) {
      if (isLink) (isPublic ? target.hasUnknownPublicLink : target.hasUnknownLink) = true;
    } else if (item.kind == Kind::ObjectsOf) {
      refer(&Target::parts);
    } else if (item.kind != Kind::Plain || isLink || key.ends_with("LINK_OPTIONS")) {
      refer(isPublic && item.kind != Kind::LinkOnly ? &Target::publicLinks : &Target::links);
    } else if (key == "INTERFACE_INCLUDE_DIRECTORIES") {
      target.exportedFolders.push_back(resolvedPath(joinPath(target.folder, item.text)));
    } else if (key != "INCLUDE_DIRECTORIES") {
      target.files.push_back(paths_.resolve(joinPath(target.folder, item.text)));
    }
  }

  std::vector<Target> targets_;
  std::unordered_map<std::string, TargetId> ids_;
  std::unordered_map<std::string, std::string> aliases_;
  std::vector<Reference> references_;
  PathResolver paths_;
};

}  // namespace

Targets loadTargets(const std::vector<std::string>& buildFolders) {
  Loader loader;
  for (const std::string& folder : buildFolders) {
    const std::string path = joinPath(folder, kFileName);
    if (stampOf(path).type != FileType::Absent) loader.read(path);
  }
  return loader.finish();
}

}  // namespace layerlint
