#include "scan/build/wrapped_options.h"

#include <algorithm>
#include <iterator>

#include "scan/build/words.h"
#include "support/text.h"

namespace layerlint::scan {
namespace {

using Arguments = std::vector<std::string>;

/// The macro that one of nvcc's switches defines, or nothing.
std::string_view macroOfNvccSwitch(std::string_view flag) {
  if (!flag.starts_with('-')) return {};
  flag.remove_prefix(flag.starts_with("--") ? 2 : 1);
  if (isOneOf(flag, {"rdc=true", "relocatable-device-code=true", "dc", "device-c"})) {
    return "__CUDACC_RDC__";
  }
  if (isOneOf(flag, {"extended-lambda", "expt-extended-lambda"}))
    return "__CUDACC_EXTENDED_LAMBDA__";
  if (flag == "expt-relaxed-constexpr") return "__CUDACC_RELAXED_CONSTEXPR__";
  return isOneOf(flag, {"G", "device-debug"}) ? "__CUDACC_DEBUG__" : "";
}

class Unwrapper {
 public:
  explicit Unwrapper(const Arguments& arguments) : arguments_(arguments) {}

  Arguments unwrap(bool isNvcc) {
    for (; at_ < arguments_.size(); ++at_) {
      const std::string_view argument = arguments_[at_];
      const std::string_view name = argument.substr(0, argument.find('='));
      if (isOneOf(name, {"-Xclang", "-Xpreprocessor"})) {
        late_.emplace_back(valueOf(name));
      } else if (argument.starts_with("-Wp,")) {
        for (const auto part : split(argument.substr(4), ',')) late_.emplace_back(part);
      } else if (!isNvcc || !takeNvccOption(argument, name)) {
        plain_.emplace_back(argument);
      }
    }
    std::ranges::move(late_, std::back_inserter(plain_));
    return std::move(plain_);
  }

 private:
  /// What follows the name in its argument, or else the next argument.
  std::string_view valueOf(std::string_view name) {
    const std::string_view rest = std::string_view(arguments_[at_]).substr(name.size());
    if (!rest.empty()) return rest.substr(rest.starts_with('=') ? 1 : 0);
    return ++at_ < arguments_.size() ? std::string_view(arguments_[at_]) : std::string_view();
  }

  /// nvcc takes a list for each value.
  void addEach(std::string_view option, std::string_view values) {
    const bool isOne = values.find_first_of("\\\"(") != std::string_view::npos;
    for (const std::string_view value : split(values, isOne ? '\0' : ',')) {
      if (!option.empty()) plain_.emplace_back(option);
      plain_.emplace_back(value);
    }
  }

  bool takeNvccOption(std::string_view argument, std::string_view name) {
    if (isOneOf(name, {"-Xcompiler", "--compiler-options"})) {
      addEach({}, valueOf(name));
    } else if (isOneOf(name, {"-isystem", "--system-include"})) {
      addEach("-isystem", valueOf(name));
    } else if (name == "--include-path") {
      addEach("-I", valueOf(name));
    } else if (name == "--pre-include") {
      addEach("-include", valueOf(name));
    } else if (startsWithOneOf(name, {"-D", "-U", "-I"})) {
      addEach(name.substr(0, 2), valueOf(name.substr(0, 2)));
    } else if (const std::string_view macro = macroOfNvccSwitch(argument); !macro.empty()) {
      addEach("-D", macro);
    } else {
      return false;
    }
    return true;
  }

  const Arguments& arguments_;
  std::size_t at_ = 1;
  Arguments plain_;
  Arguments late_;  ///< Drivers pass these on after their own.
};

}  // namespace

Arguments unwrapOptions(const Arguments& arguments, bool isNvcc) {
  return Unwrapper(arguments).unwrap(isNvcc);
}

}  // namespace layerlint::scan
