// FXC lists an unread SV_SampleIndex in the signature, but runs once for each pixel. In DXIL the element alone would
// make the shader run for each sample.
//! stage pixel main
//! check-not SV_SampleIndex
float4 main(float4 color : COLOR, uint unread : SV_SampleIndex) : SV_Target { return color; }
