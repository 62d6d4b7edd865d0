# shaderc_rs_add_shaders(<target> SOURCES <file>... [OUTPUT_DIRECTORY <folder>] [EMIT spirv|c] [OPTIONS <option>...])
#
# Adds a target that compiles each source to <folder>/<its path without the extension>.spv, or .h for EMIT c.
# OPTIONS are those of `shaderc-rs compile`. The target's SHADER_OUTPUTS property lists the files.

cmake_minimum_required(VERSION 3.21)
find_program(SHADERC_RS shaderc-rs REQUIRED)

function(shaderc_rs_add_shaders target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "OUTPUT_DIRECTORY;EMIT" "SOURCES;OPTIONS")
  if(NOT arg_EMIT)
    set(arg_EMIT spirv)
  endif()
  set(extension spv)
  if(arg_EMIT STREQUAL "c")
    set(extension h)
  endif()
  cmake_path(APPEND CMAKE_CURRENT_BINARY_DIR "${arg_OUTPUT_DIRECTORY}" OUTPUT_VARIABLE output_root)

  set(outputs)
  foreach(source IN LISTS arg_SOURCES)
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    cmake_path(RELATIVE_PATH source OUTPUT_VARIABLE name)
    string(REPLACE "../" "" name "${name}")
    cmake_path(APPEND output_root "${name}" OUTPUT_VARIABLE output)
    cmake_path(REPLACE_EXTENSION output LAST_ONLY ${extension})
    cmake_path(GET output PARENT_PATH folder)
    file(MAKE_DIRECTORY "${folder}")
    add_custom_command(
      OUTPUT "${output}"
      COMMAND "${SHADERC_RS}" compile "${source}" --emit ${arg_EMIT} -o "${output}" --depfile "${output}.d"
              --remap-path-prefix "${CMAKE_SOURCE_DIR}/=" ${arg_OPTIONS}
      DEPENDS "${source}" "${SHADERC_RS}"
      DEPFILE "${output}.d"
      COMMENT "Compiling ${name}"
      VERBATIM)
    list(APPEND outputs "${output}")
  endforeach()
  add_custom_target(${target} ALL DEPENDS ${outputs})
  set_target_properties(${target} PROPERTIES SHADER_OUTPUTS "${outputs}")
endfunction()
