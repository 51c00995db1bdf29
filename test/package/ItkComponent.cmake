# Builds a project that asks ITK's build tree for this module as a component.

include("${CMAKE_CURRENT_LIST_DIR}/Steps.cmake")

configure_project(consumer -DFROM=itk "-DITK_DIR=${ITK_DIR}" -DHAS_FACTORIES=${HAS_FACTORIES}
  "-DAUTOLOAD_FOLDER=${AUTOLOAD_FOLDER}")
run_consumer()
file(REMOVE_RECURSE "${WORK_DIR}")
