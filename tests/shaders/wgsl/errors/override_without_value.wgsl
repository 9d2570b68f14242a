override unused: f32;
override width: u32; //! error must be given a value
@compute @workgroup_size(width) fn main() {}
