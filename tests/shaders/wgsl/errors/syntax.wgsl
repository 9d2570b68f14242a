// One message for each mistake, with no cascade after it.
struct Light {
    colour: vec3f; //! error separated by ','
}
let scale = 2.0; //! error write 'const' in place of 'let'
fn struct() {} //! error 'struct' is a keyword
fn f(a: i32) -> i32 {
    let x = a > 0 ? 1 : 2; //! error select(f, t, c)
    float y = 1.0; //! error declare a variable as
    let filter = 1; //! error reserved word
    let __z = 1; //! error two underscores
    if a > 0 return 1; //! error a body needs braces
    for (var i = 0; i < ; i++) {} //! error expected an expression
    let w = a & 1 | 2; //! error mixing '&' and '|'
    let v = a << 1 + 2; //! error mixing '+' and '<<'
    let u = a++; //! error are statements
    return a //! error expected ';' after this
}
