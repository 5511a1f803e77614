# Language level, warnings, optimisation and where the products go.

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

# The build tree has the shape of an installation, so the program finds its parts in one way.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)

add_compile_definitions(_GNU_SOURCE _DARWIN_C_SOURCE CL_SILENCE_DEPRECATION)

# No -march and no -ffast-math: one binary runs on any machine, and sums keep their written order.
# Widths.cmake builds the rungs for wider vectors too. CI turns these warnings into errors.
set(warnings
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes
    -Wvla -Wformat=2 -Wcast-qual -Wundef -Wwrite-strings)
add_compile_options("$<$<COMPILE_LANGUAGE:C>:${warnings}>"
                    "-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=")

if(PARLAB_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()
