# How layerlint's own code is compiled. All of it is per target, so a parent project is left alone.
include(CheckLinkerFlag)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

add_library(layerlint_settings INTERFACE)
target_compile_options(layerlint_settings INTERFACE
  -Wall -Wextra
  # Designated initializers leave out the members whose default is right.
  -Wno-missing-field-initializers
  # GCC 12 warns falsely about std::string concatenation (GCC bug 105329), and about the strings
  # in nested aggregate initializers.
  $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict -Wno-maybe-uninitialized>
  # Clang objects to what libstdc++ 12's own stable_sort calls.
  $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>
  $<$<BOOL:${LAYERLINT_WERROR}>:-Werror>)

if(LAYERLINT_SANITIZE)
  target_compile_options(layerlint_settings INTERFACE
    -fsanitize=${LAYERLINT_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  target_link_options(layerlint_settings INTERFACE -fsanitize=${LAYERLINT_SANITIZE})
endif()

# Clang's archives are large: lld links them in a second, the default linker in ten.
check_linker_flag(CXX -fuse-ld=lld LAYERLINT_HAVE_LLD)
if(LAYERLINT_HAVE_LLD)
  target_link_options(layerlint_settings INTERFACE -fuse-ld=lld)
endif()

# The cache knows the program by its build id.
check_linker_flag(CXX LINKER:--build-id LAYERLINT_HAVE_BUILD_ID)
if(LAYERLINT_HAVE_BUILD_ID)
  target_link_options(layerlint_settings INTERFACE LINKER:--build-id)
endif()

# Most of a source's time goes to the standard library's templates, which one translation unit for
# each folder instantiates once. So a name in an unnamed namespace must be unique in its folder.
function(layerlint_compile_by_folder target)
  set_target_properties(${target} PROPERTIES
    UNITY_BUILD ${LAYERLINT_UNITY_BUILD} UNITY_BUILD_MODE GROUP)
  foreach(source ${ARGN})
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()
