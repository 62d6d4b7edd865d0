//! The functions of `include/shaderc_rs.h`, which documents them.

use shaderc_rs::{Compiler, DiskFiles, FileProvider, Message};
use std::ffi::{CStr, CString, c_char, c_void};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::{io, ptr, slice};

type ReadFile = unsafe extern "C" fn(*mut c_void, *const c_char, *mut File) -> bool;

/// `shaderc_rs_file`
pub struct File(Vec<u8>);

/// `shaderc_rs_result`
#[derive(Default)]
pub struct Compiled {
    words: Vec<u32>,
    messages: CString,
    reflection: CString,
}

struct Callback {
    read_file: ReadFile,
    context: *mut c_void,
}

// SAFETY: The header says that the callback runs on another thread, while the caller's waits.
unsafe impl Send for Callback {}
unsafe impl Sync for Callback {}

impl FileProvider for Callback {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let (path, mut file) = (CString::new(path.as_os_str().as_encoded_bytes())?, File(Vec::new()));
        // SAFETY: Both pointers outlive the call.
        let exists = unsafe { (self.read_file)(self.context, path.as_ptr(), &mut file) };
        if exists { Ok(file.0) } else { Err(io::ErrorKind::NotFound.into()) }
    }
}

/// # Safety
/// `bytes` points to `size` bytes, unless that is zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shaderc_rs_file_append(file: &mut File, bytes: *const u8, size: usize) {
    if size > 0 {
        file.0.extend_from_slice(unsafe { slice::from_raw_parts(bytes, size) });
    }
}

/// # Safety
/// `arguments` points to `count` C strings, and `read_file` can be called with `context`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shaderc_rs_compile(
    arguments: *const *const c_char,
    count: usize,
    read_file: Option<ReadFile>,
    context: *mut c_void,
) -> Box<Compiled> {
    let words: Vec<_> =
        (0..count).map(|index| unsafe { CStr::from_ptr(*arguments.add(index)) }.to_string_lossy()).collect();
    let compile = || {
        let compiler = read_file
            .map_or_else(|| Compiler::new(DiskFiles), |read_file| Compiler::new(Callback { read_file, context }));
        match shaderc_rs::cli::compile(&compiler, &words) {
            Ok(output) => {
                let (messages, reflection) = (join(&output.warnings), c_string(&output.reflection.to_json()));
                Compiled { words: output.words, messages, reflection }
            }
            Err(error) => Compiled { messages: join(&error.messages), ..Compiled::default() },
        }
    };
    let broken = |_| Compiled { messages: c_string("error[E0002]: internal compiler error\n"), ..Compiled::default() };
    Box::new(catch_unwind(AssertUnwindSafe(compile)).unwrap_or_else(broken))
}

#[unsafe(no_mangle)]
pub extern "C" fn shaderc_rs_words(result: &Compiled, count: &mut std::mem::MaybeUninit<usize>) -> *const u32 {
    count.write(result.words.len());
    if result.words.is_empty() { ptr::null() } else { result.words.as_ptr() }
}

#[unsafe(no_mangle)]
pub extern "C" fn shaderc_rs_messages(result: &Compiled) -> *const c_char {
    result.messages.as_ptr()
}

#[unsafe(no_mangle)]
pub extern "C" fn shaderc_rs_reflection(result: &Compiled) -> *const c_char {
    result.reflection.as_ptr()
}

#[unsafe(no_mangle)]
pub extern "C" fn shaderc_rs_free(result: Option<Box<Compiled>>) {
    drop(result);
}

fn join(messages: &[Message]) -> CString {
    c_string(&messages.iter().map(Message::to_string).collect::<String>())
}

/// A quoted source line may hold a zero byte.
fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', " ")).unwrap_or_default()
}
