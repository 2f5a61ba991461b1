kinarc_sources(kinarc depth_files.cc find_clips.cc manifest.cc mat_depth.cc npy_depth.cc
  png_depth.cc raw_depth.cc segments.cc)
target_include_directories(kinarc SYSTEM PRIVATE "${SPNG_INCLUDE_DIR}")
target_link_libraries(kinarc PRIVATE ZLIB::ZLIB "${SPNG_LIBRARY}")
