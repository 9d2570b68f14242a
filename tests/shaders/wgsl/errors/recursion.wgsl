fn even(n: u32) -> bool { return n == 0 || odd(n - 1); } //! error 'even' calls itself
fn odd(n: u32) -> bool { return n != 0 && even(n - 1); }
