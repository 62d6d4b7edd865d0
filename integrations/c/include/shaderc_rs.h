/* Compiles HLSL and Slang to SPIR-V inside a C or C++ program. Any thread may call any function at any time. */
#ifndef SHADERC_RS_H
#define SHADERC_RS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct shaderc_rs_result shaderc_rs_result;
typedef struct shaderc_rs_file shaderc_rs_file;

/* Supplies the file at `path` by passing its bytes to shaderc_rs_file_append, and returns whether it exists. It is
 * asked for the main file, for includes and for imports, on another thread, while shaderc_rs_compile waits. */
typedef bool (*shaderc_rs_read_file)(void *context, const char *path, shaderc_rs_file *file);

/* Copies the bytes. */
void shaderc_rs_file_append(shaderc_rs_file *file, const void *bytes, size_t size);

/* `arguments` are a command line in UTF-8 that starts with "compile", "dxc" or "slangc". No file is written. Without
 * `read_file`, files come from the disk. The result is never null. */
shaderc_rs_result *shaderc_rs_compile(const char *const *arguments, size_t count, shaderc_rs_read_file read_file,
                                      void *context);

/* What the next three return lasts until the result is freed. */

/* The module and its length in words, or null and zero after an error. */
const uint32_t *shaderc_rs_words(const shaderc_rs_result *result, size_t *count);

/* Errors and warnings, as the command line prints them. */
const char *shaderc_rs_messages(const shaderc_rs_result *result);

/* The JSON that --reflect writes, or an empty string after an error. */
const char *shaderc_rs_reflection(const shaderc_rs_result *result);

/* Does nothing with null. */
void shaderc_rs_free(shaderc_rs_result *result);

#ifdef __cplusplus
}
#endif

#endif
