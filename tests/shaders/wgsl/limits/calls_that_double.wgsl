// Inlining would make 2^24 copies.
//! error past the limit of 4194304 statements and expressions
fn a() {}
fn b() { a(); a(); a(); a(); a(); a(); a(); a(); }
fn c() { b(); b(); b(); b(); b(); b(); b(); b(); }
fn d() { c(); c(); c(); c(); c(); c(); c(); c(); }
fn e() { d(); d(); d(); d(); d(); d(); d(); d(); }
fn f() { e(); e(); e(); e(); e(); e(); e(); e(); }
fn g() { f(); f(); f(); f(); f(); f(); f(); f(); }
fn h() { g(); g(); g(); g(); g(); g(); g(); g(); }
fn i() { h(); h(); h(); h(); h(); h(); h(); h(); }
@compute @workgroup_size(1) fn main() { i(); }
