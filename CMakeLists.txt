# libpqov for CMake: pqov::pqov and, on request, pqov::keyfile. docs/vendoring.md shows how to use it.
# The command, the provider and the checks are the Makefile's.
cmake_minimum_required(VERSION 3.16...3.31)

file(STRINGS include/pqov.h VERSION REGEX "^#define PQOV_VERSION ")
string(REGEX MATCH "[0-9.]+" VERSION "${VERSION}")
project(pqov VERSION ${VERSION} DESCRIPTION "The UOV and SNOVA post-quantum signature schemes" LANGUAGES C)

if(CMAKE_C_COMPILER_ID STREQUAL "MSVC")
  message(FATAL_ERROR "libpqov needs gcc, clang or clang-cl. With Visual Studio, configure with -T ClangCL.")
endif()

get_filename_component(sources_at "${PROJECT_SOURCE_DIR}" REALPATH)
get_filename_component(output_at "${PROJECT_BINARY_DIR}" REALPATH)
if(sources_at STREQUAL output_at AND CMAKE_GENERATOR MATCHES "Makefiles")
  message(FATAL_ERROR "Building among libpqov's sources would write over its Makefile. "
    "Use cmake -B FOLDER, or give add_subdirectory a second folder.")
endif()

# A parent may have set any of these as an ordinary variable, which a new cache entry would hide.
macro(pqov_option name default type help)
  if(NOT DEFINED ${name})
    set(${name} "${default}" CACHE ${type} "${help}")
  endif()
endmacro()

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" at_top)
pqov_option(PQOV_SCHEMES "" STRING "Keep only these schemes: uov, snova")
pqov_option(PQOV_SETS "" STRING "Keep only these parameter sets, such as Is;I-K")
pqov_option(PQOV_BACKENDS "" STRING "Keep only these backends, such as avx2;neon, and ref")
pqov_option(PQOV_VERIFY_ONLY OFF BOOL "Leave out everything that takes a secret key")
pqov_option(PQOV_KEYFILE OFF BOOL "Also build pqov::keyfile, which needs OpenSSL 3")
pqov_option(PQOV_INSTALL ${at_top} BOOL "Add libpqov to the install target")
pqov_option(PQOV_OPTIMISE -O3 STRING "Follows the build type's flags; empty leaves them as they are")

include(GNUInstallDirs)
include(mk/sources.cmake)

# The library `target`, as pqov::`alias`. Its users see `header` and no other, and every flag is private.
function(pqov_add_library target alias header export_macro)
  add_library(${target} ${ARGN})
  add_library(pqov::${alias} ALIAS ${target})
  get_filename_component(name ${header} NAME)
  configure_file(${header} include/${name} COPYONLY)
  target_include_directories(${target} INTERFACE
    "$<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>" "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
  # The files' static names would clash in a unity build, and wiping relies on calls between files staying calls.
  set_target_properties(${target} PROPERTIES
    C_STANDARD 11 C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON
    UNITY_BUILD OFF INTERPROCEDURAL_OPTIMIZATION OFF
    EXPORT_NAME ${alias} VERSION ${PROJECT_VERSION} SOVERSION 0)
  # Distributions put -flto among the flags, where the property does not reach it.
  separate_arguments(flags UNIX_COMMAND "${PQOV_OPTIMISE} -fno-lto")
  if(MSVC)
    list(TRANSFORM flags PREPEND /clang:)
  endif()
  target_compile_options(${target} PRIVATE ${flags})
  if(BUILD_SHARED_LIBS AND WIN32)
    target_compile_definitions(${target} PRIVATE "${export_macro}=__declspec(dllexport)")
  elseif(BUILD_SHARED_LIBS AND NOT APPLE)
    # Lazy binding would save every vector register, secrets and all, deep in the stack at a first call.
    target_link_options(${target} PRIVATE LINKER:-z,now)
  endif()

  if(PQOV_INSTALL)
    install(TARGETS ${target} EXPORT pqov)
    install(FILES ${header} TYPE INCLUDE)
    # Relative to the file itself, since `cmake --install --prefix` may choose another prefix.
    file(RELATIVE_PATH up "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_PREFIX}")
    file(RELATIVE_PATH lib "${CMAKE_INSTALL_PREFIX}" "${CMAKE_INSTALL_FULL_LIBDIR}")
    file(RELATIVE_PATH include "${CMAKE_INSTALL_PREFIX}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
    set(PC_PREFIX "\${pcfiledir}/${up}")
    set(PC_LIBDIR "\${prefix}/${lib}")
    set(PC_INCLUDEDIR "\${prefix}/${include}")
    configure_file(apps/packaging/${target}.pc.in ${target}.pc @ONLY)
    install(FILES "${PROJECT_BINARY_DIR}/${target}.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
  endif()
endfunction()

set(SYSTEM_LIBS "")
if(WIN32)
  set(SYSTEM_LIBS -lbcrypt)
endif()

file(STRINGS src/sources.txt sources REGEX "^[a-z]")
pqov_leave_out(left_out)
pqov_add_library(pqov pqov include/pqov.h PQOV_API ${sources})
target_include_directories(pqov BEFORE PRIVATE src utils)
target_compile_definitions(pqov PRIVATE ${left_out})
if(PQOV_VERIFY_ONLY)
  target_compile_definitions(pqov PRIVATE PQOV_VERIFY_ONLY)
endif()
if(WIN32)
  target_link_libraries(pqov PRIVATE bcrypt)
endif()

if(PQOV_KEYFILE)
  if(PQOV_VERIFY_ONLY OR MSVC)
    message(FATAL_ERROR "PQOV_KEYFILE goes with neither PQOV_VERIFY_ONLY nor clang-cl.")
  endif()
  find_package(OpenSSL 3 REQUIRED COMPONENTS Crypto)
  file(GLOB sources CONFIGURE_DEPENDS apps/keyfile/*.c apps/keyfile/der/*.c apps/keyfile/library/*.c apps/system/*files*.c)
  pqov_add_library(pqov-keyfile keyfile include/pqov_keyfile.h PQOV_KEYFILE_API ${sources})
  target_include_directories(pqov-keyfile BEFORE PRIVATE apps/keyfile apps/system)
  target_link_libraries(pqov-keyfile PUBLIC pqov PRIVATE OpenSSL::Crypto)
endif()

if(PQOV_INSTALL)
  set(config "include(\"\${CMAKE_CURRENT_LIST_DIR}/pqov-targets.cmake\")\n")
  if(PQOV_KEYFILE AND NOT BUILD_SHARED_LIBS)
    string(PREPEND config "include(CMakeFindDependencyMacro)\nfind_dependency(OpenSSL 3 COMPONENTS Crypto)\n")
  endif()
  file(WRITE "${PROJECT_BINARY_DIR}/package/pqov-config.cmake" "${config}")
  configure_file(apps/packaging/pqov-config-version.cmake.in package/pqov-config-version.cmake @ONLY)
  install(DIRECTORY "${PROJECT_BINARY_DIR}/package/" DESTINATION "${CMAKE_INSTALL_LIBDIR}/cmake/pqov")
  install(EXPORT pqov FILE pqov-targets.cmake NAMESPACE pqov:: DESTINATION "${CMAKE_INSTALL_LIBDIR}/cmake/pqov")
endif()
