#include "ir/inst.h"

#define AS_OP_INFO(name, text, code, properties) {text, code, properties},
const OpInfo op_info[OP_COUNT] = {IR_OPS(AS_OP_INFO)};

Predicate predicate_negated(Predicate predicate) {
    static const uint8_t negated[] = {ICMP_NE,  ICMP_EQ,  ICMP_ULE, ICMP_ULT, ICMP_UGE,
                                      ICMP_UGT, ICMP_SLE, ICMP_SLT, ICMP_SGE, ICMP_SGT};
    return predicate <= FCMP_TRUE ? predicate ^ FCMP_TRUE : negated[predicate - ICMP_EQ];
}

Predicate predicate_swapped(Predicate predicate) {
    static const uint8_t swapped[] = {ICMP_EQ,  ICMP_NE,  ICMP_ULT, ICMP_ULE, ICMP_UGT,
                                      ICMP_UGE, ICMP_SLT, ICMP_SLE, ICMP_SGT, ICMP_SGE};
    if (predicate > FCMP_TRUE) return swapped[predicate - ICMP_EQ];
    return (predicate & FCMP_UEQ) | (predicate & FCMP_OGT ? FCMP_OLT : 0) | (predicate & FCMP_OLT ? FCMP_OGT : 0);
}
