//! Compiles `shaders/shapes.slang`, draws it on a Vulkan device and writes the picture.
//!
//!     cargo run --example render -- shapes.png

#[path = "../tests/gpu/mod.rs"]
pub mod gpu;

use shaderc_rs::{Language, Options};
use std::error::Error;
use std::fs::File;

const EXTENT: [u32; 2] = [800, 400];

fn main() -> Result<(), Box<dyn Error>> {
    let module = shaderc_rs::compile_file("shaders/shapes.slang", &Options::new(Language::Slang))?.words;
    let floats = gpu::run(&gpu::Job { module, extent: Some(EXTENT), ..Default::default() }).pixels;
    let bytes: Vec<_> =
        floats.as_chunks().0.iter().map(|&channel| (f32::from_le_bytes(channel) * 255.0).round() as u8).collect();

    let file = File::create(std::env::args().nth(1).unwrap_or_else(|| "shapes.png".to_owned()))?;
    let mut encoder = png::Encoder::new(file, EXTENT[0], EXTENT[1]);
    encoder.set_color(png::ColorType::Rgba);
    Ok(encoder.write_header()?.write_image_data(&bytes)?)
}
