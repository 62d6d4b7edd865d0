#include <assert.h>
#include <shaderc_rs.h>
#include <string.h>

static bool read_file(void *context, const char *path, shaderc_rs_file *file) {
    const char *text = NULL;
    if (strcmp(path, "main.hlsl") == 0)
        text = "#include \"value.h\"\nRWBuffer<uint> data;\n[numthreads(1, 1, 1)] void main() { data[0] = VALUE; }";
    else if (strcmp(path, "lib/value.h") == 0)
        text = context;
    if (text)
        shaderc_rs_file_append(file, text, strlen(text));
    return text != NULL;
}

static void compiles(const char *const *arguments, size_t count) {
    shaderc_rs_result *result = shaderc_rs_compile(arguments, count, read_file, "#define VALUE 123456");
    size_t length, matches = 0;
    const uint32_t *words = shaderc_rs_words(result, &length);
    assert(words && words[0] == 0x07230203);
    for (size_t i = 0; i < length; ++i)
        matches += words[i] == 123456;
    assert(matches == 1);
    assert(strcmp(shaderc_rs_messages(result), "") == 0);
    assert(strstr(shaderc_rs_reflection(result), "storage_texel_buffer"));
    shaderc_rs_free(result);
}

static void fails(const char *const *arguments, size_t count, shaderc_rs_read_file reader, const char *message) {
    shaderc_rs_result *result = shaderc_rs_compile(arguments, count, reader, "#define VALUE absent");
    size_t length;
    assert(!shaderc_rs_words(result, &length) && length == 0);
    assert(strstr(shaderc_rs_messages(result), message));
    shaderc_rs_free(result);
}

int main(void) {
    const char *own[] = {"compile", "main.hlsl", "-I", "lib"};
    compiles(own, 4);
    compiles((const char *[]){"dxc", "-spirv", "-Tcs_6_0", "-Ilib", "main.hlsl"}, 5);
    compiles((const char *[]){"slangc", "main.hlsl", "-Ilib", "-target", "spirv"}, 5);
    fails(own, 4, read_file, "main.hlsl:3:");
    fails(own, 4, NULL, "cannot read `main.hlsl`");
    fails(NULL, 0, NULL, "error[E0005]");
    shaderc_rs_free(NULL);
}
