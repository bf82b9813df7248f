#version 450

layout(binding = 0) uniform sampler2D image;
layout(binding = 1) uniform View { mat4 transform; } view;
layout(location = 0) in vec2 position;
layout(location = 0) out vec4 colour;

// With -g, this "text" and its \ end up in a string.
void main() {
  vec4 sampled = textureLodOffset(image, position, 1.0, ivec2(1, -1));
  if (sampled.a < 0.5)
    discard;
  colour = view.transform * sampled.bgra + dFdx(position.x) + texture(image, position);
}
