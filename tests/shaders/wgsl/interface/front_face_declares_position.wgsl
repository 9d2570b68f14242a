// The runtime refuses a view-instanced pipeline whose fragment shader has the face and not the position.
//! options --dialect wgpu
//! check SV_Position
//! check @dx.op.viewID
@fragment fn fs(@builtin(front_facing) front: bool, @builtin(view_index) view: u32) -> @location(0) u32 {
    return select(0, view, front);
}
