//! Compiles the variants of a shader on several threads, from files that are held in memory.

use shaderc_rs::{Compiler, Error, Language, MemoryFiles, Options};

const KERNEL: &str = "float weight(int offset) { return exp(-0.5 * offset * offset / RADIUS); }";
const BLUR: &str = "
    import kernel;
    Texture2D<float4> source;
    RWTexture2D<float4> target;

    [numthreads(8, 8, 1)]
    void main(int2 pixel : SV_DispatchThreadID) {
        float4 total = 0;
        [ForceUnroll]
        for (int offset = -RADIUS; offset <= RADIUS; ++offset)
            total += weight(offset) * float4(source[pixel + int2(offset, 0)].rgb, 1);
        target[pixel] = total / total.a;
    }";

fn main() -> Result<(), Error> {
    let compiler = &Compiler::new(MemoryFiles::default().with("kernel.slang", KERNEL).with("blur.slang", BLUR));
    let compile = |radius: u32| {
        compiler.compile("blur.slang", &Options::new(Language::Slang).define("RADIUS", radius.to_string()))
    };
    std::thread::scope(|scope| {
        for (radius, worker) in [1, 2, 4, 8].map(|radius| (radius, scope.spawn(move || compile(radius)))) {
            println!("radius {radius}: {} words", worker.join().expect("compiling never panics")?.words.len());
        }
        Ok(())
    })
}
