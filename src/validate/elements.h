/* The rules for one element of a signature, apart from the others. */
#ifndef DXILC_VALIDATE_ELEMENTS_H
#define DXILC_VALIDATE_ELEMENTS_H

#include "validate/validator.h"

/* An element, and what it means where it stands. */
typedef struct {
    const SigElement *declared;
    Interpretation as;
    Semantic semantic; /* SEM_ARBITRARY if the point treats it as such; SEM_INVALID if the point lacks it */
    Str name;          /* a system value's own, whatever the metadata calls it */
} Element;

Element interpret_element(const SigElement *declared, SigPoint point);
void check_element(Validator *v, const Entry *entry, SigKind kind, const Element *element);

#endif
