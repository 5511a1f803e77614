# The tracing library, which `parlab check` loads into a process under Oclgrind (see
# observe/opencl/protocol.h). Without Oclgrind's headers or a C++ compiler it is left out, and no
# kernel can be checked.

if(APPLE)
  return()
endif()

set(private_oclgrind "${PROJECT_BINARY_DIR}/lib/parlab/oclgrind")
# Installing either of them later has the next build look again.
file(GLOB watched CONFIGURE_DEPENDS "${private_oclgrind}/include/oclgrind/Plugin.h"
     /usr/include/oclgrind/Plugin.h /usr/local/include/oclgrind/Plugin.h /usr/bin/c++)

find_program(oclgrind_program oclgrind HINTS "${private_oclgrind}/bin" NO_CACHE)
cmake_path(GET oclgrind_program PARENT_PATH oclgrind_folder)
find_path(oclgrind_headers oclgrind/Plugin.h HINTS "${oclgrind_folder}/../include" NO_CACHE)
if(NOT CMAKE_CXX_COMPILER)
  unset(CMAKE_CXX_COMPILER CACHE)
endif()
include(CheckLanguage)
check_language(CXX)
# The system's C++ cannot link what conda's C has compiled.
string(FIND "${CMAKE_C_COMPILER}" "$ENV{CONDA_PREFIX}/" c_in_conda)
string(FIND "${CMAKE_CXX_COMPILER}" "$ENV{CONDA_PREFIX}/" cxx_in_conda)
if(NOT oclgrind_headers OR NOT CMAKE_CXX_COMPILER OR NOT c_in_conda EQUAL cxx_in_conda)
  message(STATUS "Kernels cannot be checked: that needs Oclgrind's headers and a C++ compiler")
  return()
endif()
enable_language(CXX)

file(GLOB sources CONFIGURE_DEPENDS *.c oclgrind/*.c oclgrind/*.cpp)
add_library(parlab_trace MODULE ${sources} ../stream.c)
set_target_properties(parlab_trace PROPERTIES
  OUTPUT_NAME parlab-trace CXX_STANDARD 17
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib/parlab")
target_include_directories(parlab_trace PRIVATE oclgrind)
target_include_directories(parlab_trace SYSTEM PRIVATE "${oclgrind_headers}")
# Oclgrind is built without RTTI, as LLVM is.
target_compile_options(parlab_trace PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:-fno-rtti;-Wall;-Wextra>")
# Its functions call one another for every instruction, and nothing may replace them.
target_link_options(parlab_trace PRIVATE LINKER:-Bsymbolic-functions)
target_link_libraries(parlab_trace PRIVATE parlab_runtime parlab_observe_headers ${CMAKE_DL_LIBS})
add_dependencies(parlab_check parlab_trace)
