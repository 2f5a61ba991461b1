kinarc_sources(kinarc
  csv_writer.cc files.cc formats.cc input.cc label_table.cc labels.cc reader.cc table.cc text.cc
  times.cc)
target_include_directories(kinarc SYSTEM PRIVATE "${FAST_FLOAT_INCLUDE_DIR}" "${UTF8PROC_INCLUDE_DIR}")
target_link_libraries(kinarc PRIVATE Iconv::Iconv "${UTF8PROC_LIBRARY}")

add_subdirectory(clips)
add_subdirectory(formats)
