"""Random WGSL programs with one well-defined result, for comparing Direct3D 12 with Dawn."""
