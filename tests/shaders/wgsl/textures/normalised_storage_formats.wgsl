// The declared component type must be the format's.
//! check {{unorm_image +texture_2d +4 x unorm_f32}}
//! check {{snorm_image +texture_2d +4 x snorm_f32}}
//! check typed_uav_load_additional_formats
@group(0) @binding(0) var unorm_image: texture_storage_2d<rgba8unorm, read>;
@group(0) @binding(1) var snorm_image: texture_storage_2d<rgba8snorm, write>;
@compute @workgroup_size(1) fn main() { textureStore(snorm_image, vec2u(), textureLoad(unorm_image, vec2u())); }
