# The layers, from the bottom up. Each sees the headers of those that it names, and of theirs.
include(Layers)

# What a worker needs, and all that a plug-in links. It is free of OpenMP, so that it can share a
# process with whichever OpenMP runtime a student's file was built for.
parlab_layer(base OBJECT LINKS Iconv::Iconv)
parlab_layer(model OBJECT USES base)
parlab_layer(opencl OBJECT USES model LINKS OpenCL::OpenCL)
parlab_layer(run OBJECT USES opencl)
string(JOIN " " timed_flags ${PARLAB_TIMED_FLAGS})
target_compile_definitions(parlab_run_headers INTERFACE "PL_TIMED_FLAGS=\"${timed_flags}\"")
target_compile_definitions(parlab_run PRIVATE
  "PL_C_COMPILER=\"${CMAKE_C_COMPILER}\""
  "PL_COMPILER_NAME=\"${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}\""
  "PL_COMPILER_FLAGS=\"$<IF:$<CONFIG:Release>,${CMAKE_C_FLAGS_RELEASE},$<CONFIG>>\"")
add_library(parlab_runtime SHARED)
set_target_properties(parlab_runtime PROPERTIES OUTPUT_NAME parlab)
target_include_directories(parlab_runtime PUBLIC include)
target_link_libraries(parlab_runtime
  PUBLIC OpenCL::OpenCL m PRIVATE parlab_base parlab_model parlab_opencl parlab_run ${CMAKE_DL_LIBS})

parlab_layer(json STATIC USES base LINKS parlab_runtime PkgConfig::JANSSON)
parlab_layer(structures STATIC USES model LINKS parlab_runtime OpenMP::OpenMP_C)
parlab_layer(data STATIC USES structures LINKS ZLIB::ZLIB "${CSV_LIBRARY}")
parlab_headers(observe USES run)
parlab_layer(problem STATIC USES data json run LINKS ${CMAKE_DL_LIBS})
parlab_layer(check STATIC USES observe problem)
add_subdirectory(observe/c)
add_subdirectory(observe/opencl)

find_package(Threads REQUIRED)
parlab_layer(profile STATIC USES check LINKS Threads::Threads)

parlab_layer(results STATIC USES json run LINKS "${CSV_LIBRARY}")
parlab_layer(terminal STATIC USES profile)
parlab_layer(charts STATIC USES results LINKS PkgConfig::XML)
parlab_layer(pictures STATIC USES charts profile)
parlab_layer(tune STATIC USES problem)
# Objects, because the ceilings' problems register themselves.
parlab_layer(bench OBJECT USES tune results)
parlab_timed(parlab_bench bench/ceilings/fma_host.c bench/ceilings/memory_host.c)
parlab_layer(doctor STATIC USES check)
parlab_layer(course STATIC USES profile)
parlab_layer(sandbox STATIC USES course terminal)
parlab_layer(batch STATIC USES sandbox results)
parlab_layer(classroom STATIC USES course results LINKS PkgConfig::ARCHIVE)
parlab_layer(grade STATIC USES batch classroom)
parlab_layer(authoring STATIC USES grade)
# Objects, because each command registers itself.
parlab_layer(cli OBJECT USES authoring bench doctor pictures LINKS $<TARGET_OBJECTS:parlab_bench>)

parlab_embed_kernels(ceilings embedded)
target_sources(parlab_bench PRIVATE "${embedded}")

parlab_embed_text(charts style.css charts/style.css)
parlab_embed_text(pictures picture.html pictures/page.html)
parlab_embed_text(pictures picture.css pictures/page.css)
file(GLOB scripts CONFIGURE_DEPENDS pictures/script/*.js)
parlab_embed_text(pictures picture.js ${scripts})

# Tells the program where its headers, lessons and kernels are (see base/paths.c).
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/share")
file(WRITE "${PROJECT_BINARY_DIR}/share/parlab-source" "${PROJECT_SOURCE_DIR}")
