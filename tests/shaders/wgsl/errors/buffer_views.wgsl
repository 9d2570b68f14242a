var<workgroup> bytes: buffer<32>;
fn f() {
    _ = bufferView<vec4f>(&bytes, 4); //! error multiple of 16
    _ = bufferView<vec4f>(&bytes, 32); //! error ends at byte 48
    _ = bufferView<bool>(&bytes, 0); //! error must be host-shareable
    _ = bufferArrayView<vec4f>(&bytes, 0, 16); //! error runtime-sized array
    _ = bufferArrayView<array<vec2f>>(&bytes, 0, 12); //! error elements of 8
}
