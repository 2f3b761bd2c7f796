# `cpack` in the build folder makes a tarball and, where dpkg is, a .deb. Both hold the program
# that uses the system's libraries; dist/pack makes the packages of the static one.
set(CPACK_GENERATOR TGZ)
find_program(LAYERLINT_DPKG_SHLIBDEPS dpkg-shlibdeps)
if(LAYERLINT_DPKG_SHLIBDEPS)
  list(APPEND CPACK_GENERATOR DEB)
endif()

set(CPACK_PACKAGE_CONTACT "layerlint" CACHE STRING
    "The Maintainer field of the .deb: whoever builds it, as Name <address>")
set(CPACK_PACKAGE_VENDOR "")
set(CPACK_PACKAGE_FILE_NAME
    layerlint-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
# The default would pack the build folder as well; `git archive` makes a source package.
set(CPACK_SOURCE_GENERATOR "")

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE gzip)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "layerlint takes the include graph from the compile commands and from Doxygen,
checks it against YAML rules, and prints what it finds the way a compiler does.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# A run with the default options starts Doxygen.
set(CPACK_DEBIAN_PACKAGE_DEPENDS doxygen)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS git)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake (>= 3.21)")

include(CPack)
