kinarc_sources(kinarc clip_model.cc clip_motion.cc depth_view.cc evaluation.cc filled_track.cc
  methods.cc trace.cc training.cc)

add_subdirectory(cudi3d)
add_subdirectory(elastic)
add_subdirectory(jisa)
