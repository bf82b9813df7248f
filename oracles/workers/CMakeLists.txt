add_library(worker_protocol STATIC serve.c)

# What every worker links. Arenas differ under ASan, so this must never meet a sanitized library.
file(GLOB support_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/impl/support/*.c)
add_library(worker_side STATIC ${support_sources})
target_link_libraries(worker_side PUBLIC worker_protocol)
set_target_properties(worker_side PROPERTIES POSITION_INDEPENDENT_CODE ON)
