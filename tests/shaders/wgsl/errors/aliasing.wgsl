var<private> total: i32;
fn copy(to: ptr<function, i32>, source: ptr<function, i32>) { *to = *source; }
fn sum(a: ptr<function, i32>, b: ptr<function, i32>) -> i32 { return *a + *b; }
fn read_total() -> i32 { return total; }
fn add_total(to: ptr<private, i32>) { *to += read_total(); }
fn f() {
    var pair: array<i32, 2>;
    _ = sum(&pair[0], &pair[0]);
    copy(&pair[0], &pair[1]); //! error two arguments point into 'pair'
    add_total(&total); //! error also reads it by name
}
