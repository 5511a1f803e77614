cmake_minimum_required(VERSION 3.21)
file(STRINGS common/include/parlab/version.h version REGEX "^#define PL_VERSION ")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(parlab VERSION ${version} DESCRIPTION "Learn parallel programming in C" LANGUAGES C)

option(PARLAB_TESTS "Build the tests" ON)
option(PARLAB_PEERS "Wrap the outside libraries that are installed" ON)
option(PARLAB_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/common/cmake")
include(Compiler)
include(Widths)
include(Lesson)

if(APPLE)
  # Apple's clang has no OpenMP runtime, and Homebrew keeps its own off the search path.
  list(APPEND CMAKE_PREFIX_PATH /opt/homebrew/opt/libomp /usr/local/opt/libomp
       /opt/homebrew/opt/libarchive /usr/local/opt/libarchive)
endif()
find_package(OpenMP COMPONENTS C)
if(NOT OpenMP_C_FOUND)
  message(FATAL_ERROR "${CMAKE_C_COMPILER} has no OpenMP runtime. Install one and try again:\n"
                      "  macOS:              brew install libomp\n"
                      "  Debian and Ubuntu:  sudo apt install libomp-dev\n")
endif()
find_package(OpenCL REQUIRED)
find_package(ZLIB REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(ARCHIVE REQUIRED IMPORTED_TARGET libarchive)
pkg_check_modules(XML REQUIRED IMPORTED_TARGET libxml-2.0)
find_package(Iconv REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)

add_subdirectory(common)

file(GLOB lesson_lists CONFIGURE_DEPENDS lessons/*/CMakeLists.txt)
foreach(list_file IN LISTS lesson_lists)
  cmake_path(GET list_file PARENT_PATH folder)
  add_subdirectory("${folder}")
endforeach()

add_executable(parlab)
target_link_libraries(parlab PRIVATE parlab_cli)
parlab_link_lessons(parlab)

add_subdirectory(docs)
include(Install)

# A handout has no tests.
if(PARLAB_TESTS AND EXISTS "${PROJECT_SOURCE_DIR}/tests")
  enable_testing()
  add_subdirectory(tests)
endif()
