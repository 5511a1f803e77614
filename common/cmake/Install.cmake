# `cmake --install`, and CPack's .deb and tarball. The program finds its parts relative to itself
# (see common/base/paths.c), so the folders' names are fixed and an installation can be moved.

set(CMAKE_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

function(parlab_install_binaries folder)
  if(NOT ARGN)
    return()
  endif()
  if(APPLE)
    set(origin @loader_path)
  else()
    set(origin $ORIGIN)
  endif()
  file(RELATIVE_PATH to_library "/${folder}" /lib)
  # The link path keeps the libraries of a conda environment or of CUDA within reach. The build
  # tree gets the same list: CMake would pad one of its own with entries for the current folder.
  set_target_properties(${ARGN} PROPERTIES
    INSTALL_RPATH "${origin}/${to_library}" INSTALL_RPATH_USE_LINK_PATH ON
    BUILD_WITH_INSTALL_RPATH ON)
  install(TARGETS ${ARGN} DESTINATION ${folder})
endfunction()

get_property(peers GLOBAL PROPERTY PARLAB_PEER_TARGETS)
parlab_install_binaries(bin parlab)
parlab_install_binaries(lib parlab_runtime)
if(TARGET parlab_trace)
  parlab_install_binaries(lib/parlab parlab_trace)
endif()
parlab_install_binaries(lib/parlab ${PARLAB_WIDTH_TARGETS})
parlab_install_binaries(lib/parlab/peers ${peers})
install(DIRECTORY "${PROJECT_BINARY_DIR}/lib/parlab/probes" DESTINATION lib/parlab)
# Where the system has no Oclgrind, common/scripts/fetch-oclgrind.sh has unpacked one.
install(DIRECTORY "${PROJECT_BINARY_DIR}/lib/parlab/oclgrind" DESTINATION lib/parlab
        USE_SOURCE_PERMISSIONS OPTIONAL)

# share/parlab mirrors the checkout. `check` compiles the lessons' sources from there.
foreach(folder docs kernels lessons solutions)
  if(EXISTS "${PROJECT_SOURCE_DIR}/${folder}")
    install(DIRECTORY ${folder} DESTINATION share/parlab)
  endif()
endforeach()
install(DIRECTORY common/include common/packaging common/templates DESTINATION share/parlab/common)
install(FILES README.md DESTINATION share/parlab)

configure_file(common/packaging/Describe.cmake.in packaging/Describe.cmake @ONLY)
install(SCRIPT "${PROJECT_BINARY_DIR}/packaging/Describe.cmake")

# For the authors of plug-ins.
include(CMakePackageConfigHelpers)
configure_file(common/packaging/parlab.pc.in packaging/parlab.pc @ONLY)
configure_package_config_file(common/packaging/parlabConfig.cmake.in packaging/parlabConfig.cmake
                              INSTALL_DESTINATION lib/cmake/parlab)
write_basic_package_version_file(packaging/parlabConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(DIRECTORY common/include/parlab DESTINATION include)
install(FILES "${PROJECT_BINARY_DIR}/packaging/parlab.pc" DESTINATION lib/pkgconfig)
install(FILES "${PROJECT_BINARY_DIR}/packaging/parlabConfig.cmake"
              "${PROJECT_BINARY_DIR}/packaging/parlabConfigVersion.cmake"
        DESTINATION lib/cmake/parlab)

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_VENDOR "The parlab maintainers")
set(CPACK_PACKAGE_CONTACT "${CPACK_PACKAGE_VENDOR}" CACHE STRING "The package's maintainer")
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}")
set(CPACK_PACKAGE_FILE_NAME
    "parlab-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)

if(EXISTS /etc/debian_version)
  list(APPEND CPACK_GENERATOR DEB)
  execute_process(COMMAND getconf GNU_LIBC_VERSION OUTPUT_VARIABLE libc)
  string(REGEX MATCH "[0-9.]+" libc "${libc}")
  # A student's file is compiled by the compiler that built the program.
  if(CMAKE_C_COMPILER_ID STREQUAL Clang)
    set(compiler "clang, libomp-dev")
  else()
    set(compiler "gcc, libgomp1")
  endif()
  # Listed by hand, because dpkg-shlibdeps would require the library of every peer.
  string(JOIN ", " CPACK_DEBIAN_PACKAGE_DEPENDS
    "libc6 (>= ${libc})" libc6-dev "${compiler}" libjansson4 zlib1g libarchive13 libcsv3
    "libxml2 | libxml2-16"
    "ocl-icd-libopencl1 | libopencl1" "pocl-opencl-icd | opencl-icd" opencl-c-headers)
  # The clang that the launcher has installed, which is the system's newest.
  file(GLOB header /usr/lib/llvm-*/lib/clang/*/include/omp.h)
  if(header MATCHES "/llvm(-[0-9]+)/")
    set(suffix ${CMAKE_MATCH_1})
  endif()
  if(EXISTS "${PROJECT_BINARY_DIR}/lib/parlab/oclgrind")
    set(simulator libreadline8) # Its other libraries come with LLVM.
  else()
    set(simulator oclgrind)
  endif()
  string(JOIN ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS
    clang${suffix} llvm${suffix} libomp${suffix}-dev libclang-rt${suffix}-dev ${simulator}
    "gnuplot-nox | gnuplot" bubblewrap similarity-tester)
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libopenblas0, libclblast1, libgraphblas7, ocl-icd-opencl-dev")
  set(CPACK_DEBIAN_PACKAGE_SECTION education)
  set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
      "Lessons that climb from a serial loop through OpenMP to OpenCL, with exercises
and a checker that finds races. No GPU is needed.")
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
endif()

include(CPack)
