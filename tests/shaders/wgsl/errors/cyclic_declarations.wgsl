const count = Block().items[0]; //! error 'count' depends on itself
struct Block { items: array<i32, count> }
