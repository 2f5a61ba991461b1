# The runtime: enough to load a model and detect.
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_program(FLATC_PROGRAM flatc REQUIRED)
find_path(FLATBUFFERS_INCLUDE_DIR flatbuffers/flatbuffers.h REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

# Training and files.
find_package(TBB REQUIRED)
find_package(nlohmann_json REQUIRED)

# The program.
find_package(CLI11 REQUIRED)
