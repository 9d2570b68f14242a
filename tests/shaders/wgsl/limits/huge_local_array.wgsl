// No GPU could hold it.
@compute @workgroup_size(1) fn main() {
    var items: array<u32, 100000000>; //! error more than 4194304 numbers
    items[0] = 1;
}
