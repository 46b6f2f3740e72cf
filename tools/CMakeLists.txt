add_subdirectory(watc)
