# Three kinds of test, all found by their files:
#   ladder.LESSON.BACKEND  every variant over the lesson's cases
#   unit.NAME              unit/NAME.c, with cmocka
#   cli.NAME               cli/test_NAME.py, which use the program as a user does
# A second build, with ASan and UBSan, adds the first two again as sanitized.*.
#
# `parlab test` leaves out those labelled slow. A test that cannot run prints a line
# "SKIPPED NAME: REASON", and one that lacks a package fails.

# The slow files of cli/, each with the number of shards that it is run in.
set(slow_files check_c_samples:2 check_evidence:1 check_mutants:1 check_opencl_samples:3
               check_shipped:4 check_styles:1 copies:2 exercises:3 grade:1 handout:1 medals:1 neon:1 pages:1
               problem_diagnoses:1 profile_counters:1 class_timing:1 own_problem:1 private_course:1 regrade:1 slurm:1)

# The tests keep their own caches and tuning, so a user's cannot change their outcome.
set(environment "XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/test-cache"
                "XDG_CONFIG_HOME=${PROJECT_BINARY_DIR}/test-config" "OMP_WAIT_POLICY=passive")
set(PARLAB_TEST_KERNEL_CACHE "${PROJECT_BINARY_DIR}/test-cache/pocl"
    CACHE PATH "Where PoCL keeps the kernels that the tests compile")
list(APPEND environment "POCL_CACHE_DIR=${PARLAB_TEST_KERNEL_CACHE}")

if(PARLAB_SANITIZE)
  set(prefix "sanitized.")
endif()

function(parlab_test name)
  set(name ${prefix}${name})
  add_test(NAME ${name} COMMAND ${ARGN} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
  set_tests_properties(${name} PROPERTIES
    ENVIRONMENT "${environment}" TIMEOUT 900)
  if(PARLAB_SANITIZE OR is_slow)
    set_tests_properties(${name} PROPERTIES LABELS slow)
  endif()
endfunction()

function(parlab_test_program name source)
  add_executable(${name} "${source}")
  target_link_libraries(${name} PRIVATE parlab_course parlab_results parlab_terminal ${ARGN})
  parlab_link_lessons(${name})
  add_dependencies(${name} parlab)
endfunction()

parlab_test_program(ladder ladder/ladder.c)
get_property(lessons GLOBAL PROPERTY PARLAB_LESSONS)
foreach(lesson IN LISTS lessons)
  foreach(backend serial openmp opencl)
    parlab_test(ladder.${lesson}.${backend} ladder ${lesson} "${backend}/*")
  endforeach()
  if(PARLAB_SANITIZE)
    # PoCL and its LLVM do not free everything at exit. Leaks are sought on the other backends.
    # This second run also has the small work-groups of many GPUs.
    set_property(TEST sanitized.ladder.${lesson}.opencl APPEND PROPERTY
                 ENVIRONMENT ASAN_OPTIONS=detect_leaks=0 POCL_MAX_WORK_GROUP_SIZE=256)
    # It runs after its twin, whose compiled kernels it then finds in the cache.
    set_property(TEST sanitized.ladder.${lesson}.opencl PROPERTY DEPENDS ladder.${lesson}.opencl)
  endif()
endforeach()

pkg_check_modules(CMOCKA IMPORTED_TARGET cmocka)
if(CMOCKA_FOUND)
  file(GLOB sources CONFIGURE_DEPENDS unit/*.c)
  foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    parlab_test_program(test_${name} "${source}" PkgConfig::CMOCKA)
    parlab_test(unit.${name} test_${name})
  endforeach()
else()
  parlab_test(unit.all sh -c "echo 'The unit tests need cmocka (libcmocka-dev).' && false")
endif()

add_subdirectory(fuzz)

option(PARLAB_TEST_SANITIZED "Also build and run the tests under ASan and UBSan" ON)
if(PARLAB_TEST_SANITIZED AND NOT PARLAB_SANITIZE)
  include(ExternalProject)
  set(sanitized "${PROJECT_BINARY_DIR}/sanitized")
  ExternalProject_Add(sanitized
    SOURCE_DIR "${PROJECT_SOURCE_DIR}" BINARY_DIR "${sanitized}" STAMP_DIR "${sanitized}/stamps"
    CMAKE_ARGS -DPARLAB_SANITIZE=ON -DPARLAB_PEERS=OFF -DCMAKE_BUILD_TYPE=None
               "-DCMAKE_C_FLAGS=-O1 -g1" "-DCMAKE_C_COMPILER=${CMAKE_C_COMPILER}"
               "-DPARLAB_TEST_KERNEL_CACHE=${PARLAB_TEST_KERNEL_CACHE}"
    BUILD_ALWAYS ON EXCLUDE_FROM_ALL ON INSTALL_COMMAND "")
  file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/sanitized.cmake" "subdirs(\"${sanitized}/tests\")\n")
  set_property(DIRECTORY APPEND PROPERTY
               TEST_INCLUDE_FILES "${CMAKE_CURRENT_BINARY_DIR}/sanitized.cmake")
else()
  add_custom_target(sanitized)
endif()

if(NOT PARLAB_SANITIZE)
  # The first python3 on the path is often not the one that the system's NumPy belongs to.
  set(python /usr/bin/python3)
  execute_process(COMMAND ${python} -c "import numpy, scipy" RESULT_VARIABLE status
                  OUTPUT_QUIET ERROR_QUIET)
  if(NOT status EQUAL 0)
    set(python python3)
  endif()
  list(APPEND environment "PARLAB=$<TARGET_FILE:parlab>" PYTHONDONTWRITEBYTECODE=1)
  file(GLOB scripts CONFIGURE_DEPENDS cli/test_*.py)
  foreach(script IN LISTS scripts)
    string(REGEX REPLACE ".*/test_(.*)\\.py" "\\1" name "${script}")
    set(is_slow FALSE)
    set(shards 1)
    if(";${slow_files}" MATCHES ";${name}:([0-9]+)")
      set(is_slow TRUE)
      set(shards ${CMAKE_MATCH_1})
    endif()
    foreach(shard RANGE 1 ${shards})
      string(REGEX REPLACE "\\.1of1$" "" test "cli.${name}.${shard}of${shards}")
      parlab_test(${test} ${python} tests/cli/run_shard.py test_${name} ${shard} ${shards})
    endforeach()
  endforeach()
endif()
