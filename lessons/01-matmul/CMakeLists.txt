parlab_lesson(matmul)

pkg_check_modules(OPENBLAS QUIET IMPORTED_TARGET GLOBAL openblas)
if(OPENBLAS_FOUND)
  parlab_peer(matmul openblas openmp SOURCES harness/peers/openblas.c LIBRARIES PkgConfig::OPENBLAS)
endif()

pkg_check_modules(CLBLAST QUIET IMPORTED_TARGET GLOBAL clblast)
if(CLBLAST_FOUND)
  parlab_peer(matmul clblast opencl SOURCES harness/peers/clblast.c LIBRARIES PkgConfig::CLBLAST)
endif()

include(harness/peers/cublas.cmake)
