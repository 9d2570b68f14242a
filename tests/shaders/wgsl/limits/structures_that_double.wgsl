// Such variables leave no instruction to count, so the work on them has a limit of its own.
//! error numbers computed or copied
struct A { a: mat4x4f, b: mat4x4f, c: mat4x4f, d: mat4x4f }
struct B { a: A, b: A, c: A, d: A, e: A, f: A, g: A, h: A }
struct C { a: B, b: B, c: B, d: B, e: B, f: B, g: B, h: B }
struct D { a: C, b: C, c: C, d: C, e: C, f: C, g: C, h: C }
fn a() {
    var v: D;
    v.a.a.a.a[0][0] = 1;
}
fn b() { a(); a(); a(); a(); a(); a(); a(); a(); }
fn c() { b(); b(); b(); b(); b(); b(); b(); b(); }
@compute @workgroup_size(1) fn main() { c(); c(); c(); c(); c(); }
