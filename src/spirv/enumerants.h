/* Khronos's enumerants, and the few that are newer than the SPIRV-Headers of stable distributions. */
#ifndef DXILC_SPIRV_ENUMERANTS_H
#define DXILC_SPIRV_ENUMERANTS_H

#include <spirv/unified1/GLSL.std.450.h>
#include <spirv/unified1/spirv.h>

/* Macros, so that they agree with headers that have them too. */
#define SpvOpExtInstWithForwardRefsKHR 4433
#define SpvOpConstantCompositeReplicateEXT 4461
#define SpvOpSpecConstantCompositeReplicateEXT 4462
#define SpvOpCompositeConstructReplicateEXT 4463
#define SpvOpGroupNonUniformQuadAllKHR 5110
#define SpvOpGroupNonUniformQuadAnyKHR 5111

#define SpvCapabilityUntypedPointersKHR 4473
#define SpvCapabilityQuadControlKHR 5087
#define SpvCapabilityRayTracingPositionFetchKHR 5336
#define SpvCapabilityRayQueryPositionFetchKHR 5391
#define SpvCapabilityCooperativeMatrixKHR 6022
#define SpvCapabilityReplicatedCompositesEXT 6024
#define SpvCapabilityFloatControls2 6029

#define SpvExecutionModeQuadDerivativesKHR 5088
#define SpvExecutionModeRequireFullQuadsKHR 5089
#define SpvExecutionModeMaximallyReconvergesKHR 6023
#define SpvExecutionModeFPFastMathDefault 6028

#endif
