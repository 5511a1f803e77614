# The program runs on any processor of its kind, but a student's file is compiled for the one that
# it runs on. So that rungs are timed on equal terms, their code is also built into a module for each
# wider vector, and a worker loads the widest that it can (see common/run/resolve.c).

# What is timed gets these, whether it is a rung or a user's file. A small loop runs far slower on
# some processors when it happens to straddle two cache lines, and no timing should hang on that luck.
set(PARLAB_TIMED_FLAGS -ffp-contract=fast -falign-loops=64)
if(CMAKE_C_COMPILER_ID STREQUAL GNU)
  list(APPEND PARLAB_TIMED_FLAGS --param=align-threshold=65536)
endif()

set(PARLAB_WIDTHS "")
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$")
  list(APPEND PARLAB_TIMED_FLAGS -mtune=generic -mprefer-vector-width=512)
  set(PARLAB_WIDTHS 256 512)
  set(PARLAB_FLAGS_256 -mavx2 -mfma -mbmi -mbmi2 -mpopcnt)
  set(PARLAB_FLAGS_512 ${PARLAB_FLAGS_256} -mavx512f -mavx512vl -mavx512bw -mavx512dq)
endif()

foreach(bits IN LISTS PARLAB_WIDTHS)
  add_library(rungs_${bits} MODULE)
  # Its own functions win over the program's narrower ones of the same names.
  target_link_options(rungs_${bits} PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:-Bsymbolic>)
  set_target_properties(rungs_${bits} PROPERTIES
    PREFIX "" SUFFIX ".so" OUTPUT_NAME "rungs-${bits}"
    LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib/parlab")
  list(APPEND PARLAB_WIDTH_TARGETS rungs_${bits})
endforeach()

# parlab_timed(TARGET SOURCES...) marks those of a target's sources that hold timed code for the host.
function(parlab_timed target)
  if(NOT ARGN)
    return()
  endif()
  set_source_files_properties(${ARGN} PROPERTIES COMPILE_OPTIONS "${PARLAB_TIMED_FLAGS}")
  foreach(bits IN LISTS PARLAB_WIDTHS)
    set(wide ${target}_${bits})
    add_library(${wide} OBJECT ${ARGN})
    set_target_properties(${wide} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
    target_compile_options(${wide} PRIVATE ${PARLAB_FLAGS_${bits}})
    target_include_directories(${wide} PRIVATE $<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>)
    target_link_libraries(${wide} PUBLIC parlab_runtime OpenMP::OpenMP_C)
    target_link_libraries(rungs_${bits} PRIVATE ${wide})
  endforeach()
endfunction()
