#include "ir/debug_info.h"

static const struct {
    uint8_t code;
    DebugLayout layout;
} layouts[] = {
    {DEBUG_LOCATION, {"DILocation", "UuMm", "line column scope inlinedAt "}},
    {13, {"DISubrange", "Iz", "count lowerBound "}},
    {14, {"DIEnumerator", "ZS", "value name "}},
    {15, {"DIBasicType", "Tsuuu", "tag name size align encoding "}},
    {16, {"DIFile", "SS", "filename directory "}},
    {17, {"DIDerivedType", "TsmumMuuuum", "tag name file line scope baseType size align offset flags extraData "}},
    {18,
     {"DICompositeType", "Tsmummuuuumumms",
      "tag name file line scope baseType size align offset flags elements runtimeLang vtableHolder templateParams "
      "identifier "}},
    {19, {"DISubroutineType", "uM", "flags types "}},
    {20,
     {"DICompileUnit", "UMsBsUsUmmmmmu",
      "language file producer isOptimized flags runtimeVersion splitDebugFilename emissionKind enums retainedTypes "
      "subprograms globals imports dwoId "}},
    {21,
     {"DISubprogram", "MssmumBBumuuuBmmmm",
      "scope name linkageName file line type isLocal isDefinition scopeLine containingType virtuality virtualIndex "
      "flags isOptimized function templateParams declaration variables "}},
    {22, {"DILexicalBlock", "Mmuu", "scope file line column "}},
    {23, {"DILexicalBlockFile", "MmU", "scope file discriminator "}},
    {24, {"DINamespace", "Mmsu", "scope file name line "}},
    {25, {"DITemplateTypeParameter", "sM", "name type "}},
    {26, {"DITemplateValueParameter", "TsmM", "tag name type value "}},
    {27,
     {"DIGlobalVariable", "MssmumBBmm",
      "scope name linkageName file line type isLocal isDefinition variable declaration "}},
    {28, {"DILocalVariable", "TMsmumuu", "tag scope name file line type arg flags "}},
    {DEBUG_EXPRESSION, {"DIExpression", "", ""}},
    {31, {"DIImportedEntity", "TMmus", "tag scope entity line name "}},
};

const DebugLayout *debug_layout(uint64_t code) {
    for (size_t i = 0; i < COUNT(layouts); i++)
        if (layouts[i].code == code) return &layouts[i].layout;
    return NULL;
}

bool debug_field_is_reference(const MdNode *node, uint32_t field) {
    return node->debug_code != DEBUG_EXPRESSION && strchr("msMS", debug_layout(node->debug_code)->letters[field]);
}
