fn falls_off(c: bool) -> i32 { if c { return 1; } } //! error can reach its end
fn f(n: i32) {
    break; //! error inside a loop or switch
}
fn g(n: i32) {
    switch n { case 1, 1 {} default {} } //! error already has a case for 1
    switch n { case 1 {} } //! error needs a 'default'
    loop { break; continuing { return; } } //! error cannot be in a 'continuing'
    loop { if n > 0 { break; } continuing { break; } } //! error cannot leave a 'continuing'
    loop {
        if n > 0 { continue; }
        let step = 1;
        continuing { break if step > 0; } //! error skips the declaration of 'step'
    }
    if n {} //! error must be bool
    loop {} //! error no way out
}
