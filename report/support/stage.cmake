find_package(Threads REQUIRED)
find_package(Boost REQUIRED CONFIG COMPONENTS filesystem)
find_package(simdjson REQUIRED CONFIG)
find_path(RAPIDJSON_INCLUDE_DIR rapidjson/writer.h REQUIRED)
find_library(MD_LIBRARY md REQUIRED)
target_include_directories(mcdc_report SYSTEM PRIVATE "${RAPIDJSON_INCLUDE_DIR}")
target_link_libraries(mcdc_report PRIVATE Threads::Threads Boost::filesystem simdjson::simdjson
                                          "${MD_LIBRARY}")
target_compile_definitions(mcdc_report PRIVATE BOOST_POSIX_HAS_VFORK=1)
