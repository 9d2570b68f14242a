/* The annotation of a struct's member in dx.typeAnnotations: a list of these tags, each with a value. */
#ifndef DXILC_VALIDATE_ANNOTATIONS_H
#define DXILC_VALIDATE_ANNOTATIONS_H

#include "validate/validator.h"

enum {
    FIELD_MATRIX = 2, /* rows, columns, orientation */
    FIELD_OFFSET = 3,
    FIELD_SEMANTIC = 4,
    FIELD_NAME = 6,
    FIELD_COMPONENT_TYPE = 7,
    FIELD_RESOURCE = 10,
    FIELD_BIT_FIELDS = 11,
    FIELD_VECTOR_SIZE = 13, /* the last; those not named here hold an integer */
};

#endif
