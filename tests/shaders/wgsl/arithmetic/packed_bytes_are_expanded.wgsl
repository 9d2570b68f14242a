// The native operations would raise the model to 6.4 and 6.6, which not every runtime takes.
//! buffer 0:0 u32 = 0x01FF0280 0x02030405 0 0
//! dispatch 1
//! expect 0:0 i32 = -633 1415 u32 = 0x7F800102 0xFF000102
//! variant --sm 6.4
//! variant --sm 6.6
//! check !{!"cs", i32 6, i32 0}
@group(0) @binding(0) var<storage, read_write> data: vec4u;
@compute @workgroup_size(1) fn main() {
    let wide = unpack4xI8(data.x).yxwz * vec4i(1, 0, -300, -300) + vec4i(0, 1, 0, 0);
    data = vec4u(u32(dot4I8Packed(data.x, data.y)), dot4U8Packed(data.x, data.y), pack4xI8Clamp(wide),
                 pack4xU8Clamp(vec4u(max(wide, vec4i()))));
}
