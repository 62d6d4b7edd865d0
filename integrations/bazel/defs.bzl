"""Rules that compile HLSL and Slang with shaderc-rs."""

ShaderLibraryInfo = provider(
    doc = "Headers and modules that shaders may include or import.",
    fields = {"files": "A depset of files.", "folders": "A depset of folders to search."},
)

def _shader_library(ctx):
    libraries = [dependency[ShaderLibraryInfo] for dependency in ctx.attr.deps]
    package = [part for part in [ctx.label.workspace_root, ctx.label.package] if part]
    folders = ["/".join(package + [folder]) for folder in ctx.attr.includes]
    return [ShaderLibraryInfo(
        files = depset(ctx.files.srcs, transitive = [library.files for library in libraries]),
        folders = depset(folders, transitive = [library.folders for library in libraries]),
    )]

shader_library = rule(
    doc = "Declares headers and modules.",
    implementation = _shader_library,
    attrs = {
        "srcs": attr.label_list(allow_files = True),
        "includes": attr.string_list(default = ["."], doc = "Folders to search, from this package."),
        "deps": attr.label_list(providers = [ShaderLibraryInfo]),
    },
)

def _spirv_shader(ctx):
    libraries = [dependency[ShaderLibraryInfo] for dependency in ctx.attr.deps]
    module = ctx.actions.declare_file(ctx.label.name + ".spv")
    reflection = ctx.actions.declare_file(ctx.label.name + ".json")
    arguments = ctx.actions.args()
    arguments.add_all(["compile", ctx.file.src, "-o", module, "--reflect", reflection] + ctx.attr.options)
    arguments.add_all(depset(transitive = [library.folders for library in libraries]), before_each = "-I")
    ctx.actions.run(
        executable = ctx.file._compiler,
        arguments = [arguments],
        inputs = depset([ctx.file.src], transitive = [library.files for library in libraries]),
        outputs = [module, reflection],
        mnemonic = "ShaderCompile",
        progress_message = "Compiling " + ctx.file.src.short_path,
    )
    return [DefaultInfo(files = depset([module])), OutputGroupInfo(reflection = depset([reflection]))]

spirv_shader = rule(
    doc = "Compiles one shader to NAME.spv, with NAME.json in the output group `reflection`.",
    implementation = _spirv_shader,
    attrs = {
        "src": attr.label(allow_single_file = True, mandatory = True),
        "deps": attr.label_list(providers = [ShaderLibraryInfo]),
        "options": attr.string_list(doc = "Options of `shaderc-rs compile`."),
        "_compiler": attr.label(default = "//:compiler", allow_single_file = True, cfg = "exec"),
    },
)
