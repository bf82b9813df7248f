#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#pragma use_vulkan_memory_model

layout(local_size_x = 8, local_size_y = 2) in;
layout(constant_id = 3) const int SCALE = 5;
const int DOUBLED = SCALE * 2;
layout(binding = 0) coherent buffer Data {
  int64_t wide;
  double precise_value;
  float16_t half_value;
  int16_t narrow;
  uint count;
  float values[];
} data;

float pick(int which) {
  switch (which) {
  case -1:
    return uintBitsToFloat(0x7f800000u);
  case 7:
    return -1e-40;
  default:
    return 0.1;
  }
}

void main() {
  for (int i = 0; i < DOUBLED; i++)
    data.values[i] = subgroupAdd(clamp(pick(i), 0.0, 1.0));
  data.wide = -5000000000l;
  data.precise_value = 0.1lf;
  data.half_value = 1.5hf;
  data.narrow = -2s;
  atomicAdd(data.count, 1u);
  barrier();
}
