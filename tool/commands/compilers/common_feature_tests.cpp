#include "commands/compilers/common_feature_tests.h"

#include <string_view>
#include <utility>

#include "support/text.h"

namespace layerlint {
namespace {

/// Each test, and its operands.
constexpr std::pair<std::string_view, std::string_view> kTests[] = {
    {"__building_module", "_Builtin_intrinsics _Builtin_stddef std"},
    {"__has_attribute",
     "__alloc_align__ __always_inline__ __artificial__ __const__ __deprecated__ "
     "__diagnose_if__ __enable_if__ __format__ __format_arg__ __init_priority__ __malloc__ "
     "__no_destroy__ __no_sanitize__ __no_thread_safety_analysis__ __nodebug__ __noinline__ "
     "__nonnull__ __nothrow__ __packed__ __preferred_name__ __pure__ "
     "__require_constant_initialization__ __returns_nonnull__ __standalone_debug__ "
     "__type_visibility__ __unused__ __used__ __using_if_exists__ __warn_unused_result__ "
     "exclude_from_explicit_instantiation no_sanitize"},
    {"__has_builtin",
     "__atomic_add_fetch __builtin_assume __builtin_bit_cast __builtin_clz __builtin_clzll "
     "__builtin_expect __builtin_fclose __builtin_is_constant_evaluated "
     "__builtin_is_corresponding_member __builtin_is_implicit_lifetime "
     "__builtin_is_pointer_interconvertible_with_class __builtin_is_structural "
     "__builtin_is_virtual_base_of __builtin_launder __builtin_observable_checkpoint "
     "__builtin_operator_new __builtin_source_location __builtin_toupper __builtin_type_order "
     "__builtin_verbose_trap __has_unique_object_representations __is_aggregate "
     "__is_layout_compatible __is_pointer_interconvertible_base_of __is_same "
     "__reference_constructs_from_temporary __reference_converts_from_temporary "
     "__type_pack_element"},
    {"__has_cpp_attribute",
     "_Clang::__lifetimebound__ _Clang::__ptrauth_vtable_pointer__ __nodiscard__ deprecated "
     "fallthrough maybe_unused msvc::no_unique_address no_unique_address noreturn"},
    {"__has_declspec_attribute", "empty_bases"},
    {"__has_extension",
     "__attribute_deprecated_with_message__ blocks c_atomic c_generic_selections gnu_asm"},
    {"__has_feature",
     "address_sanitizer cxx_atomic cxx_constexpr cxx_inline_namespaces cxx_noexcept "
     "cxx_override cxx_relaxed_constexpr cxx_static_assert cxx_user_literals "
     "experimental_library modules objc_arc objc_arc_weak "
     "ptrauth_type_info_vtable_pointer_discrimination thread_sanitizer"},
    {"__has_warning", "\"-Wc++23-extensions\""},
    {"__is_identifier",
     "_Atomic __builtin_launder __has_unique_object_representations __is_aggregate __is_same"},
};

}  // namespace

std::vector<std::string> commonFeatureTests() {
  std::vector<std::string> featureTests;
  for (const auto& [test, operands] : kTests) {
    for (const std::string_view operand : split(operands, ' ')) {
      featureTests.push_back(concat(test, '(', operand, ')'));
    }
  }
  return featureTests;
}

}  // namespace layerlint
