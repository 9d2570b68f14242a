// No constant buffer reaches there.
@group(0) @binding(0) var<uniform> rows: array<vec4f, 5000>;
@fragment fn main() -> @location(0) vec4f {
    return rows[4096]; //! unsupported past the first 65536 bytes
}
