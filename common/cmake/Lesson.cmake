# The calls that a lesson's CMakeLists.txt makes.

# parlab_embed_kernels(NAME RESULT) names in RESULT a generated C file that holds kernels/NAME/*.cl.
function(parlab_embed_kernels name result)
  file(GLOB kernels CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/kernels/${name}/*.cl")
  set(embedded "${CMAKE_CURRENT_BINARY_DIR}/kernels.c")
  add_custom_command(
    OUTPUT "${embedded}"
    COMMAND "${CMAKE_COMMAND}" "-DLESSON=${name}" "-DKERNELS=${kernels}" "-DOUTPUT=${embedded}"
            -P "${PROJECT_SOURCE_DIR}/common/cmake/EmbedKernels.cmake"
    DEPENDS ${kernels} "${PROJECT_SOURCE_DIR}/common/cmake/EmbedKernels.cmake"
    COMMENT "Embedding the kernels of ${name}"
    VERBATIM)
  set(${result} "${embedded}" PARENT_SCOPE)
endfunction()

# parlab_lesson(NAME [USES EARLIER]) builds this folder's variants and harness, and embeds
# kernels/NAME/*.cl. With USES it may include an earlier lesson's headers, as "01-matmul/matmul.h",
# and call what is in that lesson's tuned/.
function(parlab_lesson name)
  cmake_parse_arguments(PARSE_ARGV 1 lesson "" "USES" "")
  file(GLOB sources CONFIGURE_DEPENDS *.c serial/*.c openmp/*.c opencl/*.c tuned/*.c
       pitfalls/*.c harness/*.c)
  if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/harness/problem.json")
    # The files of a described problem are compiled when it is used.
    list(FILTER sources EXCLUDE REGEX "/harness/(reference|inputs)\\.c$")
  endif()
  parlab_embed_kernels(${name} embedded)

  file(RELATIVE_PATH folder "${PROJECT_SOURCE_DIR}" "${CMAKE_CURRENT_SOURCE_DIR}")
  add_library(lesson_${name} OBJECT ${sources} "${embedded}")
  target_compile_definitions(lesson_${name} PRIVATE "PL_LESSON_FOLDER=\"${folder}\"")
  # Of parlab's headers, a lesson sees only the public ones.
  target_include_directories(lesson_${name} PRIVATE .)
  if(lesson_USES)
    get_target_property(used lesson_${lesson_USES} SOURCE_DIR)
    file(RELATIVE_PATH used "${PROJECT_SOURCE_DIR}" "${used}")
    target_compile_definitions(lesson_${name} PRIVATE "PL_LESSON_USES=\"${used}\"")
    target_include_directories(lesson_${name} PRIVATE ..)
  endif()
  target_link_libraries(lesson_${name} PRIVATE parlab_runtime OpenMP::OpenMP_C)
  file(GLOB timed CONFIGURE_DEPENDS *.c serial/*.c openmp/*.c tuned/*.c pitfalls/*.c)
  parlab_timed(lesson_${name} ${timed})
  set_property(GLOBAL APPEND PROPERTY PARLAB_LESSONS ${name})
endfunction()

# parlab_peer(LESSON NAME BACKEND SOURCES ... LIBRARIES ... INCLUDES ...) builds peer/NAME as a
# module that only its own worker loads, so that the library's threads disturb no other variant.
# BACKEND is serial, openmp or opencl. The file's name tells the program that the peer exists.
function(parlab_peer lesson name backend)
  cmake_parse_arguments(PARSE_ARGV 3 peer "" "" "SOURCES;LIBRARIES;INCLUDES")
  if(NOT PARLAB_PEERS)
    return()
  endif()
  set(target peer_${lesson}_${name})
  add_library(${target} MODULE ${peer_SOURCES})
  target_include_directories(${target} SYSTEM PRIVATE ${peer_INCLUDES})
  target_link_libraries(${target} PRIVATE parlab_runtime ${peer_LIBRARIES})
  set_target_properties(${target} PROPERTIES
    PREFIX "" SUFFIX ".so" OUTPUT_NAME "${lesson}.${name}.${backend}"
    LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib/parlab/peers")
  set_property(GLOBAL APPEND PROPERTY PARLAB_PEER_TARGETS ${target})
endfunction()

# Links every lesson into a program. They are object libraries because nothing refers to a
# variant: it registers itself.
function(parlab_link_lessons target)
  get_property(lessons GLOBAL PROPERTY PARLAB_LESSONS)
  list(TRANSFORM lessons PREPEND lesson_)
  target_link_libraries(${target} PRIVATE ${lessons} parlab_problem OpenMP::OpenMP_C)
  get_property(peers GLOBAL PROPERTY PARLAB_PEER_TARGETS)
  foreach(module IN LISTS peers PARLAB_WIDTH_TARGETS)
    add_dependencies(${target} ${module})
  endforeach()
endfunction()
