# One archive for each detector. `parlab check` links it with clang's runtime (see probe.h).
if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
  return()
endif()

# A probe gets its sanitizer when it is linked, and must not be built with another.
get_directory_property(options COMPILE_OPTIONS)
list(FILTER options EXCLUDE REGEX "sanitize")
set_directory_properties(PROPERTIES COMPILE_OPTIONS "${options}")

file(GLOB sources CONFIGURE_DEPENDS threads/*.c openmp/*.c)
add_library(parlab_probe OBJECT host.c messages.c ../stream.c ${sources})
# It only ever goes into a program, whose thread-local variables need no call to find.
target_compile_options(parlab_probe PUBLIC -ftls-model=initial-exec -fno-semantic-interposition)
target_link_libraries(parlab_probe PUBLIC parlab_runtime parlab_observe_headers)

function(parlab_probe name)
  add_library(parlab_probe_${name} STATIC ${ARGN})
  target_link_libraries(parlab_probe_${name} PRIVATE parlab_probe)
  set_target_properties(parlab_probe_${name} PROPERTIES
    PREFIX "" OUTPUT_NAME ${name}
    ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib/parlab/probes")
  add_dependencies(parlab_check parlab_probe_${name})
endfunction()

parlab_probe(memory sanitized.c memory.c opencl.c)
parlab_probe(profile profile/arrays.c profile/hooks.c)
parlab_probe(race watch/accesses.c watch/lanes.c watch/shadow.c)
parlab_probe(uninitialised sanitized.c uninitialised.c)
