# What every worker links: the protocol, and the support library without sanitizers.
file(GLOB support_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/impl/support/*.c)
add_library(worker_side STATIC serve.c ${support_sources})
