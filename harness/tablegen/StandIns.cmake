# The files that the standalone fuzz targets can include.
difftest_embed_text(MATCHER_STUB_TEXT ${PROJECT_SOURCE_DIR}/harness/matcher/stub.td matcher_stub_text.h)
difftest_embed_text(MATCHER_TOY_TEXT ${PROJECT_SOURCE_DIR}/corpus/matcher/seeds/toy.td matcher_toy_text.h)
difftest_embed_text(SPIRV_STUB_TEXT ${PROJECT_SOURCE_DIR}/harness/spirv/stub.td spirv_stub_text.h)
