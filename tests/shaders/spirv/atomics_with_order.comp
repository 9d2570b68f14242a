#version 450
#extension GL_KHR_memory_scope_semantics : require
// DXIL's atomics order nothing else, so a release takes a fence before it, and an acquire one after.
//! check dx.op.barrier(i32 80, i32 2)
//! check-then dx.op.atomicBinOp
//! check-then dx.op.atomicBinOp
//! check-then dx.op.barrier(i32 80, i32 4)
layout(binding = 0) buffer Data { uint flag, seen; };
void main() {
    atomicStore(flag, 1u, gl_ScopeDevice, gl_StorageSemanticsBuffer, gl_SemanticsRelease);
    seen = atomicLoad(flag, gl_ScopeWorkgroup, gl_StorageSemanticsBuffer, gl_SemanticsAcquire);
}
