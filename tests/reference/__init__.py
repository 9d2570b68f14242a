"""The reference tools that `setup` installs: Microsoft's compilers and validator, Direct3D 12, and Dawn."""
