find_package(Boost REQUIRED CONFIG COMPONENTS program_options)
target_link_libraries(gcov-mcdc PRIVATE Boost::program_options)
