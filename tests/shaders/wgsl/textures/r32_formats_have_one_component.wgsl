// Loading from a UAV that is declared with more would need the additional formats, which not every device has.
//! texture 0:0 r32float 1x1 storage f32 = 2.5
//! buffer 0:1 f32 = 4*9
//! dispatch 1
//! expect 0:1 f32 = 2.5 0 0 1
//! expect 0:0 f32 = 5
//! check-not typed_uav_load_additional_formats
//! check i8 15)
@group(0) @binding(0) var image: texture_storage_2d<r32float, read_write>;
@group(0) @binding(1) var<storage, read_write> out: vec4f;
@compute @workgroup_size(1) fn main() {
    out = textureLoad(image, vec2u());
    textureStore(image, vec2u(), 2 * out);
}
