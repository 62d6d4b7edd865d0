// args: --debug-only tool
// contains: OpModuleProcessed "shaderc-rs
// lacks: OpLine
[shader("compute")] [numthreads(1, 1, 1)] void main() {}
