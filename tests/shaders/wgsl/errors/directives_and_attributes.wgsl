enable f17; //! error did you mean 'f16'?
requires pointer_composite_acces; //! error did you mean 'pointer_composite_access'?
diagnostic(off, derivative_uniformity);
diagnostic(info, derivative_uniformity); //! error already has a severity
diagnostic(off, derivative_uniformty); //! warning unknown diagnostic rule
diagnostic(off, vendor.anything);
@group(0) @group(1) @binding(0) var s: sampler; //! error given twice
@location(0) const c = 1; //! error not allowed here
@fragmnet fn a() {} //! error did you mean 'fragment'?
@fragment fn b(@builtin(postion) p: vec4f) {} //! error did you mean 'position'?
@fragment @early_depth_test(force) fn d() {} //! error choose the wgpu dialect
