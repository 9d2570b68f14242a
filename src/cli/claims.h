/* Which input each file of this run belongs to. Case is ignored, as it is by the file systems of Windows and macOS. */
#ifndef DXILC_CLI_CLAIMS_H
#define DXILC_CLI_CLAIMS_H

/* Returns the input that has claimed the path already, or NULL. Any thread may call it. */
const char *claim(const char *path, const char *input);

#endif
