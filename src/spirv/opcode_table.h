/* Every instruction that dxilc knows, as: name, signature, handler, and a detail for the handler.
 *
 * A signature is a letter for the result and one for each operand, and is checked before the handler runs.
 *
 *   scalars              b bool   i integer   f float   n integer or float   w 32-bit integer   x 32-bit float
 *   scalars or vectors   B bool   I integer   F float   N any: as operands, with as many components as the result
 *   vectors              2 3 4 of 32-bit floats   t three floats   u four 32-bit integers
 *   others               M a matrix   ? any type, or as an operand any plain data
 *   results only         - none   ! none, and it ends its block   r an id without a type
 *   operands only        = the result's type   1 the first operand's type   e the result's component type
 *                        V a scalar or vector of that component type   A any scalar or vector
 *                        s the subgroup scope, which the handler does not see
 *                        . a word that the handler checks   * any further words, likewise */
#ifndef DXILC_SPIRV_OPCODE_TABLE_H
#define DXILC_SPIRV_OPCODE_TABLE_H

enum { DOT_FIRST_SIGNED = 1, DOT_SECOND_SIGNED = 2, DOT_ACCUMULATES = 4 };
enum { IMAGE_EXPLICIT = 1, IMAGE_DREF = 2, IMAGE_PROJ = 4, IMAGE_SPARSE = 8 };

/* clang-format off */
/* Each is a function `void spirv_op_NAME(Translator *)`. */
#define SPIRV_HANDLERS(X) \
    X(ignore) X(type) X(zero) X(constant) X(construct) X(replicate) X(spec_constant) X(spec_operation) X(phi) \
    X(call) X(branch) X(branch_conditional) X(switch) X(return) X(unreachable) X(discard) X(is_helper) X(variable) \
    X(load) X(store) X(copy_memory) X(access_chain) X(compare_pointers) X(pointer_difference) X(array_length) \
    X(atomic) X(control_barrier) X(memory_barrier) X(extract_dynamic) X(insert_dynamic) X(shuffle) X(extract) \
    X(insert) X(copy) X(copy_logical) X(select) X(extended) X(convert) X(convert_float) X(maths) X(bitcast) \
    X(product) X(transpose) X(wide_arithmetic) X(integer_dot) X(compare) X(derivative) X(sampled_image) \
    X(image) X(texel_pointer) X(sample) X(gather) X(read_texel) X(write_texel) X(texels_resident) X(query_size) \
    X(query_lod) X(query_count) X(elect) X(vote) X(all_equal) X(read_lane) X(rotate) X(quad_vote) X(ballot) \
    X(ballot_bit) X(count_ballot) X(find_in_ballot) X(combine) X(emit) X(emit_mesh_tasks) X(set_mesh_outputs) \
    X(trace_ray) X(call_shader) X(report_hit) X(end_any_hit) X(start_query) X(step_query) X(read_query) \
    X(device_address) X(square_matrix) X(split_float) X(interpolate)

#define SPIRV_OPS(X) \
    /* Read while parsing, or of no consequence. */ \
    X(Nop, "-", ignore, 0) \
    X(SourceContinued, "-*", ignore, 0) \
    X(Source, "-*", ignore, 0) \
    X(SourceExtension, "-*", ignore, 0) \
    X(Name, "-*", ignore, 0) \
    X(MemberName, "-*", ignore, 0) \
    X(String, "r*", ignore, 0) \
    X(Line, "-...", ignore, 0) \
    X(NoLine, "-", ignore, 0) \
    X(ModuleProcessed, "-*", ignore, 0) \
    X(Extension, "-*", ignore, 0) \
    X(ExtInstImport, "r*", ignore, 0) \
    X(MemoryModel, "-..", ignore, 0) \
    X(EntryPoint, "-*", ignore, 0) \
    X(ExecutionMode, "-*", ignore, 0) \
    X(ExecutionModeId, "-*", ignore, 0) \
    X(Capability, "-.", ignore, 0) \
    X(Decorate, "-*", ignore, 0) \
    X(MemberDecorate, "-*", ignore, 0) \
    X(DecorationGroup, "r", ignore, 0) \
    X(GroupDecorate, "-*", ignore, 0) \
    X(GroupMemberDecorate, "-*", ignore, 0) \
    X(DecorateId, "-*", ignore, 0) \
    X(DecorateString, "-*", ignore, 0) \
    X(MemberDecorateString, "-*", ignore, 0) \
    X(TypeForwardPointer, "-..", ignore, 0) \
    X(TypeFunction, "r*", ignore, 0) \
    X(Function, "?..", ignore, 0) \
    X(FunctionParameter, "?", ignore, 0) \
    X(FunctionEnd, "-", ignore, 0) \
    X(Label, "r", ignore, 0) \
    X(LoopMerge, "-*", ignore, 0) \
    X(SelectionMerge, "-..", ignore, 0) \
    X(AssumeTrueKHR, "-b", ignore, 0) \
    X(BeginInvocationInterlockEXT, "-", ignore, 0) \
    X(EndInvocationInterlockEXT, "-", ignore, 0) \
    /* Types and constants. */ \
    X(TypeVoid, "r", type, 0) \
    X(TypeBool, "r", type, 0) \
    X(TypeInt, "r..", type, 0) \
    X(TypeFloat, "r.", type, 0) \
    X(TypeVector, "r..", type, 0) \
    X(TypeMatrix, "r..", type, 0) \
    X(TypeImage, "r.......*", type, 0) \
    X(TypeSampler, "r", type, 0) \
    X(TypeSampledImage, "r.", type, 0) \
    X(TypeArray, "r..", type, 0) \
    X(TypeRuntimeArray, "r.", type, 0) \
    X(TypeStruct, "r*", type, 0) \
    X(TypePointer, "r..", type, 0) \
    X(TypeRayQueryKHR, "r", type, 0) \
    X(TypeAccelerationStructureKHR, "r", type, 0) \
    X(Undef, "?", zero, 0) \
    X(ConstantNull, "?", zero, 0) \
    X(ConstantTrue, "b", constant, 0) \
    X(ConstantFalse, "b", constant, 0) \
    X(Constant, "n.*", constant, 0) \
    X(ConstantComposite, "?*", construct, 0) \
    X(ConstantCompositeReplicateEXT, "??", replicate, 0) \
    X(SpecConstantTrue, "b", spec_constant, 0) \
    X(SpecConstantFalse, "b", spec_constant, 0) \
    X(SpecConstant, "n.*", spec_constant, 0) \
    X(SpecConstantComposite, "?*", construct, 0) \
    X(SpecConstantCompositeReplicateEXT, "??", replicate, 0) \
    X(SpecConstantOp, "?.*", spec_operation, 0) \
    /* Control flow. */ \
    X(Phi, "?*", phi, 0) \
    X(FunctionCall, "?.*", call, 0) \
    X(Branch, "!.", branch, 0) \
    X(BranchConditional, "!b..*", branch_conditional, 0) \
    X(Switch, "!i.*", switch, 0) \
    X(Return, "!", return, 0) \
    X(ReturnValue, "!.", return, 0) \
    X(Unreachable, "!", unreachable, 0) \
    X(Kill, "!", discard, true) \
    X(TerminateInvocation, "!", discard, true) \
    X(DemoteToHelperInvocation, "-", discard, false) \
    X(IsHelperInvocationEXT, "b", is_helper, 0) \
    /* Memory. */ \
    X(Variable, "?.*", variable, 0) \
    X(Load, "?.*", load, 0) \
    X(Store, "-..*", store, 0) \
    X(CopyMemory, "-..*", copy_memory, 0) \
    X(AccessChain, "?.*", access_chain, 0) \
    X(InBoundsAccessChain, "?.*", access_chain, 0) \
    X(PtrAccessChain, "?.i*", access_chain, true) \
    X(PtrEqual, "b..", compare_pointers, ICMP_EQ) \
    X(PtrNotEqual, "b..", compare_pointers, ICMP_NE) \
    X(PtrDiff, "i..", pointer_difference, 0) \
    X(ArrayLength, "w..", array_length, 0) \
    X(AtomicLoad, "n.ww", atomic, 0) \
    X(AtomicStore, "-.wwn", atomic, RMW_XCHG) \
    X(AtomicExchange, "n.ww=", atomic, RMW_XCHG) \
    X(AtomicCompareExchange, "i.www==", atomic, 0) \
    X(AtomicIIncrement, "i.ww", atomic, RMW_ADD) \
    X(AtomicIDecrement, "i.ww", atomic, RMW_SUB) \
    X(AtomicIAdd, "i.ww=", atomic, RMW_ADD) \
    X(AtomicISub, "i.ww=", atomic, RMW_SUB) \
    X(AtomicSMin, "i.ww=", atomic, RMW_MIN) \
    X(AtomicUMin, "i.ww=", atomic, RMW_UMIN) \
    X(AtomicSMax, "i.ww=", atomic, RMW_MAX) \
    X(AtomicUMax, "i.ww=", atomic, RMW_UMAX) \
    X(AtomicAnd, "i.ww=", atomic, RMW_AND) \
    X(AtomicOr, "i.ww=", atomic, RMW_OR) \
    X(AtomicXor, "i.ww=", atomic, RMW_XOR) \
    X(ControlBarrier, "-www", control_barrier, 0) \
    X(MemoryBarrier, "-ww", memory_barrier, 0) \
    /* Composites. */ \
    X(VectorExtractDynamic, "nVi", extract_dynamic, 0) \
    X(VectorInsertDynamic, "N=ei", insert_dynamic, 0) \
    X(VectorShuffle, "NVV*", shuffle, 0) \
    X(CompositeConstruct, "?*", construct, 0) \
    X(CompositeConstructReplicateEXT, "??", replicate, 0) \
    X(CompositeExtract, "?.*", extract, 0) \
    X(CompositeInsert, "?\?=*", insert, 0) \
    X(CopyObject, "?.", copy, 0) \
    X(ExpectKHR, "N==", copy, 0) \
    X(CopyLogical, "??", copy_logical, 0) \
    X(Select, "?A..", select, 0) \
    /* Arithmetic. */ \
    X(ExtInst, "?..*", extended, 0) \
    X(ExtInstWithForwardRefsKHR, "?..*", extended, 0) \
    X(ConvertFToU, "IF", convert, false) \
    X(ConvertFToS, "IF", convert, true) \
    X(ConvertSToF, "FI", convert, true) \
    X(ConvertUToF, "FI", convert, false) \
    X(UConvert, "II", convert, false) \
    X(SConvert, "II", convert, true) \
    X(FConvert, "FF", convert_float, 0) \
    X(QuantizeToF16, "F=", maths, MATHS_QUANTISE_TO_F16) \
    X(Bitcast, "NA", bitcast, 0) \
    X(SNegate, "I=", maths, MATHS_NEGATE) \
    X(FNegate, "F=", maths, MATHS_NEGATE) \
    X(IAdd, "I==", maths, MATHS_ADD) \
    X(FAdd, "F==", maths, MATHS_ADD) \
    X(ISub, "I==", maths, MATHS_SUB) \
    X(FSub, "F==", maths, MATHS_SUB) \
    X(IMul, "I==", maths, MATHS_MUL) \
    X(FMul, "F==", maths, MATHS_MUL) \
    X(UDiv, "I==", maths, MATHS_UDIV) \
    X(SDiv, "I==", maths, MATHS_SDIV) \
    X(FDiv, "F==", maths, MATHS_FDIV) \
    X(UMod, "I==", maths, MATHS_UREM) \
    X(SRem, "I==", maths, MATHS_SREM) \
    X(SMod, "I==", maths, MATHS_SMOD) \
    X(FRem, "F==", maths, MATHS_FREM) \
    X(FMod, "F==", maths, MATHS_FMOD) \
    X(VectorTimesScalar, "F=e", maths, MATHS_MUL) \
    X(MatrixTimesScalar, "M=e", maths, MATHS_MUL) \
    X(VectorTimesMatrix, "FVM", product, MATHS_PRODUCT) \
    X(MatrixTimesVector, "FMV", product, MATHS_PRODUCT) \
    X(MatrixTimesMatrix, "MMM", product, MATHS_PRODUCT) \
    X(OuterProduct, "MVV", product, MATHS_OUTER_PRODUCT) \
    X(Transpose, "MM", transpose, 0) \
    X(Dot, "fV1", maths, MATHS_DOT) \
    X(IAddCarry, "?A1", wide_arithmetic, MATHS_ADD) \
    X(ISubBorrow, "?A1", wide_arithmetic, MATHS_SUB) \
    X(UMulExtended, "?A1", wide_arithmetic, MATHS_MUL) \
    X(SMulExtended, "?A1", wide_arithmetic, MATHS_MUL) \
    X(SDot, "iA1*", integer_dot, DOT_FIRST_SIGNED | DOT_SECOND_SIGNED) \
    X(UDot, "iA1*", integer_dot, 0) \
    X(SUDot, "iA1*", integer_dot, DOT_FIRST_SIGNED) \
    X(SDotAccSat, "iA1=*", integer_dot, DOT_FIRST_SIGNED | DOT_SECOND_SIGNED | DOT_ACCUMULATES) \
    X(UDotAccSat, "iA1=*", integer_dot, DOT_ACCUMULATES) \
    X(SUDotAccSat, "iA1=*", integer_dot, DOT_FIRST_SIGNED | DOT_ACCUMULATES) \
    X(ShiftRightLogical, "I=I", maths, MATHS_USHR) \
    X(ShiftRightArithmetic, "I=I", maths, MATHS_SSHR) \
    X(ShiftLeftLogical, "I=I", maths, MATHS_SHL) \
    X(BitwiseOr, "I==", maths, MATHS_OR) \
    X(BitwiseXor, "I==", maths, MATHS_XOR) \
    X(BitwiseAnd, "I==", maths, MATHS_AND) \
    X(Not, "I=", maths, MATHS_NOT) \
    X(BitFieldInsert, "I==ii", maths, MATHS_INSERT_BITS) \
    X(BitFieldSExtract, "I=ii", maths, MATHS_SEXTRACT_BITS) \
    X(BitFieldUExtract, "I=ii", maths, MATHS_UEXTRACT_BITS) \
    X(BitReverse, "I=", maths, MATHS_REVERSE_BITS) \
    X(BitCount, "II", maths, MATHS_COUNT_ONES) \
    X(Any, "bV", maths, MATHS_ANY) \
    X(All, "bV", maths, MATHS_ALL) \
    X(IsNan, "BF", maths, MATHS_IS_NAN) \
    X(IsInf, "BF", maths, MATHS_IS_INF) \
    X(LogicalOr, "B==", maths, MATHS_OR) \
    X(LogicalAnd, "B==", maths, MATHS_AND) \
    X(LogicalNot, "B=", maths, MATHS_NOT) \
    X(LogicalNotEqual, "B==", maths, MATHS_XOR) \
    X(LogicalEqual, "B==", compare, ICMP_EQ) \
    X(IEqual, "BI1", compare, ICMP_EQ) \
    X(INotEqual, "BI1", compare, ICMP_NE) \
    X(UGreaterThan, "BI1", compare, ICMP_UGT) \
    X(SGreaterThan, "BI1", compare, ICMP_SGT) \
    X(UGreaterThanEqual, "BI1", compare, ICMP_UGE) \
    X(SGreaterThanEqual, "BI1", compare, ICMP_SGE) \
    X(ULessThan, "BI1", compare, ICMP_ULT) \
    X(SLessThan, "BI1", compare, ICMP_SLT) \
    X(ULessThanEqual, "BI1", compare, ICMP_ULE) \
    X(SLessThanEqual, "BI1", compare, ICMP_SLE) \
    X(FOrdEqual, "BF1", compare, FCMP_OEQ) \
    X(FUnordEqual, "BF1", compare, FCMP_UEQ) \
    X(FOrdNotEqual, "BF1", compare, FCMP_ONE) \
    X(FUnordNotEqual, "BF1", compare, FCMP_UNE) \
    X(FOrdLessThan, "BF1", compare, FCMP_OLT) \
    X(FUnordLessThan, "BF1", compare, FCMP_ULT) \
    X(FOrdGreaterThan, "BF1", compare, FCMP_OGT) \
    X(FUnordGreaterThan, "BF1", compare, FCMP_UGT) \
    X(FOrdLessThanEqual, "BF1", compare, FCMP_OLE) \
    X(FUnordLessThanEqual, "BF1", compare, FCMP_ULE) \
    X(FOrdGreaterThanEqual, "BF1", compare, FCMP_OGE) \
    X(FUnordGreaterThanEqual, "BF1", compare, FCMP_UGE) \
    X(DPdx, "F=", derivative, MATHS_DDX_COARSE) \
    X(DPdy, "F=", derivative, MATHS_DDY_COARSE) \
    X(Fwidth, "F=", derivative, MATHS_FWIDTH_COARSE) \
    X(DPdxFine, "F=", derivative, MATHS_DDX_FINE) \
    X(DPdyFine, "F=", derivative, MATHS_DDY_FINE) \
    X(FwidthFine, "F=", derivative, MATHS_FWIDTH_FINE) \
    X(DPdxCoarse, "F=", derivative, MATHS_DDX_COARSE) \
    X(DPdyCoarse, "F=", derivative, MATHS_DDY_COARSE) \
    X(FwidthCoarse, "F=", derivative, MATHS_FWIDTH_COARSE) \
    /* Images. */ \
    X(SampledImage, "?..", sampled_image, 0) \
    X(Image, "?.", image, 0) \
    X(ImageTexelPointer, "?.Ai", texel_pointer, 0) \
    X(ImageSampleImplicitLod, "?.A*", sample, 0) \
    X(ImageSampleExplicitLod, "?.A*", sample, IMAGE_EXPLICIT) \
    X(ImageSampleDrefImplicitLod, "?.Ax*", sample, IMAGE_DREF) \
    X(ImageSampleDrefExplicitLod, "?.Ax*", sample, IMAGE_DREF | IMAGE_EXPLICIT) \
    X(ImageSampleProjImplicitLod, "?.A*", sample, IMAGE_PROJ) \
    X(ImageSampleProjExplicitLod, "?.A*", sample, IMAGE_PROJ | IMAGE_EXPLICIT) \
    X(ImageSampleProjDrefImplicitLod, "?.Ax*", sample, IMAGE_PROJ | IMAGE_DREF) \
    X(ImageSampleProjDrefExplicitLod, "?.Ax*", sample, IMAGE_PROJ | IMAGE_DREF | IMAGE_EXPLICIT) \
    X(ImageSparseSampleImplicitLod, "?.A*", sample, IMAGE_SPARSE) \
    X(ImageSparseSampleExplicitLod, "?.A*", sample, IMAGE_SPARSE | IMAGE_EXPLICIT) \
    X(ImageSparseSampleDrefImplicitLod, "?.Ax*", sample, IMAGE_SPARSE | IMAGE_DREF) \
    X(ImageSparseSampleDrefExplicitLod, "?.Ax*", sample, IMAGE_SPARSE | IMAGE_DREF | IMAGE_EXPLICIT) \
    X(ImageGather, "?.Aw*", gather, 0) \
    X(ImageDrefGather, "?.Ax*", gather, IMAGE_DREF) \
    X(ImageSparseGather, "?.Aw*", gather, IMAGE_SPARSE) \
    X(ImageSparseDrefGather, "?.Ax*", gather, IMAGE_SPARSE | IMAGE_DREF) \
    X(ImageFetch, "?.A*", read_texel, 0) \
    X(ImageRead, "?.A*", read_texel, 0) \
    X(ImageSparseFetch, "?.A*", read_texel, IMAGE_SPARSE) \
    X(ImageSparseRead, "?.A*", read_texel, IMAGE_SPARSE) \
    X(ImageWrite, "-.AA*", write_texel, 0) \
    X(ImageSparseTexelsResident, "bi", texels_resident, 0) \
    X(ImageQuerySizeLod, "I.i", query_size, 0) \
    X(ImageQuerySize, "I.", query_size, 0) \
    X(ImageQueryLod, "2.A", query_lod, 0) \
    X(ImageQueryLevels, "i.", query_count, 0) \
    X(ImageQuerySamples, "i.", query_count, 0) \
    /* Subgroups. */ \
    X(GroupNonUniformElect, "bs", elect, 0) \
    X(GroupNonUniformAll, "bsb", vote, DX_WaveAllTrue) \
    X(GroupNonUniformAny, "bsb", vote, DX_WaveAnyTrue) \
    X(GroupNonUniformAllEqual, "bsA", all_equal, 0) \
    X(GroupNonUniformBroadcast, "Ns=i", read_lane, LANE_AT) \
    X(GroupNonUniformBroadcastFirst, "Ns=", read_lane, LANE_FIRST) \
    X(GroupNonUniformShuffle, "Ns=i", read_lane, LANE_AT) \
    X(GroupNonUniformShuffleXor, "Ns=i", read_lane, LANE_XOR) \
    X(GroupNonUniformShuffleUp, "Ns=i", read_lane, LANE_UP) \
    X(GroupNonUniformShuffleDown, "Ns=i", read_lane, LANE_DOWN) \
    X(GroupNonUniformQuadBroadcast, "Ns=i", read_lane, LANE_QUAD_AT) \
    X(GroupNonUniformQuadSwap, "Ns=i", read_lane, LANE_QUAD_SWAP) \
    X(GroupNonUniformRotateKHR, "Ns=i*", rotate, 0) \
    X(GroupNonUniformQuadAllKHR, "bb", quad_vote, MATHS_AND) \
    X(GroupNonUniformQuadAnyKHR, "bb", quad_vote, MATHS_OR) \
    X(GroupNonUniformBallot, "usb", ballot, 0) \
    X(GroupNonUniformInverseBallot, "bsu", ballot_bit, 0) \
    X(GroupNonUniformBallotBitExtract, "bsui", ballot_bit, 0) \
    X(GroupNonUniformBallotBitCount, "is.u", count_ballot, 0) \
    X(GroupNonUniformBallotFindLSB, "isu", find_in_ballot, MATHS_LOWEST_BIT) \
    X(GroupNonUniformBallotFindMSB, "isu", find_in_ballot, MATHS_UHIGHEST_BIT) \
    X(GroupNonUniformIAdd, "Is.=*", combine, MATHS_ADD) \
    X(GroupNonUniformFAdd, "Fs.=*", combine, MATHS_ADD) \
    X(GroupNonUniformIMul, "Is.=*", combine, MATHS_MUL) \
    X(GroupNonUniformFMul, "Fs.=*", combine, MATHS_MUL) \
    X(GroupNonUniformSMin, "Is.=*", combine, MATHS_SMIN) \
    X(GroupNonUniformUMin, "Is.=*", combine, MATHS_UMIN) \
    X(GroupNonUniformFMin, "Fs.=*", combine, MATHS_FMIN) \
    X(GroupNonUniformSMax, "Is.=*", combine, MATHS_SMAX) \
    X(GroupNonUniformUMax, "Is.=*", combine, MATHS_UMAX) \
    X(GroupNonUniformFMax, "Fs.=*", combine, MATHS_FMAX) \
    X(GroupNonUniformBitwiseAnd, "Is.=*", combine, MATHS_AND) \
    X(GroupNonUniformBitwiseOr, "Is.=*", combine, MATHS_OR) \
    X(GroupNonUniformBitwiseXor, "Is.=*", combine, MATHS_XOR) \
    X(GroupNonUniformLogicalAnd, "Bs.=*", combine, MATHS_AND) \
    X(GroupNonUniformLogicalOr, "Bs.=*", combine, MATHS_OR) \
    X(GroupNonUniformLogicalXor, "Bs.=*", combine, MATHS_XOR) \
    X(SubgroupBallotKHR, "ub", ballot, 0) \
    X(SubgroupFirstInvocationKHR, "N=", read_lane, LANE_FIRST) \
    X(SubgroupReadInvocationKHR, "N=i", read_lane, LANE_AT) \
    X(SubgroupAllKHR, "bb", vote, DX_WaveAllTrue) \
    X(SubgroupAnyKHR, "bb", vote, DX_WaveAnyTrue) \
    X(SubgroupAllEqualKHR, "bA", all_equal, 0) \
    /* Geometry, task and mesh stages. */ \
    X(EmitVertex, "-", emit, DX_EmitStream) \
    X(EndPrimitive, "-", emit, DX_CutStream) \
    X(EmitStreamVertex, "-i", emit, DX_EmitStream) \
    X(EndStreamPrimitive, "-i", emit, DX_CutStream) \
    X(EmitMeshTasksEXT, "!www*", emit_mesh_tasks, 0) \
    X(SetMeshOutputsEXT, "-ww", set_mesh_outputs, 0) \
    /* Ray tracing. */ \
    X(TraceRayKHR, "-.wwwww3x3x.", trace_ray, 0) \
    X(ExecuteCallableKHR, "-w.", call_shader, 0) \
    X(ReportIntersectionKHR, "bxw", report_hit, 0) \
    X(IgnoreIntersectionKHR, "!", end_any_hit, DX_IgnoreHit) \
    X(TerminateRayKHR, "!", end_any_hit, DX_AcceptHitAndEndSearch) \
    X(RayQueryInitializeKHR, "-..ww3x3x", start_query, 0) \
    X(RayQueryTerminateKHR, "-.", step_query, DX_RayQuery_Abort) \
    X(RayQueryGenerateIntersectionKHR, "-.x", step_query, DX_RayQuery_CommitProceduralPrimitiveHit) \
    X(RayQueryConfirmIntersectionKHR, "-.", step_query, DX_RayQuery_CommitNonOpaqueTriangleHit) \
    X(RayQueryProceedKHR, "b.", step_query, DX_RayQuery_Proceed) \
    X(RayQueryGetRayTMinKHR, "?.", read_query, RAY_T_MIN) \
    X(RayQueryGetRayFlagsKHR, "?.", read_query, RAY_FLAGS) \
    X(RayQueryGetWorldRayOriginKHR, "?.", read_query, RAY_ORIGIN) \
    X(RayQueryGetWorldRayDirectionKHR, "?.", read_query, RAY_DIRECTION) \
    X(RayQueryGetIntersectionCandidateAABBOpaqueKHR, "?.", read_query, HIT_BOX_IS_OPAQUE) \
    X(RayQueryGetIntersectionTypeKHR, "?.w", read_query, HIT_KIND) \
    X(RayQueryGetIntersectionTKHR, "?.w", read_query, HIT_T) \
    X(RayQueryGetIntersectionInstanceCustomIndexKHR, "?.w", read_query, HIT_INSTANCE_CUSTOM_INDEX) \
    X(RayQueryGetIntersectionInstanceIdKHR, "?.w", read_query, HIT_INSTANCE_INDEX) \
    X(RayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR, "?.w", read_query, HIT_RECORD_OFFSET) \
    X(RayQueryGetIntersectionGeometryIndexKHR, "?.w", read_query, HIT_GEOMETRY_INDEX) \
    X(RayQueryGetIntersectionPrimitiveIndexKHR, "?.w", read_query, HIT_PRIMITIVE_INDEX) \
    X(RayQueryGetIntersectionBarycentricsKHR, "?.w", read_query, HIT_BARYCENTRICS) \
    X(RayQueryGetIntersectionFrontFaceKHR, "?.w", read_query, HIT_FRONT_FACE) \
    X(RayQueryGetIntersectionObjectRayOriginKHR, "?.w", read_query, HIT_OBJECT_ORIGIN) \
    X(RayQueryGetIntersectionObjectRayDirectionKHR, "?.w", read_query, HIT_OBJECT_DIRECTION) \
    X(RayQueryGetIntersectionObjectToWorldKHR, "?.w", read_query, HIT_OBJECT_TO_WORLD) \
    X(RayQueryGetIntersectionWorldToObjectKHR, "?.w", read_query, HIT_WORLD_TO_OBJECT) \
    X(ConvertUToAccelerationStructureKHR, "?*", device_address, 0)

/* The instructions of GLSL.std.450. */
#define GLSL_OPS(X) \
    X(Round, "F=", maths, MATHS_ROUND) \
    X(RoundEven, "F=", maths, MATHS_ROUND) \
    X(Trunc, "F=", maths, MATHS_TRUNC) \
    X(FAbs, "F=", maths, MATHS_FABS) \
    X(SAbs, "I=", maths, MATHS_SABS) \
    X(FSign, "F=", maths, MATHS_FSIGN) \
    X(SSign, "I=", maths, MATHS_SSIGN) \
    X(Floor, "F=", maths, MATHS_FLOOR) \
    X(Ceil, "F=", maths, MATHS_CEIL) \
    X(Fract, "F=", maths, MATHS_FRACT) \
    X(Radians, "F=", maths, MATHS_RADIANS) \
    X(Degrees, "F=", maths, MATHS_DEGREES) \
    X(Sin, "F=", maths, MATHS_SIN) \
    X(Cos, "F=", maths, MATHS_COS) \
    X(Tan, "F=", maths, MATHS_TAN) \
    X(Asin, "F=", maths, MATHS_ASIN) \
    X(Acos, "F=", maths, MATHS_ACOS) \
    X(Atan, "F=", maths, MATHS_ATAN) \
    X(Sinh, "F=", maths, MATHS_SINH) \
    X(Cosh, "F=", maths, MATHS_COSH) \
    X(Tanh, "F=", maths, MATHS_TANH) \
    X(Asinh, "F=", maths, MATHS_ASINH) \
    X(Acosh, "F=", maths, MATHS_ACOSH) \
    X(Atanh, "F=", maths, MATHS_ATANH) \
    X(Exp, "F=", maths, MATHS_EXP) \
    X(Log, "F=", maths, MATHS_LOG) \
    X(Exp2, "F=", maths, MATHS_EXP2) \
    X(Log2, "F=", maths, MATHS_LOG2) \
    X(Sqrt, "F=", maths, MATHS_SQRT) \
    X(InverseSqrt, "F=", maths, MATHS_INVERSE_SQRT) \
    X(Atan2, "F==", maths, MATHS_ATAN2) \
    X(Pow, "F==", maths, MATHS_POW) \
    X(Determinant, "fM", square_matrix, MATHS_DETERMINANT) \
    X(MatrixInverse, "M=", square_matrix, MATHS_INVERSE) \
    X(Modf, "F=.", split_float, MATHS_MODF_FRACTION) \
    X(ModfStruct, "?A", split_float, MATHS_MODF_FRACTION) \
    X(Frexp, "F=.", split_float, MATHS_FREXP_FRACTION) \
    X(FrexpStruct, "?A", split_float, MATHS_FREXP_FRACTION) \
    X(Ldexp, "F=I", maths, MATHS_LDEXP) \
    X(FMin, "F==", maths, MATHS_FMIN) \
    X(NMin, "F==", maths, MATHS_FMIN) \
    X(UMin, "I==", maths, MATHS_UMIN) \
    X(SMin, "I==", maths, MATHS_SMIN) \
    X(FMax, "F==", maths, MATHS_FMAX) \
    X(NMax, "F==", maths, MATHS_FMAX) \
    X(UMax, "I==", maths, MATHS_UMAX) \
    X(SMax, "I==", maths, MATHS_SMAX) \
    X(FClamp, "F===", maths, MATHS_FCLAMP) \
    X(NClamp, "F===", maths, MATHS_FCLAMP) \
    X(UClamp, "I===", maths, MATHS_UCLAMP) \
    X(SClamp, "I===", maths, MATHS_SCLAMP) \
    X(FMix, "F===", maths, MATHS_MIX) \
    X(Step, "F==", maths, MATHS_STEP) \
    X(SmoothStep, "F===", maths, MATHS_SMOOTHSTEP) \
    X(Fma, "F===", maths, MATHS_FMA) \
    X(PackSnorm4x8, "w4", maths, MATHS_PACK_SNORM) \
    X(PackUnorm4x8, "w4", maths, MATHS_PACK_UNORM) \
    X(PackSnorm2x16, "w2", maths, MATHS_PACK_SNORM) \
    X(PackUnorm2x16, "w2", maths, MATHS_PACK_UNORM) \
    X(PackHalf2x16, "w2", maths, MATHS_PACK_HALF) \
    X(PackDouble2x32, "fA", bitcast, 0) \
    X(UnpackSnorm2x16, "2w", maths, MATHS_UNPACK_SNORM) \
    X(UnpackUnorm2x16, "2w", maths, MATHS_UNPACK_UNORM) \
    X(UnpackHalf2x16, "2w", maths, MATHS_UNPACK_HALF) \
    X(UnpackSnorm4x8, "4w", maths, MATHS_UNPACK_SNORM) \
    X(UnpackUnorm4x8, "4w", maths, MATHS_UNPACK_UNORM) \
    X(UnpackDouble2x32, "If", bitcast, 0) \
    X(Length, "fV", maths, MATHS_LENGTH) \
    X(Distance, "fV1", maths, MATHS_DISTANCE) \
    X(Cross, "t==", maths, MATHS_CROSS) \
    X(Normalize, "F=", maths, MATHS_NORMALISE) \
    X(FaceForward, "F===", maths, MATHS_FACE_FORWARD) \
    X(Reflect, "F==", maths, MATHS_REFLECT) \
    X(Refract, "F==f", maths, MATHS_REFRACT) \
    X(FindILsb, "II", maths, MATHS_LOWEST_BIT) \
    X(FindSMsb, "II", maths, MATHS_SHIGHEST_BIT) \
    X(FindUMsb, "II", maths, MATHS_UHIGHEST_BIT) \
    X(InterpolateAtCentroid, "F.", interpolate, DX_EvalCentroid) \
    X(InterpolateAtSample, "F.w", interpolate, DX_EvalSampleIndex) \
    X(InterpolateAtOffset, "F.2", interpolate, DX_EvalSnapped)
/* clang-format on */

#endif
