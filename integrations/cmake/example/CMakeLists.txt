cmake_minimum_required(VERSION 3.21)
project(example LANGUAGES NONE)

include(../ShadercRs.cmake)
shaderc_rs_add_shaders(shaders SOURCES brighten.hlsl clear.slang OPTIONS -g -I "${CMAKE_CURRENT_SOURCE_DIR}/include")
