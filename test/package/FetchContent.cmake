# Configures a project that takes this one from a git URL. With ITK_OCL_TEST_FETCH_CONTENT_BUILD=1, also runs it.

include("${CMAKE_CURRENT_LIST_DIR}/Steps.cmake")

# A repository of its own, because the sources may have uncommitted changes or come from an archive.
set(parts CMakeLists.txt LICENSE cmake include kernels src)
list(TRANSFORM parts PREPEND "${SOURCE_DIR}/")
file(COPY ${parts} DESTINATION "${WORK_DIR}/repository")
# A git hook that runs the tests exports these, and they name the hook's repository.
foreach(variable IN ITEMS GIT_DIR GIT_INDEX_FILE GIT_WORK_TREE)
  unset(ENV{${variable}})
endforeach()
set(git "${GIT}" -C repository -c user.name=test -c user.email= -c commit.gpgSign=false)
run(${git} init)
run(${git} add .)
run(${git} commit --no-verify --message sources)
run(${git} branch -M main)

configure_project(consumer -DFROM=git "-DURL=file://${WORK_DIR}/repository" "-DITK_DIR=${ITK_DIR}")
# This compiles the libraries again, which takes minutes.
if("$ENV{ITK_OCL_TEST_FETCH_CONTENT_BUILD}")
  run_consumer()
endif()
file(REMOVE_RECURSE "${WORK_DIR}")
