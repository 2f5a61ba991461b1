set(generated "${CMAKE_CURRENT_BINARY_DIR}/model_generated.h")
add_custom_command(
  OUTPUT "${generated}"
  COMMAND "${FLATC_PROGRAM}" --cpp -o "${CMAKE_CURRENT_BINARY_DIR}" "${CMAKE_CURRENT_SOURCE_DIR}/model.fbs"
  DEPENDS model.fbs)
add_custom_target(kinarc_model_schema DEPENDS "${generated}")
add_dependencies(kinarc_runtime kinarc_model_schema)
target_include_directories(
  kinarc_runtime SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}" "${FLATBUFFERS_INCLUDE_DIR}" "${XXHASH_INCLUDE_DIR}")

kinarc_sources(kinarc_runtime archive.cc model_file.cc)
