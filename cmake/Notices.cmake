# The licence notices that go along with the program.

# layerlint_install_notice(PART [STATIC] PACKAGE...)
#
# Installs the notice of a library that is linked in, from the first of the system's packages that
# has one. With STATIC, it belongs to the static program alone, which is made to be passed on, and
# so is not installed without it.
function(layerlint_install_notice part)
  cmake_parse_arguments(PARSE_ARGV 1 arg STATIC "" "")
  set(component "")
  set(severity WARNING)
  if(arg_STATIC)
    set(component COMPONENT static EXCLUDE_FROM_ALL)
    set(severity FATAL_ERROR)
  endif()
  set(folders "")
  foreach(package IN LISTS arg_UNPARSED_ARGUMENTS)
    foreach(folder /usr/share/doc /usr/share/licenses)
      cmake_path(APPEND folder ${package})
      list(APPEND folders ${folder})
    endforeach()
  endforeach()
  string(TOUPPER LAYERLINT_${part}_NOTICE notice)
  find_file(${notice} NAMES copyright LICENSE.TXT LICENSE COPYING NO_DEFAULT_PATH PATHS ${folders}
            DOC "${part}'s licence notice, which is installed with layerlint")
  if(NOT ${notice})
    install(CODE "message(${severity} \"${part}'s licence notice was not found. Before you pass this \
installation on, set ${notice} to its path and install again.\")" ${component})
    return()
  endif()

  set(destination DESTINATION share/layerlint/licenses ${component})
  file(REAL_PATH ${${notice}} file)
  install(FILES ${file} RENAME ${part}.txt ${destination})
  # Debian's notices only refer to the licences that many packages share.
  file(READ ${file} text)
  string(REGEX MATCHALL "/usr/share/common-licenses/[A-Za-z0-9.-]*[A-Za-z0-9]" licences "${text}")
  list(REMOVE_DUPLICATES licences)
  foreach(licence IN LISTS licences)
    if(EXISTS ${licence})
      cmake_path(GET licence FILENAME name)
      file(REAL_PATH ${licence} file)
      install(FILES ${file} RENAME ${name}.txt ${destination})
    endif()
  endforeach()
endfunction()

layerlint_install_notice(LLVM libclang-${llvm_major}-dev clang llvm ${llvm_libraries}/..)
layerlint_install_notice(CLI11 libcli11-dev cli11 cli11-devel)
if(LAYERLINT_HAS_STATIC_LIBSTDCXX)
  layerlint_install_notice(GCC libstdc++6 gcc-libs libstdc++)
endif()

# The project's own licence, if it has one.
file(GLOB own_licences CONFIGURE_DEPENDS LIST_DIRECTORIES false
     ${PROJECT_SOURCE_DIR}/LICEN[CS]E* ${PROJECT_SOURCE_DIR}/COPYING* ${PROJECT_SOURCE_DIR}/NOTICE*)
install(FILES ${own_licences} DESTINATION share/doc/layerlint)
