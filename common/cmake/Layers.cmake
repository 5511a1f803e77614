# The folders of common/ are layers. common/ itself is on no include path: each layer offers a
# folder that holds only a link to it. So an #include against the layers' order does not compile.

# parlab_headers(NAME USES ...) makes parlab_NAME_headers, which gives "NAME/x.h" and the headers
# of the layers that it uses.
function(parlab_headers name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "USES")
  set(offered "${PROJECT_BINARY_DIR}/layers/${name}")
  file(MAKE_DIRECTORY "${offered}")
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/common/${name}" "${offered}/${name}" SYMBOLIC)
  add_library(parlab_${name}_headers INTERFACE)
  target_include_directories(parlab_${name}_headers
    INTERFACE "${offered}" "${PROJECT_SOURCE_DIR}/common/include")
  foreach(used IN LISTS layer_USES)
    if(NOT TARGET parlab_${used}_headers)
      message(FATAL_ERROR "${name} cannot use ${used}, which is not below it")
    endif()
    target_link_libraries(parlab_${name}_headers INTERFACE parlab_${used}_headers)
  endforeach()
endfunction()

# parlab_layer(NAME KIND USES ... LINKS ...) also builds NAME/*.c into the library parlab_NAME.
function(parlab_layer name kind)
  cmake_parse_arguments(PARSE_ARGV 2 layer "" "" "USES;LINKS")
  parlab_headers(${name} USES ${layer_USES})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.c)
  add_library(parlab_${name} ${kind} ${sources})
  target_link_libraries(parlab_${name} PUBLIC parlab_${name}_headers ${layer_LINKS})
  foreach(used IN LISTS layer_USES)
    target_link_libraries(parlab_${name} PUBLIC $<TARGET_NAME_IF_EXISTS:parlab_${used}>)
  endforeach()
endfunction()

# parlab_embed_text(LAYER NAME FILE...) joins the files into NAME.inc, as the bytes of a C array.
function(parlab_embed_text layer name)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
  set(bytes "")
  foreach(path IN LISTS ARGN)
    file(READ "${path}" text HEX)
    string(APPEND bytes "${text}")
  endforeach()
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
  file(CONFIGURE OUTPUT generated/${name}.inc CONTENT "${bytes}\n")
  target_include_directories(parlab_${layer} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")
endfunction()
