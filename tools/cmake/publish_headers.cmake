# Copies `headers` from the source tree `from` to the include folder `to`, where they and their
# include lines go by the names that users write:
#
#   assembler/api/watc.h    watc/watc.h
#   assembler/ir/module.h   watc/ir/module.h
#   common/source.h         watc/common/source.h
cmake_minimum_required(VERSION 3.22)

function(rename_paths variable before)
  string(REGEX REPLACE "${before}assembler/(api/)?" "${before}watc/" text "${${variable}}")
  string(REPLACE "${before}common/" "${before}watc/common/" text "${text}")
  set(${variable} "${text}" PARENT_SCOPE)
endfunction()

file(GLOB_RECURSE stale ${to}/watc/*)
foreach(header IN LISTS headers)
  file(READ ${from}/${header} contents)
  rename_paths(contents "#include \"")
  set(path ":${header}")
  rename_paths(path ":")
  string(REPLACE ":" "${to}/" path ${path})
  list(REMOVE_ITEM stale ${path})

  # A header that has not changed keeps its time, so that what includes it is not compiled again.
  file(WRITE ${path}.new "${contents}")
  file(COPY_FILE ${path}.new ${path} ONLY_IF_DIFFERENT)
  file(REMOVE ${path}.new)
endforeach()
if(stale)
  file(REMOVE ${stale})
endif()
